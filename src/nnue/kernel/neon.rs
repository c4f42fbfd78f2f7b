//! The layers in NEON, without the optional dot-product instructions.

use std::arch::aarch64::*;

use bytemuck::{must_cast, must_cast_ref};

use super::{Inference, portable, set_bits};
use crate::nnue::network::{Group, Row};
use crate::nnue::{HIDDEN, WEIGHT_SHIFT, WIDTH};

/// A hidden layer's 32 sums.
type Sums = [int32x4_t; 8];

#[target_feature(enable = "neon")]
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
#[target_feature(enable = "neon")]
fn activate_row(row: &Row) -> ([i32; WIDTH / 4], u64) {
    let lane_bits: uint32x4_t = must_cast([1u32, 2, 4, 8]);
    let (mut activations, mut nonzero) = ([vdupq_n_s8(0); 16], 0);
    for (n, &[low, high]) in must_cast_ref::<_, [[int16x8_t; 2]; 16]>(row).iter().enumerate() {
        activations[n] = vmaxq_s8(vqmovn_high_s16(vqmovn_s16(low), high), vdupq_n_s8(0));
        let fours = vreinterpretq_u32_s8(activations[n]);
        nonzero |= u64::from(vaddvq_u32(vandq_u32(vtstq_u32(fours, fours), lane_bits))) << (4 * n);
    }
    (must_cast(activations), nonzero)
}

#[inline]
#[target_feature(enable = "neon")]
fn add_group(sums: &mut Sums, four: i32, group: &Group) {
    let inputs = vreinterpretq_s8_s32(vdupq_n_s32(four));
    for (sum, &weights) in sums.iter_mut().zip(must_cast_ref::<_, [int8x16_t; 8]>(group)) {
        let low = vmull_s8(vget_low_s8(inputs), vget_low_s8(weights));
        *sum = vpadalq_s16(*sum, vpaddq_s16(low, vmull_high_s8(inputs, weights)));
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn activate(sums: Sums) -> [int8x8_t; 4] {
    must_cast::<_, [[int32x4_t; 2]; 4]>(sums).map(|[low, high]| {
        let words = vqshrn_high_n_s32::<WEIGHT_SHIFT>(vqshrn_n_s32::<WEIGHT_SHIFT>(low), high);
        vmax_s8(vqmovn_s16(words), vdup_n_s8(0))
    })
}
