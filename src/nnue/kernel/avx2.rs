//! The layers in AVX2.

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::{Inference, portable, set_bits};
use crate::nnue::network::{Group, Row};
use crate::nnue::{HIDDEN, WEIGHT_SHIFT, WIDTH};

/// A hidden layer's 32 sums.
type Sums = [__m256i; 4];

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1")
}

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn run<'a>(input: impl Inference<'a>) -> i32 {
    let (layers, rows) = input.prepare();
    let mut sums = must_cast(layers.first.biases);
    for (row, groups) in rows.into_iter().zip(layers.first.groups.as_chunks::<64>().0) {
        let (fours, nonzero) = activate_row(row);
        for index in set_bits(nonzero) {
            add_group(&mut sums, fours[index], &groups[index]);
        }
    }
    let fours: [i32; HIDDEN / 4] = must_cast(activate(sums));
    let mut sums = must_cast(layers.second.biases);
    for (&four, group) in fours.iter().zip(&layers.second.groups) {
        add_group(&mut sums, four, group);
    }
    portable::output(layers, &must_cast(activate(sums)))
}

/// The row's activations in fours, and a bit for each four that is not zero.
#[inline]
#[target_feature(enable = "avx2")]
fn activate_row(row: &Row) -> ([i32; WIDTH / 4], u64) {
    let zero = _mm256_setzero_si256();
    let (mut activations, mut nonzero) = ([zero; 8], 0);
    for (n, &[low, high]) in must_cast_ref::<_, [[__m256i; 2]; 8]>(row).iter().enumerate() {
        // Packing works within 128-bit lanes; the permutation restores the order.
        let bytes = _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(low, high));
        activations[n] = _mm256_max_epi8(bytes, zero);
        let fired = _mm256_castsi256_ps(_mm256_cmpgt_epi32(activations[n], zero));
        nonzero |= (_mm256_movemask_ps(fired) as u64) << (8 * n);
    }
    (must_cast(activations), nonzero)
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_group(sums: &mut Sums, four: i32, group: &Group) {
    for (sum, &weights) in sums.iter_mut().zip(must_cast_ref::<_, Sums>(group)) {
        let pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(four), weights);
        *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn activate([a, b, c, d]: Sums) -> __m256i {
    // Saturating before the shift is harmless: such sums would be clamped anyway.
    let low = _mm256_srai_epi16::<WEIGHT_SHIFT>(_mm256_packs_epi32(a, b));
    let high = _mm256_srai_epi16::<WEIGHT_SHIFT>(_mm256_packs_epi32(c, d));
    let bytes = _mm256_max_epi8(_mm256_packs_epi16(low, high), _mm256_setzero_si256());
    _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
}
