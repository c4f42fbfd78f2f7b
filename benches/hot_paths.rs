//! The steps that every node of a search takes: `cargo bench`.

use divan::counter::ItemsCount;
use divan::{Bencher, black_box};
use tachiai::board::{Move, Position};
use tachiai::nnue::{Accumulators, Evaluator, Kernel, Network};
use tachiai::rules::History;

fn main() {
    divan::main();
}

/// The positions of `tachiai bench`.
fn positions() -> Vec<Position> {
    let lines = include_str!("../positions/bench.sfen").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| line.parse().unwrap()).collect()
}

fn with_moves(positions: Vec<Position>) -> (Vec<(Position, Vec<Move>)>, ItemsCount) {
    let listed = positions.into_iter().map(|at| (at.legal_moves().to_vec(), at));
    let listed: Vec<_> = listed.map(|(moves, at)| (at, moves)).collect();
    let count = listed.iter().map(|(_, moves)| moves.len()).sum::<usize>();
    (listed, ItemsCount::new(count))
}

/// Items are positions.
#[divan::bench]
fn list_moves(bencher: Bencher) {
    let positions = positions();
    bencher.counter(positions.len()).bench(|| {
        for position in &positions {
            black_box(&black_box(position).legal_moves());
        }
    });
}

/// Items are positions.
#[divan::bench]
fn count_moves(bencher: Bencher) {
    let positions = positions();
    let count = || black_box(&positions).iter().map(Position::count_legal_moves).sum::<u32>();
    bencher.counter(positions.len()).bench(count);
}

/// Items are moves, each checked for legality and made.
#[divan::bench]
fn make_move(bencher: Bencher) {
    let (positions, moves) = with_moves(positions());
    bencher.counter(moves).bench(|| {
        for (position, moves) in &positions {
            for &mv in moves {
                black_box(&position.try_play(black_box(mv)));
            }
        }
    });
}

/// Items are moves, each followed by an incremental update and an evaluation.
#[divan::bench(args = Kernel::available())]
fn evaluate(bencher: Bencher, kernel: Kernel) {
    let evaluator = Evaluator::new(Network::built_in()).with_kernel(kernel);
    let (positions, moves) = with_moves(positions());
    let prepare = |(root, moves): (Position, Vec<Move>)| {
        let children: Vec<_> = moves.iter().map(|&mv| (mv, root.try_play(mv).unwrap())).collect();
        (Accumulators::new(evaluator.clone(), &root), root, children)
    };
    let mut roots: Vec<_> = positions.into_iter().map(prepare).collect();
    bencher.counter(moves).bench_local(|| {
        for (accumulators, root, children) in &mut roots {
            for (mv, child) in children {
                accumulators.push(root, *mv);
                black_box(accumulators.evaluate(child));
                accumulators.pop();
            }
        }
    });
}

/// Items are look-ups, each a push, a count and a pop on top of a game of so many plies.
#[divan::bench(args = [20, 400, 10_000])]
fn look_up_repetition(bencher: Bencher, plies: usize) {
    let children =
        |at: Position| at.legal_moves().into_iter().map(move |mv| at.try_play(mv).unwrap());
    let mut distinct = positions().into_iter().flat_map(children).flat_map(children);
    let mut history = History::new(&Position::start());
    distinct.by_ref().take(plies).for_each(|position| history.push(&position));
    let probes: Vec<_> = distinct.take(500).collect();
    bencher.counter(probes.len()).bench_local(|| {
        for position in &probes {
            history.push(position);
            black_box(history.times_stood());
            history.pop();
        }
    });
}
