//! The arithmetic of training, written so that the compiler vectorises it.

use wide::f32x4;

#[inline(always)]
pub(super) fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + (-x).exp())
}

#[inline(always)]
pub(super) fn add_to(sums: &mut [f32], terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term;
    }
}

/// [`add_scaled`], for rows whose length the compiler does not know. It stops with the shorter one.
#[inline(always)]
pub(super) fn add_scaled_row(sums: &mut [f32], terms: &[f32], factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += term * factor;
    }
}

#[inline(always)]
pub(super) fn add_scaled<const N: usize>(sums: &mut [f32; N], terms: &[f32; N], factor: f32) {
    let terms = *terms;
    for n in 0..N {
        sums[n] += terms[n] * factor;
    }
}

/// Summed in lanes, since the compiler may not reorder floating point by itself.
#[inline(always)]
pub(super) fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    const { assert!(N.is_multiple_of(16)) };
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    let [a, b, c, d]: [f32x4; 4] = bytemuck::must_cast(lanes);
    ((a + c) + (b + d)).reduce_add()
}
