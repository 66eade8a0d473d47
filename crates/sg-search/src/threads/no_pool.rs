//! Stands for `pool.rs` without the feature `threads`: a pool that never starts.

pub(crate) fn stack_floor() -> usize {
    0
}

pub(crate) fn grow<T: Default>(list: &mut Vec<T>, length: usize) {
    list.resize_with(length, T::default);
}

pub(crate) fn for_each_chunk<T>(list: &mut [T], length: usize, work: impl Fn(usize, &mut [T])) {
    list.chunks_mut(length).enumerate().for_each(|(index, chunk)| work(index * length, chunk));
}

pub(crate) enum Pool {}

impl Pool {
    pub(super) fn start(_threads: usize, _stack_bytes: usize) -> Option<Self> {
        None
    }

    pub(crate) fn threads(&self) -> usize {
        match *self {}
    }

    pub(crate) fn current(&self) -> Option<usize> {
        match *self {}
    }

    pub(crate) fn install<R>(&self, _: impl FnOnce() -> R) -> R {
        match *self {}
    }

    pub(crate) fn fork(&self, _: usize, _: &super::Scope<'_>, _: &dyn Fn(usize)) {
        match *self {}
    }
}
