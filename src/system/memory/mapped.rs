//! Tables in memory that the system maps for them.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::ptr::NonNull;
use std::{io, slice};

use bytemuck::Zeroable;
use memmap2::MmapMut;

/// A slice that starts as zeros and, where the system allows, lies on huge pages: tables read at
/// random otherwise spend much of their time on address translation.
pub(crate) struct Pages<T> {
    start: NonNull<T>,
    len: usize,
    /// Frees the memory when it is dropped.
    _owner: Box<dyn Send + Sync + UnwindSafe + RefUnwindSafe>,
    item: PhantomData<T>,
}

// SAFETY: it owns its items as a `Box` does.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: a shared reference gives only shared references to its items.
unsafe impl<T: Sync> Sync for Pages<T> {}

const HUGE_PAGE: usize = 2 << 20;

impl<T: Zeroable> Pages<T> {
    /// The system gives no memory for what stays unwritten.
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        let mut map = MmapMut::map_anon(Self::bytes_for(len)? + HUGE_PAGE)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        let skipped = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let start = NonNull::from(&mut map[skipped..]).cast();
        Ok(Self { start, len, _owner: Box::new(map), item: PhantomData })
    }

    /// For a table that will be used whole and kept, since Windows claims large pages all at once.
    pub(crate) fn resident(len: usize) -> io::Result<Self> {
        #[cfg(windows)]
        if let Some(pages) = super::large_pages::LargePages::new(Self::bytes_for(len)?) {
            let start = pages.start().cast();
            return Ok(Self { start, len, _owner: Box::new(pages), item: PhantomData });
        }
        Self::zeroed(len)
    }

    /// In whole huge pages.
    fn bytes_for(len: usize) -> io::Result<usize> {
        const { assert!(align_of::<T>() <= HUGE_PAGE && !std::mem::needs_drop::<T>()) };
        let bytes = len.checked_mul(size_of::<T>()).filter(|&bytes| bytes < usize::MAX / 4);
        Ok(bytes.ok_or(io::ErrorKind::OutOfMemory)?.next_multiple_of(HUGE_PAGE))
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the owner keeps room for `len` items mapped at `start`, which is on a huge-page
        // boundary; a new map holds zeros, and those are a valid `T`.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the items are borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}
