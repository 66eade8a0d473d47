//! All that the searches ask of rayon.

use std::cell::Cell;

use rayon::prelude::*;

use super::Scope;
use crate::hardware::{HUGE_PAGE, stack_pointer};

const STACK_MARGIN: usize = 2 << 20;

thread_local! {
    static STACK_FLOOR: Cell<usize> = const { Cell::new(0) };
}

/// On a thread of ours, the address below which its stack must not grow. Otherwise zero.
pub(crate) fn stack_floor() -> usize {
    STACK_FLOOR.get()
}

/// Lengthens a list. Touching new pages is most of that work, so a thread of ours shares it.
pub(crate) fn grow<T: Default + Send>(list: &mut Vec<T>, length: usize) {
    if stack_floor() == 0 {
        list.resize_with(length, T::default);
    } else {
        let places = (list.len()..length).into_par_iter().with_max_len(HUGE_PAGE / size_of::<T>());
        list.par_extend(places.map(|_| T::default()));
    }
}

/// Gives `work` each chunk of a list, with the place where it starts. A thread of ours shares that.
pub(crate) fn for_each_chunk<T: Send>(
    list: &mut [T],
    length: usize,
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    let work = |(index, chunk)| work(index * length, chunk);
    if stack_floor() == 0 {
        list.chunks_mut(length).enumerate().for_each(work);
    } else {
        list.par_chunks_mut(length).enumerate().with_max_len(64).for_each(work);
    }
}

pub(crate) struct Pool(rayon::ThreadPool);

impl Pool {
    pub(super) fn start(threads: usize, stack_bytes: usize) -> Option<Self> {
        let room = stack_bytes.saturating_sub(STACK_MARGIN);
        let builder = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(stack_bytes);
        let floor = move |_| STACK_FLOOR.set(stack_pointer().saturating_sub(room));
        builder.thread_name(|i| format!("search-{i}")).start_handler(floor).build().ok().map(Self)
    }

    pub(crate) fn threads(&self) -> usize {
        self.0.current_num_threads()
    }

    /// The number of this thread, if it is one of the pool's.
    pub(crate) fn current(&self) -> Option<usize> {
        self.0.current_thread_index()
    }

    /// Does `work` on one of the pool's threads.
    pub(crate) fn install<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        self.0.install(work)
    }

    /// Does job 0 on this thread, and the others on any that is idle.
    pub(crate) fn fork(&self, jobs: usize, scope: &Scope<'_>, job: &(dyn Fn(usize) + Sync)) {
        /// Calls off every search at a panic, which would else wait for them to end.
        struct Guard<'a>(&'a Scope<'a>);

        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                if std::thread::panicking() {
                    self.0.chain().for_each(Scope::close);
                }
            }
        }

        let guarded = |index| {
            let _guard = Guard(scope);
            job(index);
        };
        self.0.in_place_scope(|threads| {
            (1..jobs).for_each(|index| threads.spawn(move |_| guarded(index)));
            guarded(0);
        });
    }
}
