//! Requests to the machine that change speed and nothing else. All the unsafe code of
//! the searches is here.

#![allow(unsafe_code)]

#[cfg(any(target_os = "linux", feature = "threads"))]
pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// Starts to bring `place` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and all of x86-64 has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(place.cast());
    }
    let _ = place;
}

/// Starts to take `place` out of the other cores' caches, as a write to it will have to.
#[inline(always)]
pub(crate) fn prefetch_to_write<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt") {
        // SAFETY: a prefetch never faults, whatever the address. Only Intel's first x86-64
        // processors reject this one, and they have no POPCNT.
        unsafe {
            std::arch::asm!("prefetchw [{}]", in(reg) place, options(nostack, preserves_flags, readonly));
        }
    }
    let _ = place;
}

/// Asks that the unused capacity of `memory` come in huge pages, once it is touched.
pub(crate) fn advise_huge_pages<T>(memory: &mut Vec<T>) {
    #[cfg(target_os = "linux")]
    {
        let spare = memory.spare_capacity_mut();
        let (bytes, start) = (size_of_val(spare), spare.as_mut_ptr().cast::<u8>());
        let skip = start.align_offset(HUGE_PAGE);
        let whole = bytes.saturating_sub(skip) / HUGE_PAGE * HUGE_PAGE;
        if whole > 0 {
            // SAFETY: the range lies within an allocation that we borrow exclusively, and this
            // advice changes no contents. If it is refused, the pages stay small.
            unsafe { libc::madvise(start.add(skip).cast(), whole, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = memory;
}

/// An address near the top of this thread's stack.
#[inline(always)]
pub(crate) fn stack_pointer() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

/// The instructions that this processor has.
#[derive(Clone, Copy)]
pub(crate) struct Instructions {
    /// AVX2, BMI1, BMI2, LZCNT and POPCNT.
    #[cfg(target_arch = "x86_64")]
    avx2: bool,
}

impl Instructions {
    pub(crate) fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            avx2: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("lzcnt")
                && is_x86_feature_detected!("popcnt"),
        }
    }

    /// Calls the best copy of `work` that they can run. Only what is inlined into it gains.
    #[inline(always)]
    pub(crate) fn call<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `detect` found every feature that this enables.
            return unsafe { with_avx2(work) };
        }
        with_baseline(work)
    }

    /// Like `call`, but an x86 processor without AVX2 gets `compact`, which is less to compile.
    #[inline(always)]
    pub(crate) fn choose<A, R>(
        self,
        argument: A,
        fast: impl FnOnce(A) -> R,
        compact: impl FnOnce(A) -> R,
    ) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: `detect` found every feature that this enables.
            unsafe {
                with_avx2(
                    #[inline(always)]
                    || fast(argument),
                )
            }
        } else {
            with_baseline(
                #[inline(always)]
                || compact(argument),
            )
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            drop(compact);
            with_baseline(
                #[inline(always)]
                || fast(argument),
            )
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline(never)]
fn with_baseline<R>(work: impl FnOnce() -> R) -> R {
    work()
}
