//! Canonical forms, and the outcomes of sums.

use anyhow::Result;

use super::race::{Table, Track, peer};

const RECTANGLES: [(usize, usize); 4] = [(5, 5), (4, 6), (2, 16), (3, 9)];

pub(super) fn run(track: &Track) -> Result<()> {
    let mut table = Table::new("Canonical forms, one thread", &["cgt"]);
    let mut race = |ours: &str, theirs: &str| {
        let race = track.race(
            track.grundy(&format!("value {ours} --threads 1 --json")),
            [peer("cgt-value", theirs)],
        )?;
        table.row(ours, race);
        anyhow::Ok(())
    };
    for (rows, columns) in RECTANGLES {
        let board = vec![".".repeat(columns); rows].join("|");
        race(&format!("domineering:{rows}x{columns}"), &format!("domineering {board}"))?;
    }
    for board in ["snort:1x18", "snort:3x4", "col:4x4"] {
        race(board, &board.replace(':', " "))?;
    }
    for position in [
        "toads TTTTT....FFFFF",
        "toads TTTTTT....FFFFFF",
        &format!("clobber {}", "xo".repeat(10)),
        "clobber xoxo|oxox|xoxo",
        "amazons x...|....|...o",
    ] {
        race(position, position)?;
    }
    table.finish();

    let solve = |board: &str| track.grundy(&format!("solve {board} --moves 0 --threads 1 --json"));
    let mut table = Table::new("Outcomes, one thread", &["MCGS"]);
    for (game, row) in
        [("clobber", "XO".repeat(18)), ("nogo", ".".repeat(21)), ("nogo", ".".repeat(22))]
    {
        let (board, case) =
            (format!("{game}:1x{}", row.len()), format!("[{game}_1xn] {row} {{B}}"));
        let theirs = peer("MCGS", "--no-use-db").map(|peer| peer.arguments([case].into_iter()));
        table.row(&board, track.race(solve(&board), [theirs])?);
    }
    table.finish();

    let mut table = Table::new("Rows of Clobber, one thread", &["SEGClobber"]);
    for pairs in [24, 28] {
        let board = format!("clobber:1x{}", 2 * pairs);
        let theirs = peer("segclobber", &format!("{} B", "BW".repeat(pairs)));
        table.row(&board, track.race(solve(&board), [theirs])?);
    }
    table.finish();
    Ok(())
}
