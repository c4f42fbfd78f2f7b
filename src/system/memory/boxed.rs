//! Tables on the heap, where there is no system to map memory.

use std::io;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// A slice that starts as zeros.
pub(crate) struct Pages<T>(Box<[T]>);

impl<T: Zeroable> Pages<T> {
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        bytemuck::try_zeroed_slice_box(len)
            .map(Self)
            .map_err(|()| io::ErrorKind::OutOfMemory.into())
    }

    pub(crate) fn resident(len: usize) -> io::Result<Self> {
        Self::zeroed(len)
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
