//! Muon (Jordan and others, 2024): a matrix steps along its momentum made orthogonal.
//!
//! Under Adam a hidden layer's neurons all follow the gradient's few large directions, and most end
//! as copies of one linear function. Here every direction takes a step of about the same length.

use std::array::from_fn;

use super::model::HIDDEN;
use crate::train::floats::{add_scaled, dot};

type Row = [f32; HIDDEN];

/// Of an odd polynomial that drives every number from 0 to 1 toward 1, quickly and roughly.
const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
const ITERATIONS: usize = 5;
/// A momentum far below this size makes no step.
const EPSILON: f32 = 1e-8;

/// Moves `weights` against `momentum`, by about `rate` each.
#[inline(always)]
pub(super) fn step(weights: &mut [Row], momentum: &[Row], rate: f32) {
    let length = rate * (weights.len() as f32).sqrt();
    for (weights, direction) in weights.iter_mut().zip(&orthogonalised(momentum)) {
        add_scaled(weights, direction, -length);
    }
}

/// With its singular values brought near 1, by the Newton-Schulz iteration.
#[inline(always)]
fn orthogonalised(matrix: &[Row]) -> Vec<Row> {
    let norm = matrix.iter().map(|row| dot(row, row)).sum::<f32>().sqrt() + EPSILON;
    let mut rows: Vec<Row> = matrix.iter().map(|row| row.map(|it| it / norm)).collect();
    let [linear, cubic, quintic] = COEFFICIENTS;
    for _ in 0..ITERATIONS {
        let mut gram = [[0.0; HIDDEN]; HIDDEN];
        for (column, out) in gram.iter_mut().enumerate() {
            *out = combination(&rows, |row| rows[row][column]);
        }
        let mut polynomial = gram;
        for (n, out) in polynomial.iter_mut().enumerate() {
            let squared = combination(&gram, |k| gram[n][k]);
            *out = from_fn(|k| cubic * gram[n][k] + quintic * squared[k]);
            out[n] += linear;
        }
        for row in &mut rows {
            *row = combination(&polynomial, |k| row[k]);
        }
    }
    rows
}

/// The sum of `rows`, each times its `factor`.
#[inline(always)]
fn combination(rows: &[Row], factor: impl Fn(usize) -> f32) -> Row {
    let mut sum = [0.0; HIDDEN];
    for (n, row) in rows.iter().enumerate() {
        add_scaled(&mut sum, row, factor(n));
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_and_small_directions_come_out_alike_and_an_absent_one_stays_absent() {
        let mut matrix = vec![[0.0; HIDDEN]; 40];
        matrix[0][..2].copy_from_slice(&[300.0, 400.0]);
        matrix[7][..2].copy_from_slice(&[8.0, -6.0]);
        let rows = orthogonalised(&matrix);
        for (n, row) in rows.iter().enumerate() {
            let (length, expected) = (dot(row, row).sqrt(), f32::from(n == 0 || n == 7));
            assert!((length - expected).abs() <= 0.35 * expected, "{n}: {length}");
            assert!(dot(row, &matrix[n]) >= 0.0);
        }
        assert!(dot(&rows[0], &rows[7]).abs() < 1e-3);
    }
}
