//! The arithmetic of training, written so that the compiler vectorises it.

use wide::f32x8;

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
    const { assert!(N.is_multiple_of(8)) };
    let mut lanes = f32x8::ZERO;
    for (&a, &b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        lanes += f32x8::from(a) * f32x8::from(b);
    }
    lanes.reduce_add()
}
