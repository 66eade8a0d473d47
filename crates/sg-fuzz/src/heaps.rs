//! Checkpoints and certificates of heap games.

use std::fs;
use std::time::Duration;

use sg_heap::{Sequence, verify};

use crate::files::{mended, with_file};
use crate::{Target, limits};

const GAMES: [&str; 5] = ["kayles", "octal:0.4", "subtract:2,4,7", "grundys-game", "hex:0.3F"];

pub(crate) const CHECKPOINTS: Target = Target {
    name: "checkpoints",
    seeds: || {
        let seed = |game| {
            with_file(None, |path| {
                let mut run = sequence(game).checkpoint(path, Duration::MAX).ok()?;
                run.value(&60u64.into()).and_then(|_| run.save()).ok()?;
                fs::read(path).ok()
            })
        };
        GAMES.into_iter().filter_map(seed).collect()
    },
    run: |input| resume(input) | resume(&mended(input)),
};

pub(crate) const CERTIFICATES: Target = Target {
    name: "certificates",
    seeds: || {
        let seed = |game| {
            with_file(None, |path| {
                sequence(game).write_certificate(path).ok().and_then(|_| fs::read(path).ok())
            })
        };
        GAMES[..3].iter().copied().filter_map(seed).collect()
    },
    run: |input| {
        let Ok(verified) = with_file(Some(input), |path| verify(path, 1, &limits())) else {
            return false;
        };
        let claim = verified.period;
        let found =
            Sequence::new(verified.rules).with_saltus().find_period().expect("there is a period");
        assert_eq!((claim.preperiod, claim.period), (found.preperiod, found.period));
        true
    },
};

fn resume(checkpoint: &[u8]) -> bool {
    with_file(Some(checkpoint), |path| {
        let open = |game| sequence(game).limits(limits()).checkpoint(path, Duration::MAX).ok();
        let Some(mut run) = GAMES.into_iter().find_map(open) else {
            assert_eq!(fs::read(path).ok().as_deref(), Some(checkpoint), "a refused file changed");
            return false;
        };
        // Made-up values may lead anywhere but to a panic.
        let _ = run.find_period_within(run.record().heaps + 200);
        true
    })
}

fn sequence(game: &str) -> Sequence {
    Sequence::new(game.parse().expect("the game is known")).with_saltus().threads(1)
}
