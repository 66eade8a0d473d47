//! One thread's depth-first search.

use std::sync::atomic::Ordering::Relaxed;

use super::frame::{Attempt, Frame};
use super::labels::NO_LABEL;
use super::ordering::Orderer;
use super::position::{Child, Position, pick, sort};
use super::run::{Halt, Run};
use super::split::split;
use super::{deep, trial};
use crate::hardware::{Instructions, stack_pointer};
use crate::store::hash_of;
use crate::threads::{Busy, Scope};
use crate::{Abort, Algorithm, Game, MAX_DEPTH, Node, Order, Score, Stats, Stopped, Table, Window};

/// The nodes between two looks at the limits and at the other threads.
const POLL_NODES: u64 = 256;
/// The same where rivals search one tree: all work is wasted once one of them is ahead.
const RIVAL_POLL_NODES: u64 = 64;
/// Rivals part at a node once it has taken this many nodes. In smaller subtrees a mark or a
/// worse order would cost more than doing the work twice.
const PARTING_NODES: u64 = 8;
/// How many of the positions on its path, from the top, a thread shares with the others.
const SHARED_PLIES: usize = 64;
/// Takes a move that another thread is searching behind all the others.
const POSTPONED: i64 = i64::MIN / 2;
/// The moves that must fail before threads part. The second often still cuts off.
const ELDERS: usize = 2;
/// Times the square of the threads, the elders' nodes beyond which moves are not shared: a
/// cut-off there would waste much, and so few threads find enough to share further down.
const RISKY_NODES: u64 = 150_000;
/// The same for rivals, which part at far smaller nodes than a shared one needs.
const RISKY_RIVAL_NODES: u64 = 5_000;

/// A position on the way from the worker's root to its current node.
struct Ancestor<K> {
    key: K,
    hash: u64,
    window: Window,
}

pub(crate) struct Worker<'a, G: Game, T> {
    pub(crate) run: &'a Run<'a, G, T>,
    pub(crate) scope: &'a Scope<'a>,
    order: Order,
    instructions: Instructions,
    pub(crate) stats: Stats,
    pub(crate) orderer: Orderer<G>,
    /// The nodes of trials, which belong to no subtree.
    trial_nodes: u64,
    /// The nodes and stores at the last poll.
    polled: (u64, u64),
    poll_nodes: u64,
    /// The nodes of the moves that were shared, which other workers searched.
    shared_nodes: u64,
    pub(crate) ply: usize,
    stack_floor: usize,
    /// Lists of moves that are not in use, kept for their memory.
    spare: Vec<Vec<Child<G>>>,
    /// The other threads' marks, if they search the same tree. Only then is `path` kept.
    rivals: Option<&'a Busy>,
    path: Vec<Ancestor<G::Key>>,
    /// How many of `path` are marked as busy.
    marked: usize,
    /// While unwinding to an ancestor that a rival has settled: its index and its result.
    overtaken: Option<(usize, Score)>,
}

impl<'a, G: Game, T: Table<G::Key>> Worker<'a, G, T> {
    pub(crate) fn new(
        run: &'a Run<'a, G, T>,
        scope: &'a Scope<'a>,
        ply: usize,
        order: Order,
    ) -> Self {
        let mut orderer = Orderer::default();
        run.swap_orderer(&mut orderer);
        let has_rivals = matches!(order, Order::Varied(_) | Order::Postponing);
        Self {
            run,
            scope,
            order,
            instructions: Instructions::detect(),
            stats: Stats::default(),
            orderer,
            trial_nodes: 0,
            polled: (0, 0),
            poll_nodes: if has_rivals { RIVAL_POLL_NODES } else { POLL_NODES },
            shared_nodes: 0,
            ply,
            stack_floor: run.stack_floor(),
            spare: Vec::new(),
            rivals: has_rivals.then(|| run.busy.get_or_init(Busy::new)),
            path: Vec::new(),
            marked: 0,
            overtaken: None,
        }
    }

    pub(crate) fn search(
        &mut self,
        position: &Position<G>,
        window: Window,
    ) -> Result<Score, Abort> {
        let mut position = position.clone();
        position.look_up(self.run.table, &mut self.stats);
        self.visit(&position, window)
    }

    /// Fail-soft alpha-beta: a result outside the window is a bound on the score.
    #[inline(always)]
    fn visit(&mut self, position: &Position<G>, window: Window) -> Result<Score, Abort> {
        self.instructions.choose(
            self,
            #[inline(always)]
            move |worker| worker.visit_inline::<true>(position, window),
            #[inline(always)]
            move |worker| worker.visit_inline::<false>(position, window),
        )
    }

    #[inline(always)]
    fn visit_inline<const FAST: bool>(
        &mut self,
        position: &Position<G>,
        window: Window,
    ) -> Result<Score, Abort> {
        let (run, before) = (self.run, self.work());
        let mut frame = match Frame::open(position, window) {
            Ok(frame) => frame,
            Err(score) => {
                self.orderer.refutation = NO_LABEL;
                return Ok(score);
            }
        };
        if self.is_poll_due() {
            // The poll's own frame lies deeper, so it must not measure the stack again.
            let is_stack_full = stack_pointer() < self.stack_floor;
            if is_stack_full && run.settings.crew.pool().is_none() {
                return self.visit_on_heap(position, window);
            }
            self.poll_with(is_stack_full)?;
        }
        if run.pool.is_some() {
            // Most nodes end within moments, and would then wait for another core's cache.
            run.table.prefetch_put(position.hash);
        }
        let mut children = self.spare.pop().unwrap_or_default();
        let (orderer, stats) = (&mut self.orderer, &mut self.stats);
        if FAST && run.algorithm != Algorithm::Minimax {
            frame.expand::<true, G, T>(run, position, &mut children, orderer, stats);
        } else {
            std::hint::cold_path();
            frame.expand_shared(run, position, &mut children, orderer, stats);
        }
        let mut result = Ok(());
        if !frame.is_cut() {
            let shared = self.rivals.is_some() && self.path.len() < SHARED_PLIES;
            if shared {
                self.path.push(Ancestor { key: position.key.clone(), hash: position.hash, window });
            }
            self.ply += 1;
            result = self.search_children(&mut frame, &mut children);
            self.ply -= 1;
            if frame.learns && result.is_ok() {
                self.learn(position, window, &frame, &children, self.work() - before);
            }
            if shared && let Some(score) = self.leave() {
                self.spare.push(children);
                return Ok(score);
            }
        }
        self.spare.push(children);
        if result.is_err() && run.halt.get().is_some() {
            frame.suspend(run.table, position, self.work() - before, &mut self.stats);
        }
        result?;
        self.orderer.refutation = frame.cut_by;
        Ok(frame.close(run.table, position, self.work() - before, &mut self.stats))
    }

    /// Lets the orderer learn from a node whose moves took this many nodes.
    #[inline(always)]
    fn learn(
        &mut self,
        position: &Position<G>,
        window: Window,
        frame: &Frame,
        children: &[Child<G>],
        nodes: u64,
    ) {
        let (run, orderer) = (self.run, &mut self.orderer);
        orderer.learn(run.game.mover(&position.state), position, children, frame.cut_by, nodes);
        if orderer.nodes >= orderer.next_trial {
            self.trial_nodes += trial::offer(run, orderer, (position, window), nodes);
        }
    }

    #[cold]
    #[inline(never)]
    fn visit_on_heap(&mut self, position: &Position<G>, window: Window) -> Result<Score, Abort> {
        let (run, ply, polled) = (self.run, self.ply, &mut self.polled);
        deep::search(run, position, window, &mut self.orderer, &mut self.stats, |stats, depth| {
            if ply + depth >= MAX_DEPTH {
                return Err(run.halt(Halt::Stopped(Stopped::TooDeep)));
            }
            if stats.nodes < polled.0 + POLL_NODES { Ok(()) } else { run.charge(stats, polled) }
        })
    }

    #[inline(always)]
    fn search_children(
        &mut self,
        frame: &mut Frame,
        children: &mut Vec<Child<G>>,
    ) -> Result<(), Abort> {
        let (mut taken, mut eldest, before) = (0, true, self.work());
        // Whether this thread has parted from its rivals here.
        let mut parted = false;
        while let Some(index) = pick(children, taken) {
            let child = &mut children[index];
            taken += 1;
            let mut mark = None;
            if self.order == Order::Postponing
                && taken > ELDERS
                && (parted || self.is_below(RISKY_RIVAL_NODES, self.work() - before))
                && let Some(busy) = self.rivals
            {
                if child.priority > POSTPONED / 2 && busy.contains(child.position.hash) {
                    (child.priority, parted) = (child.priority + POSTPONED, true);
                    continue;
                }
                if parted || self.work() - before >= PARTING_NODES {
                    mark = Some(busy);
                    busy.enter(child.position.hash);
                }
            }
            child.priority = Child::<G>::DONE;
            let result = self.search_move(child, frame.window, eldest);
            if let Some(busy) = mark {
                busy.leave(child.position.hash);
            }
            let score = result.inspect_err(|_| frame.prefer(child))?;
            frame.absorb(child, score);
            if frame.is_cut() {
                frame.cut_by = child.position.label;
                self.stats.cutoffs += 1;
                self.stats.first_move_cutoffs += u64::from(eldest);
                break;
            }
            if frame.learns && child.edge.flips {
                self.orderer.answer_refutation(children, taken);
            }
            if self.ply == 1 {
                self.run.reached.fetch_max(frame.reached(), Relaxed);
            }
            if let Order::Varied(seed @ 1..) = self.order
                && !parted
                && taken >= ELDERS
                && self.work() - before >= PARTING_NODES
                && self.is_below(RISKY_RIVAL_NODES, self.work() - before)
            {
                vary(children, seed);
                (taken, parted) = (0, true);
            }
            eldest = false;
            if let Order::Sharing(nodes) = self.order
                && taken >= ELDERS
                && self.work() - before >= nodes
                && self.is_below(RISKY_NODES, self.work() - before - nodes)
            {
                return self.share(frame, children);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn search_move(
        &mut self,
        child: &mut Child<G>,
        window: Window,
        eldest: bool,
    ) -> Result<Score, Abort> {
        let mut attempt = Attempt::new(self.run.algorithm, window, eldest);
        // The eldest was looked up a moment ago, when its parent was expanded.
        let mut stale = !eldest;
        loop {
            if std::mem::replace(&mut stale, true) {
                child.position.look_up(self.run.table, &mut self.stats);
            }
            let window = child.edge.window_down(attempt.window);
            let score = child.edge.score_up(self.visit(&child.position, window)?);
            if !attempt.retry(score) {
                return Ok(score);
            }
        }
    }

    /// The nodes searched so far below the worker's root.
    #[inline(always)]
    fn work(&self) -> u64 {
        self.stats.nodes + self.shared_nodes
    }

    /// Whether `nodes` is less than `risky` times the square of the threads, if there is a pool.
    #[inline(always)]
    fn is_below(&self, risky: u64, nodes: u64) -> bool {
        self.run.pool.is_some_and(|pool| nodes < risky * (pool.threads() as u64).pow(2))
    }

    /// Searches the moves that are left, with any thread that is idle.
    #[cold]
    #[inline(never)]
    fn share(&mut self, frame: &mut Frame, children: &mut Vec<Child<G>>) -> Result<(), Abort> {
        sort(children);
        let (run, order, before) = (self.run, self.order, self.run.budget.spent());
        let descend = |node: &Node<'_>, window| node.search(window, order);
        // The workers that this thread starts meanwhile go on with its orderer.
        run.swap_orderer(&mut self.orderer);
        let cut_by = split(run, self.scope, self.ply - 1, frame, children, None, &descend);
        run.swap_orderer(&mut self.orderer);
        let cut_by = cut_by?;
        self.stats.cutoffs += u64::from(cut_by.is_some());
        // This counts what other threads did elsewhere too, which only steers the table.
        self.shared_nodes += run.budget.spent() - before;
        Ok(())
    }

    #[inline(always)]
    fn is_too_deep(&self) -> bool {
        stack_pointer() < self.stack_floor || self.ply >= MAX_DEPTH
    }

    /// Gives the result of the node that is left, if a rival found it first.
    #[inline(always)]
    fn leave(&mut self) -> Option<Score> {
        let ancestor = self.path.pop()?;
        if self.marked <= self.path.len() {
            return None;
        }
        self.marked = self.path.len();
        self.rivals?.leave(ancestor.hash);
        let (_, score) = self.overtaken.take_if(|&mut (index, _)| index == self.path.len())?;
        Some(score)
    }

    #[inline(always)]
    pub(crate) fn is_poll_due(&self) -> bool {
        self.stats.nodes >= self.polled.0 + self.poll_nodes || self.is_too_deep()
    }

    /// Says whether to go on.
    pub(crate) fn poll(&mut self) -> Result<(), Abort> {
        self.poll_with(stack_pointer() < self.stack_floor)
    }

    #[cold]
    #[inline(never)]
    fn poll_with(&mut self, is_stack_full: bool) -> Result<(), Abort> {
        let run = self.run;
        run.charge(&self.stats, &mut self.polled)?;
        if is_stack_full || self.ply >= MAX_DEPTH {
            let too_deep = Halt::Stopped(Stopped::TooDeep);
            let may_move = run.pool.is_none() && run.settings.crew.pool().is_some();
            return Err(run.halt(if may_move { Halt::Outgrown } else { too_deep }));
        }
        if run.halt.get().is_some() || self.scope.is_closed() {
            return Err(Abort(()));
        }
        self.watch_rivals()
    }

    /// Marks the path as busy, and gives up any part of it that a rival has settled.
    fn watch_rivals(&mut self) -> Result<(), Abort> {
        let Some(busy) = self.rivals else { return Ok(()) };
        self.path[self.marked..].iter().for_each(|ancestor| busy.enter(ancestor.hash));
        self.marked = self.path.len();
        self.overtaken = self.path.iter().enumerate().find_map(|(index, ancestor)| {
            let known = self.run.table.get(&ancestor.key, ancestor.hash)?.bounds;
            known.settle(ancestor.window).then(|| (index, known.answer(ancestor.window)))
        });
        if self.overtaken.is_some() { Err(Abort(())) } else { Ok(()) }
    }
}

/// Adds the work to the run's, and gives the orderer back.
impl<G: Game, T> Drop for Worker<'_, G, T> {
    fn drop(&mut self) {
        // A result that is in hand stands, even if this finds that the run must end.
        if !std::thread::panicking() {
            let _ = self.run.charge(&self.stats, &mut self.polled);
        }
        self.stats.nodes += self.trial_nodes;
        self.run.record(&self.stats);
        self.run.swap_orderer(&mut self.orderer);
    }
}

/// Reorders the moves that are left, so that threads part where every move is needed.
#[inline(never)]
fn vary<G: Game>(children: &mut Vec<Child<G>>, seed: usize) {
    sort(children);
    for (place, child) in (0..).zip(&mut *children) {
        // Two threads that start from opposite ends meet only once.
        let shuffled = (hash_of(&(child.position.hash, seed)) >> 1) as i64;
        child.priority = if seed == 1 { place } else { shuffled };
    }
    sort(children);
    (0..).zip(children).for_each(|(place, child)| child.priority = -place);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scored::bounds::Edge;
    use crate::{Bounds, Player};

    struct Fan;

    impl Game for Fan {
        type State = u64;
        type Move = u64;
        type Key = u64;

        fn mover(&self, _: &u64) -> Player {
            Player::First
        }
        fn terminal(&self, _: &u64) -> Option<Score> {
            None
        }
        fn moves(&self, _: &u64) -> impl Iterator<Item = u64> {
            0..1
        }
        fn play(&self, _: &u64, &to: &u64) -> u64 {
            to
        }
        fn key(&self, &state: &u64) -> u64 {
            state
        }
    }

    #[test]
    fn each_seed_takes_unranked_moves_in_its_own_order_however_many_they_are() {
        for count in [10, 100] {
            let order = |seed| {
                let edge = Edge { reward: 0, flips: true };
                let child = |to| Child {
                    position: Position::new(&Fan, to, Bounds::ALL),
                    edge,
                    priority: 0,
                };
                let mut children: Vec<_> = (0..count).map(child).collect();
                vary(&mut children, seed);
                let take = |taken| {
                    let index = pick(&children, taken)?;
                    children[index].priority = Child::<Fan>::DONE;
                    Some(children[index].position.state)
                };
                (0..).map_while(take).collect::<Vec<_>>()
            };
            let orders = [(0..count).collect(), order(1), order(2), order(3)];
            for (seed, order) in orders.iter().enumerate() {
                assert!(!orders[..seed].contains(order));
                assert!(
                    order.len() == orders[0].len() && orders[0].iter().all(|to| order.contains(to))
                );
            }
        }
    }
}
