//! A matrix whose size is known only at run time, as that of a network of any width is.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::slice::{ChunksExact, ChunksExactMut};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use crate::nnue::kernel::simd::CacheLine;

/// It dereferences to its numbers, row after row. They start on a cache line and fill whole ones.
#[derive(Clone)]
pub(super) struct Matrix<T = f32> {
    lines: Box<[CacheLine]>,
    width: usize,
    number: PhantomData<T>,
}

impl<T: Pod> Matrix<T> {
    pub(super) fn zeroed(rows: usize, width: usize) -> Self {
        let bytes = rows * width * size_of::<T>();
        assert!(bytes.is_multiple_of(size_of::<CacheLine>()));
        let lines = vec![CacheLine::zeroed(); bytes / size_of::<CacheLine>()].into();
        Self { lines, width, number: PhantomData }
    }

    #[inline(always)]
    pub(super) fn width(&self) -> usize {
        self.width
    }

    #[inline(always)]
    pub(super) fn row(&self, index: usize) -> &[T] {
        &self[index * self.width..][..self.width]
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, index: usize) -> &mut [T] {
        let width = self.width;
        &mut self[index * width..][..width]
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> ChunksExact<'_, T> {
        self.chunks_exact(self.width)
    }

    #[inline(always)]
    pub(super) fn rows_mut(&mut self) -> ChunksExactMut<'_, T> {
        let width = self.width;
        self.chunks_exact_mut(width)
    }
}

impl<T: Pod> Deref for Matrix<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        cast_slice(&self.lines)
    }
}

impl<T: Pod> DerefMut for Matrix<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        cast_slice_mut(&mut self.lines)
    }
}
