//! The slow, obvious twin of the move generator: no bitboards, no tables, no pins.

use super::{Color, Kind, Move, Origin, Piece, Setup, Square};

/// How many ranks lie ahead of `square` for `color`.
fn ranks_ahead(color: Color, square: Square) -> u8 {
    square.seen_by(color).rank() - 1
}

fn attacks(setup: &Setup, from: Square, to: Square) -> bool {
    let Some(piece) = setup.board[from] else { return false };
    let (files, ranks) = (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8);
    let (side, ahead) = (files.abs(), if piece.color() == Color::Black { -ranks } else { ranks });
    let distance = side.max(ahead.abs());
    let (step, diagonal, straight) = (distance == 1, side == ahead.abs(), side == 0 || ahead == 0);
    let open = || {
        let mut passed = (1..distance).map(|n| from.offset(n * files.signum(), n * ranks.signum()));
        distance > 0 && passed.all(|square| setup.board[square.unwrap()].is_none())
    };
    match piece.kind() {
        Kind::Pawn => (side, ahead) == (0, 1),
        Kind::Lance => side == 0 && ahead > 0 && open(),
        Kind::Knight => (side, ahead) == (1, 2),
        Kind::Silver => step && (ahead == 1 || diagonal),
        Kind::Bishop => diagonal && open(),
        Kind::Rook => straight && open(),
        Kind::King => step,
        Kind::Horse => step || diagonal && open(),
        Kind::Dragon => step || straight && open(),
        _ => step && (ahead == 1 || straight),
    }
}

fn is_owned_by(setup: &Setup, color: Color, square: Square) -> bool {
    setup.board[square].is_some_and(|piece| piece.color() == color)
}

pub(crate) fn in_check(setup: &Setup, color: Color) -> bool {
    let king = Square::all().find(|&at| setup.board[at] == Some(Piece::new(color, Kind::King)));
    king.is_some_and(|king| {
        Square::all().any(|from| is_owned_by(setup, !color, from) && attacks(setup, from, king))
    })
}

/// The diagram after `mv`, or `None` if the move is illegal.
pub(crate) fn play(setup: &Setup, mv: Move) -> Option<Setup> {
    let (us, to) = (setup.side_to_move, mv.to());
    let mut next = Setup { side_to_move: !us, plies: setup.plies + 1, ..setup.clone() };
    let kind = match mv.origin() {
        Origin::Hand(kind) => {
            (setup.hands[us].has(kind) && setup.board[to].is_none()).then_some(())?;
            next.hands[us] = setup.hands[us].without(kind);
            kind
        }
        Origin::Board(from) => {
            let owned = is_owned_by(setup, us, from) && !is_owned_by(setup, us, to);
            (owned && attacks(setup, from, to)).then_some(())?;
            if let Some(captured) = setup.board[to] {
                next.hands[us].add(captured.kind(), 1);
            }
            let kind = next.board[from].take()?.kind();
            let in_zone = ranks_ahead(us, from) < 3 || ranks_ahead(us, to) < 3;
            if mv.promotes() { kind.promoted().filter(|_| in_zone)? } else { kind }
        }
    };
    next.board[to] = Some(Piece::new(us, kind));

    let is_dead = match kind {
        Kind::Pawn | Kind::Lance => ranks_ahead(us, to) < 1,
        Kind::Knight => ranks_ahead(us, to) < 2,
        _ => false,
    };
    let pawns_on_file = Square::all()
        .filter(|&at| at.file() == to.file() && next.board[at] == Some(Piece::new(us, Kind::Pawn)));
    let is_foul = is_dead
        || mv == Move::drop(Kind::Pawn, to) && pawns_on_file.count() > 1
        || in_check(&next, us)
        || mv == Move::drop(Kind::Pawn, to)
            && in_check(&next, !us)
            && legal_moves(&next).is_empty();
    (!is_foul).then_some(next)
}

/// Everything that USI can write as a move.
pub(crate) fn every_move() -> impl Iterator<Item = Move> {
    Square::all().flat_map(|to| {
        let moves =
            Square::all().flat_map(move |from| [false, true].map(|p| Move::new(from, to, p)));
        moves.chain(Kind::IN_HAND.map(|kind| Move::drop(kind, to)))
    })
}

pub(crate) fn legal_moves(setup: &Setup) -> Vec<Move> {
    every_move().filter(|&mv| play(setup, mv).is_some()).collect()
}
