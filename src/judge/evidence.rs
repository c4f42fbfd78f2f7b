//! The facts behind a finding. Their fields are the keys of `judge --json`.

use serde::{Serialize, Serializer};

use crate::board::{Color, Move, Position};
use crate::record::japanese;
use crate::rules::{self, Condition, Game, Outcome, Reason, has_entered};

/// Only what bears on the ending is filled in.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Evidence {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) last_move: Option<LastMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) repetition: Option<Repetition>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) declarations: Vec<Declaration>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) count: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) limit: Option<Limit>,
}

/// A player, in JSON as in a result.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side(pub(super) Color);

/// The move that mated, scored the try or was illegal.
#[derive(Clone, Debug, Serialize)]
pub(super) struct LastMove {
    pub(super) usi: String,
    pub(super) japanese: String,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Repetition {
    /// The plies after which the position stood; 0 is the start.
    pub(super) plies: Vec<usize>,
    pub(super) occurrences_left: u32,
    /// The side that has checked on every move.
    pub(super) checker: Option<Side>,
}

/// Where a side stands on each condition of a declaration.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Declaration {
    pub(super) side: Side,
    pub(super) king_entered: bool,
    pub(super) in_check: bool,
    pub(super) before_limit: bool,
    pub(super) pieces: u32,
    pub(super) pieces_needed: u32,
    pub(super) points: u32,
    pub(super) credit: u32,
    pub(super) points_to_win: Option<u32>,
    pub(super) points_to_draw: Option<u32>,
    #[serde(skip)]
    pub(super) checklist: Vec<Condition>,
}

/// The points of all pieces, wherever they stand.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Count {
    pub(super) black: u32,
    pub(super) white: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Limit {
    pub(super) plies: u32,
    /// With those before the start position.
    pub(super) played: u32,
    pub(super) left: u32,
}

impl Evidence {
    /// Why `reason` stands in `game`.
    pub(super) fn of_ending(game: &Game, reason: Reason) -> Self {
        let mut evidence = Self::default();
        match reason {
            Reason::Checkmate | Reason::NoLegalMoves | Reason::Try => {
                evidence.last_move = LastMove::played(game);
            }
            Reason::Sennichite | Reason::PerpetualCheck => {
                evidence.repetition = Some(Repetition::of(game));
            }
            Reason::Declaration | Reason::FailedDeclaration => {
                evidence.declarations = vec![Declaration::of(game, game.position().side_to_move())];
            }
            // An automatic win counts as a declaration does.
            Reason::Impasse if game.rules().automatic_win => {
                evidence.declarations = Color::ALL.map(|color| Declaration::of(game, color)).into();
            }
            Reason::Impasse => evidence.count = Some(Count::of(game)),
            Reason::MoveLimit => evidence.limit = Limit::of(game),
            _ => {}
        }
        evidence
    }

    pub(super) fn of_foul(game: &Game, mv: Move) -> Self {
        let last_move = Some(LastMove::new(game.position(), mv, game.moves()));
        Self { last_move, ..Self::default() }
    }

    /// The endings that `game` is near.
    pub(super) fn of_unfinished(game: &Game) -> Self {
        let entered =
            || Color::ALL.into_iter().filter(|&color| has_entered(game.position(), color));
        let declarations = entered().map(|color| Declaration::of(game, color));
        let may_count = game.rules().agreed_count.is_some() && entered().next().is_some();
        Self {
            last_move: None,
            repetition: (game.history().times_stood() > 1).then(|| Repetition::of(game)),
            declarations: declarations.filter(|found| found.points_to_win.is_some()).collect(),
            count: may_count.then(|| Count::of(game)),
            limit: Limit::of(game),
        }
    }
}

impl Serialize for Side {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(Outcome::Win(self.0).name())
    }
}

impl LastMove {
    fn new(position: &Position, mv: Move, earlier: &[Move]) -> Self {
        Self {
            usi: mv.to_string(),
            japanese: japanese::name(position, mv, earlier.last().copied()),
        }
    }

    fn played(game: &Game) -> Option<Self> {
        let (&last, earlier) = game.moves().split_last()?;
        let mut position = game.start().clone();
        earlier.iter().for_each(|&mv| position.play(mv));
        Some(Self::new(&position, last, earlier))
    }
}

impl Repetition {
    fn of(game: &Game) -> Self {
        Self {
            plies: game.occurrences(),
            occurrences_left: game.history().occurrences_left(),
            checker: game.perpetual_checker().map(Side),
        }
    }
}

impl Declaration {
    fn of(game: &Game, color: Color) -> Self {
        let found = game.rules().declaration(game.position(), color);
        Self {
            side: Side(color),
            king_entered: found.king_entered,
            in_check: found.in_check,
            before_limit: found.before_limit,
            pieces: found.pieces,
            pieces_needed: rules::Declaration::PIECES_NEEDED,
            points: found.points,
            credit: found.credit,
            points_to_win: found.points_to_win,
            points_to_draw: found.points_to_draw,
            checklist: found.checklist().collect(),
        }
    }
}

impl Count {
    fn of(game: &Game) -> Self {
        let [black, white] =
            Color::ALL.map(|color| game.rules().total_points(game.position(), color));
        Self { black, white }
    }
}

impl Limit {
    fn of(game: &Game) -> Option<Self> {
        let (rules, position) = (game.rules(), game.position());
        Some(Self {
            plies: rules.move_limit?,
            played: position.plies(),
            left: rules.plies_left(position)?,
        })
    }
}
