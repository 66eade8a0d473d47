//! What Connect Four tells the search: bounds, the moves worth trying, and their order.

use sg_search::{Bounds, Candidates, Score};

use super::bits::{Word, take_lowest};
use super::outlook::{Geometry, Outlook, fours};
use super::prospect::{LINE, Prospect, Stance};
use super::{Column, Connect4, Position, win};

/// For each cell, what the fours that pass through it add to a move's rank.
pub(super) fn cell_ranks<W: Word>(geometry: &Geometry<W>) -> [i16; 128] {
    let mut ranks = [0; 128];
    for step in [1, geometry.stride - 1, geometry.stride, geometry.stride + 1] {
        let starts = fours(geometry.board, step);
        for start in (0..W::BITS).filter(|&bit| (starts.down(bit) & W::ONE).any()) {
            (0..4).for_each(|i| ranks[(start + i * step) as usize] += LINE);
        }
    }
    ranks
}

/// Bounds for a leader who cannot win at once, with this many cells empty.
#[inline(always)]
fn bounds<W: Word>(outlook: &Outlook<W>, empty: u32) -> Bounds {
    let soonest_win = Score::from(empty.saturating_sub(1) / 2);
    let soonest_loss = -Score::from(empty.saturating_sub(2) / 2);
    if !outlook.safe.any() {
        return Bounds::exact(-Score::from(empty / 2));
    }
    if outlook.hopes.any() {
        return Bounds::new(soonest_loss, soonest_win);
    }
    let left = outlook.beyond.count() + 2 * outlook.stops.count().saturating_sub(1);
    Bounds::new(soonest_loss, if outlook.wins.any() { -win(left) } else { 0 })
}

impl<W: Word> Connect4<W> {
    #[inline(always)]
    pub(super) fn proven_bounds(&self, position: &Position<W>) -> Bounds {
        if (self.geometry.playable(position.taken) & position.my_threats).any() {
            return Bounds::exact(win(position.empty - 1));
        }
        bounds(&self.outlook(position), position.empty)
    }

    #[inline(always)]
    fn outlook(&self, position: &Position<W>) -> Outlook<W> {
        let Position { mine, taken, their_threats, empty, .. } = *position;
        self.geometry.outlook(mine ^ taken, taken, their_threats, W::when(empty % 2 == 1))
    }

    #[inline(always)]
    pub(super) fn safe_moves(
        &self,
        position: &Position<W>,
        out: &mut impl Candidates<Position<W>, Column>,
    ) {
        let geometry = &self.geometry;
        let playable = geometry.playable(position.taken);
        let winning = playable & position.my_threats;
        let mut safe = geometry.safe(playable, position.their_threats);
        if winning.any() || !safe.any() {
            std::hint::cold_path();
            let cell = if winning.any() { winning } else { playable };
            return out.push(Column(self.cell_columns[cell.index()]), 0);
        }
        let Position { mine, taken, my_threats, their_threats, empty, .. } = *position;
        let (odd, live) = (W::when(empty.is_multiple_of(2)), geometry.live_lines(mine, taken));
        let stance = Stance { mine, taken, my_threats, their_threats, odd, live };

        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2.filter(|_| W::BITS == 64) {
            let geometry = geometry.map(W::truncate);
            let stance = stance.map(|word| [word.truncate(); 4]);
            while safe.any() {
                let prospects = avx2.prospects(&geometry, &stance, safe.truncate());
                for lane in 0..safe.count().min(4) as usize {
                    let prospect = prospects.map(|lanes| W::extend(lanes[lane]));
                    self.offer(position, take_lowest(&mut safe), &prospect, out);
                    if out.is_settled() {
                        return;
                    }
                }
            }
            return;
        }
        while safe.any() && !out.is_settled() {
            let cell = take_lowest(&mut safe);
            self.offer(position, cell, &geometry.prospect(&stance, cell), out);
        }
    }

    /// Gives the search a safe move, played on for as long as there is only one safe reply.
    #[inline(always)]
    fn offer(
        &self,
        position: &Position<W>,
        cell: W,
        prospect: &Prospect<W>,
        out: &mut impl Candidates<Position<W>, Column>,
    ) {
        let mut next = Self::after(position, cell, prospect.threats, false);
        let (mut safe, mut known) = (prospect.outlook.safe, bounds(&prospect.outlook, next.empty));
        let mut window = -out.window();
        while safe == safe.lowest() && !known.settle(window) {
            let threats = self.geometry.threats(next.mine | safe, next.taken | safe);
            next = Self::after(&next, safe, threats, false);
            let outlook = self.outlook(&next);
            (safe, known, window) = (outlook.safe, bounds(&outlook, next.empty), -window);
        }
        let rank = prospect.rank.truncate() as i32 + i32::from(self.cell_ranks[cell.index()]);
        out.push_played(Column(self.cell_columns[cell.index()]), rank, next, known);
    }

    /// Weighs well-placed stones and threats, the more so on rows that their owner tends to get.
    pub(super) fn guess(&self, position: &Position<W>) -> f64 {
        let worth = |mut stones: W, threats: W, due: W| {
            let cells = std::iter::from_fn(|| stones.any().then(|| take_lowest(&mut stones)));
            let placed: i32 = cells.map(|cell| i32::from(self.cell_ranks[cell.index()])).sum();
            f64::from(placed) / f64::from(64 * LINE)
                + f64::from(threats.count() + 2 * (threats & due).count()) / 8.0
        };
        let upper = self.geometry.upper;
        let due = if position.empty % 2 == 1 { upper } else { !upper };
        let lead = worth(position.mine, position.my_threats, due)
            - worth(position.mine ^ position.taken, position.their_threats, !due);
        // Less than the slowest win, so that a guess is never preferred to a win that was seen.
        lead / (1.0 + lead.abs())
    }
}
