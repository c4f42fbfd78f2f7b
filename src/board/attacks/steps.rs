//! Attacks on an empty board.

use super::rays::walk;
use crate::board::{Bitboard, Color, Kind, Movement, Square};

/// Black's moves in each movement, in the order of [`Movement`]: whether it slides, and its steps.
const MOVEMENTS: [(bool, &[(i8, i8)]); Movement::COUNT] = [
    (false, &[(0, -1)]),
    (true, &[(0, -1)]),
    (false, &[(-1, -2), (1, -2)]),
    (false, &[(-1, -1), (0, -1), (1, -1), (-1, 1), (1, 1)]),
    (true, &[(-1, -1), (1, -1), (-1, 1), (1, 1)]),
    (true, &[(0, -1), (-1, 0), (1, 0), (0, 1)]),
    (false, &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (0, 1)]),
    (false, &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]),
];

const fn compute_reach(color: Color, movement: usize, from: Square) -> Bitboard {
    let (slides, steps) = MOVEMENTS[movement];
    let mut squares = 0;
    count_up!(index < steps.len() => {
        let (files, ranks) = steps[index];
        let ranks = if matches!(color, Color::Black) { ranks } else { -ranks };
        if slides {
            squares |= walk(from, (files, ranks));
        } else if let Some(to) = from.offset(files, ranks) {
            squares |= 1 << to.index();
        }
    });
    Bitboard::new(squares)
}

/// One square's entries lie together, since a search for attackers reads them all.
#[repr(align(64))]
struct ReachTable([[[Bitboard; Movement::COUNT]; 2]; Square::COUNT]);

static REACH: ReachTable = {
    let mut table = [[[Bitboard::EMPTY; Movement::COUNT]; 2]; Square::COUNT];
    count_up!(from < Square::COUNT => {
        count_up!(movement < Movement::COUNT => {
            table[from][0][movement] = compute_reach(Color::Black, movement, Square::from_index(from));
            table[from][1][movement] = compute_reach(Color::White, movement, Square::from_index(from));
        });
    });
    ReachTable(table)
};

static NEIGHBOURHOOD: [[Bitboard; 2]; Square::COUNT] = {
    let mut table = [[Bitboard::EMPTY; 2]; Square::COUNT];
    count_up!(centre < Square::COUNT => {
        count_up!(by < 2 => {
            count_up!(cell < 5 * 6 => {
                let ranks = cell / 5 - 2 - by as i8;
                if let Some(near) = Square::from_index(centre).offset(cell % 5 - 2, ranks) {
                    table[centre][by] = Bitboard::new(table[centre][by].bits() | 1 << near.index());
                }
            });
        });
    });
    table
};

static STEPS: [[[Bitboard; Square::COUNT]; Kind::COUNT]; 2] = {
    let mut table = [[[Bitboard::EMPTY; Square::COUNT]; Kind::COUNT]; 2];
    count_up!(index < Kind::COUNT => {
        let kind = Kind::from_bits(index as u8);
        let movement = if kind.is_promoted_major() { Movement::King } else { kind.movement() } as usize;
        count_up!(from < if MOVEMENTS[movement].0 { 0 } else { Square::COUNT } => {
            table[0][index][from] = REACH.0[from][0][movement];
            table[1][index][from] = REACH.0[from][1][movement];
        });
    });
    table
};

/// Where a piece steps or jumps: all of its attacks but those that slide.
#[inline(always)]
pub(crate) fn steps(color: Color, kind: Kind, from: Square) -> Bitboard {
    STEPS[color][kind as usize][from]
}

/// Where either side's slider of `movement` could attack a square next to `centre` from.
#[inline(always)]
pub(crate) fn ring_snipers(movement: Movement, centre: Square) -> Bitboard {
    static TABLE: [[Bitboard; Movement::COUNT]; Square::COUNT] = {
        let mut table = [[Bitboard::EMPTY; Movement::COUNT]; Square::COUNT];
        count_up!(centre < Square::COUNT => {
            count_up!(cell < 9 * Movement::COUNT => {
                let (files, ranks, movement) = (cell as i8 % 3 - 1, cell as i8 / 3 % 3 - 1, cell / 9);
                if let Some(near) = Square::from_index(centre).offset(files, ranks) {
                    let [black, white] = &REACH.0[near.index()];
                    table[centre][movement] = Bitboard::new(table[centre][movement].bits() | black[movement].bits() | white[movement].bits());
                }
            });
        });
        table
    };
    TABLE[centre][movement as usize]
}

/// The squares that one movement attacks from `from` on an empty board.
#[inline(always)]
pub(crate) fn reach(color: Color, movement: Movement, from: Square) -> Bitboard {
    REACH.0[from][color][movement as usize]
}

/// The five files and six ranks from which a step or jump of `by` could land next to `centre`.
#[inline(always)]
pub(crate) fn neighbourhood(by: Color, centre: Square) -> Bitboard {
    NEIGHBOURHOOD[centre][by]
}
