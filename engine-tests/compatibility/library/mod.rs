//! Every documented item of the library in release 0.1, which is checked by compiling it.
//!
//! A list that ends in `..` may grow. One that does not could be matched or built in full.

#![expect(dead_code, reason = "compiling is the test")]

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::num::NonZeroU16;
use std::ops::{Index, IndexMut, Not};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use strum::{VariantArray, VariantNames};
use tachiai::board::{
    Color, Foul, Hand, Handicap, Kind, Move, Origin, ParseMoveError, ParseNameError, Piece,
    Position, Setup, SetupError, SfenError, Square,
};
use tachiai::nnue::{Evaluator, Kernel, Network, NetworkError, UnknownKernel};
use tachiai::rules::{
    AgreedCount, Claim, Declaration, EnteringKing, Game, NoAgreedCount, Outcome, Preset, Reason,
    Rules, Tie, Verdict,
};
use tachiai::search::{
    Bound, Choice, Clock, Control, Line, Report, Request, ResourceError, ScoreValue, Searcher,
};

#[macro_use]
mod macros;

#[rustfmt::skip]
mod board;
#[rustfmt::skip]
mod nnue;
#[rustfmt::skip]
mod rules;
#[rustfmt::skip]
mod search;

/// The traits that the compiler implements, and that a new private field can take away.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

#[test]
fn constants_keep_their_values() {
    assert_eq!((Square::COUNT, Kind::COUNT, Setup::MAX_PLIES), (81, 14, 999_999_999));
    assert_eq!((Declaration::PIECES_NEEDED, Evaluator::DEFAULT_SCALE.get()), (10, 16));
    assert_eq!(Color::ALL, [Color::Black, Color::White]);
    assert!(Kind::ALL.iter().map(|&kind| kind as usize).eq(0..14));
    assert_eq!(
        Kind::IN_HAND.map(|kind| Piece::new(Color::Black, kind).to_string()).concat(),
        "RBGSNLP"
    );
}
