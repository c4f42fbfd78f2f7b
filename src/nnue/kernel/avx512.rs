//! The layers in AVX-512 with VNNI.

use std::arch::x86_64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::{Inference, avx2, portable, set_bits};
use crate::nnue::network::{Group, Row};
use crate::nnue::{HIDDEN, WIDTH};

/// A hidden layer's 32 sums.
type Sums = [__m512i; 2];

pub(super) fn is_supported() -> bool {
    avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vnni")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni,bmi1")]
pub(super) fn run<'a>(input: impl Inference<'a>) -> i32 {
    let (layers, rows) = input.prepare();
    // Each multiply-add waits four cycles for the last, so two sets of sums take turns.
    let (mut sums, mut spare) = (must_cast(layers.first.biases), [_mm512_setzero_si512(); 2]);
    for (row, groups) in rows.into_iter().zip(layers.first.groups.as_chunks::<64>().0) {
        let (fours, nonzero) = activate_row(row);
        let mut indices = set_bits(nonzero);
        while let Some(index) = indices.next() {
            add_group(&mut sums, fours[index], &groups[index]);
            let Some(index) = indices.next() else { break };
            add_group(&mut spare, fours[index], &groups[index]);
        }
    }
    let sums = [_mm512_add_epi32(sums[0], spare[0]), _mm512_add_epi32(sums[1], spare[1])];
    let fours: [i32; HIDDEN / 4] = must_cast(avx2::activate(must_cast(sums)));
    let mut sums = must_cast(layers.second.biases);
    for (&four, group) in fours.iter().zip(&layers.second.groups) {
        add_group(&mut sums, four, group);
    }
    portable::output(layers, &must_cast(avx2::activate(must_cast(sums))))
}

/// The row's activations in fours, and a bit for each four that is not zero.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn activate_row(row: &Row) -> ([i32; WIDTH / 4], u64) {
    // Packing works within 128-bit lanes; this restores the order.
    let order = _mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7);
    let zero = _mm512_setzero_si512();
    let (mut activations, mut nonzero) = ([zero; 4], 0);
    for (n, &[low, high]) in must_cast_ref::<_, [[__m512i; 2]; 4]>(row).iter().enumerate() {
        let bytes = _mm512_permutexvar_epi64(order, _mm512_packs_epi16(low, high));
        activations[n] = _mm512_max_epi8(bytes, zero);
        nonzero |= u64::from(_mm512_test_epi32_mask(activations[n], activations[n])) << (16 * n);
    }
    (must_cast(activations), nonzero)
}

#[inline]
#[target_feature(enable = "avx512f,avx512vnni")]
fn add_group(sums: &mut Sums, four: i32, group: &Group) {
    for (sum, &weights) in sums.iter_mut().zip(must_cast_ref::<_, Sums>(group)) {
        *sum = _mm512_dpbusd_epi32(*sum, _mm512_set1_epi32(four), weights);
    }
}
