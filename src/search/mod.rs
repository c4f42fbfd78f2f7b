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

mod clock;
mod correction;
mod crew;
mod deepening;
mod entering;
mod exchange;
mod node;
mod ordering;
mod report;
mod request;
mod root;
mod score;
mod searcher;
mod stack;
mod style;
mod table;
mod worker;

#[cfg(test)]
mod tests;

pub use crate::system::resources::ResourceError;
pub use clock::Clock;
pub(crate) use crew::Crew;
pub(crate) use exchange::{gains_at_least, material};
pub use report::{Choice, Line, Report};
pub use request::{Control, Request};
pub(crate) use score::Score;
pub use score::{Bound, ScoreValue};
pub use searcher::Searcher;
pub(crate) use style::{FULL_STRENGTH, Style};

/// No line is followed farther than this.
const MAX_PLY: usize = 127;
/// The last iteration.
const MAX_DEPTH: i32 = 100;
