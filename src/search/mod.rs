//! Alpha-beta search, with the referee's rules acting inside the tree. It prints nothing.
//!
//! ```
//! use tachiai::nnue::{Evaluator, Network};
//! use tachiai::rules::{Game, Rules};
//! use tachiai::search::{Choice, Control, Request, ScoreValue, Searcher};
//!
//! let game = Game::new("4k4/9/4P4/9/9/9/9/9/4K4 b G".parse()?, Rules::default());
//! let mut searcher = Searcher::new(Evaluator::new(Network::built_in()), 1, 16)?;
//! let report = searcher.search(&game, &Request::to_depth(3), &Control::default(), &mut |_| {});
//! assert_eq!(report.choice(), Choice::Move("G*5b".parse()?));
//! assert_eq!(report.lines[0].value(), ScoreValue::MateIn(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod correction;
mod entering_king;
mod iterative_deepening;
mod mate_attempt;
mod mate_probe;
mod node;
mod odds;
mod ordering;
mod params;
pub(crate) mod policy;
mod promotion;
mod report;
mod request;
mod role;
mod root_moves;
mod scale;
mod score;
mod searcher;
mod see;
mod stack;
#[cfg(feature = "tune")]
pub(crate) mod survey;
mod threads;
mod time;
mod timer;
mod tt;
mod tunable;
pub(crate) mod volatility;
mod worker;

#[cfg(test)]
mod tests;

pub use crate::rules::ScoreValue;
pub use crate::system::resources::ResourceError;
pub(crate) use report::nodes_per_second;
pub use report::{Choice, Line, Report};
pub use request::{Control, Request};
pub use score::Bound;
pub(crate) use score::Score;
pub use searcher::Searcher;
#[cfg(feature = "cli")]
pub(crate) use see::piece_value;
pub(crate) use see::see_ge;
pub use time::Clock;
pub use timer::{SystemTimer, Timer};
#[cfg(feature = "tune")]
pub(crate) use {params::TUNABLES, tunable::Tunable};

/// No line is followed farther than this, which keeps the search within a megabyte of stack.
const MAX_PLY: usize = 200;
/// The last iteration.
const MAX_DEPTH: i32 = 100;

/// Sixteen times the base-2 logarithm, near enough, and the same on every machine.
#[inline(always)]
fn log2(n: u32) -> i32 {
    let whole = (n | 1).ilog2();
    (16 * whole + ((n << 4) >> whole) % 16) as i32
}
