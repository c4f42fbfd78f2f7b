//! A game replayed into the steps that the viewer shows. `script/data.js` has the same types.

use std::ops::ControlFlow;

use serde::Serialize;

use super::ShownGame;
use super::count::Count;
use super::numbers::duration;
use super::remarks::RemarkView;
use crate::board::{Color, Foul, Position};
use crate::i18n::{Locale, PageLabels, Remark, percent};
use crate::record::{Cause, Evaluation, Turn, japanese, score};
use crate::review::{Grade, Review};
use crate::rules::{Game, Reason};

/// How many of a game's moves are shown at most.
pub(super) const MAX_PLIES: usize = 2000;

/// How many moves of an engine's expected line are shown at most.
const LINE_PLIES: usize = 6;

/// One row of the move list, with the board that goes with it: the start, a move or the ending.
#[derive(Default, Serialize)]
pub(super) struct Frame {
    name: String,
    sfen: String,
    /// The move that led here; the ending has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<Played>,
    /// The square of a king in check.
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evaluation: Option<Eval>,
    /// Every ply at which a repeated position occurs, later ones too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    occurrences: Vec<usize>,
    /// What the referee and the review have to say.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<RemarkView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<Reviewed>,
}

/// What a review says of a position, and of the move that led to it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reviewed {
    /// Black's.
    win_rate: f64,
    percent: String,
    grade: Option<Grade>,
    label: Option<&'static str>,
}

#[derive(Serialize)]
struct Played {
    /// 0 for Black, 1 for White.
    side: u8,
    usi: String,
    /// An illegal move leaves the board as it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    foul: Option<String>,
}

/// An [`Evaluation`] in words.
#[derive(Serialize)]
struct Eval {
    score: i32,
    text: String,
    search: String,
    line: String,
}

impl Frame {
    fn new(name: String, position: &Position) -> Self {
        let king = position.king(position.side_to_move()).filter(|_| position.in_check());
        let check = king.map(|square| square.to_string());
        Self { name, sfen: position.to_string(), check, ..Self::default() }
    }

    /// The frame of `turn`, which led to `position`.
    pub(super) fn of_move(
        name: String,
        position: &Position,
        turn: &Turn,
        foul: Option<String>,
    ) -> Self {
        let played =
            Played { side: u8::from(turn.mover == Color::White), usi: turn.mv.to_string(), foul };
        Self { played: Some(played), ..Self::new(name, position) }
    }

    pub(super) fn foul(&self) -> Option<&str> {
        self.played.as_ref()?.foul.as_deref()
    }
}

/// The frames of `shown`: the start, then frame `n` for ply `n`, then the ending if it has one.
pub(super) fn replay(shown: &ShownGame, locale: Locale) -> Vec<Frame> {
    let record = &shown.record;
    let start = Frame::new(PageLabels::new(locale.language).start.to_owned(), &record.start);
    let frames = vec![Frame { comments: record.comments.clone(), ..start }];
    let game = Game::new(record.start.clone(), shown.rules);
    let mut replay = Replay { game, review: shown.review.as_ref(), locale, frames };
    replay.add_review();
    let is_over = record.turns.iter().take(MAX_PLIES).any(|turn| replay.play(turn).is_break());
    let left = record.turns.len() + 1 - replay.frames.len();
    if left > 0 {
        replay.remark(locale.language.moves_left_out(left));
    }
    if left == 0 || is_over {
        replay.close(shown);
    }
    replay.frames
}

struct Replay<'a> {
    game: Game,
    review: Option<&'a Review>,
    locale: Locale,
    frames: Vec<Frame>,
}

impl Replay<'_> {
    /// Adds the frame of `turn`. Nothing can follow a mate or an illegal move.
    fn play(&mut self, turn: &Turn) -> ControlFlow<()> {
        self.note_playing_on();
        self.game.play_on();
        if self.game.standing().is_some() {
            return ControlFlow::Break(());
        }
        let (position, previous) = (self.game.position(), self.game.moves().last().copied());
        let (name, legality) = if turn.mover == position.side_to_move() {
            (japanese::name(position, turn.mv, previous), self.game.play(turn.mv))
        } else {
            (format!("{}{}", japanese::mark(turn.mover), turn.mv), Err(Foul::OutOfTurn))
        };
        let foul = legality.err().map(|foul| self.locale.language.foul(foul));
        self.frames.push(Frame {
            time: turn.time.map(duration),
            evaluation: turn.evaluation.as_ref().map(|evaluation| self.eval(evaluation)),
            comments: turn.comments.clone(),
            ..Frame::of_move(name, self.game.position(), turn, foul)
        });
        if legality.is_err() {
            return ControlFlow::Break(());
        }
        self.link_occurrences();
        self.add_review();
        ControlFlow::Continue(())
    }

    fn link_occurrences(&mut self) {
        let plies = self.game.occurrences();
        for &ply in plies.iter().filter(|_| plies.len() > 1) {
            // A fourth occurrence that was played on from also begins a new count; it keeps the old.
            let known = &mut self.frames[ply].occurrences;
            if plies.starts_with(known) {
                known.clone_from(&plies);
            }
        }
    }

    fn eval(&self, evaluation: &Evaluation) -> Eval {
        let language = self.locale.language;
        let search = language.depth_and_nodes(evaluation);
        let moves = &evaluation.pv[..evaluation.pv.len().min(LINE_PLIES)];
        let line = japanese::line(self.game.position(), moves, self.game.moves().last().copied());
        Eval {
            score: score::to_number(evaluation.score),
            text: language.score(evaluation.score),
            search,
            line,
        }
    }

    /// Puts what the review says of the current position in place of the player's own evaluation.
    fn add_review(&mut self) {
        let (ply, language) = (self.frames.len() - 1, self.locale.language);
        let Some(review) = self.review.filter(|review| ply < review.len()) else { return };
        let evaluation = self.eval(&review.evaluation(ply));
        let frame = self.last_frame();
        frame.evaluation = Some(evaluation);
        let mut remarks = review.remarks(ply, language);
        if ply == 0 {
            remarks.splice(..0, review.story(language));
        }
        frame.remarks.extend(remarks.into_iter().map(RemarkView::from));
        frame.review = Some(Reviewed {
            win_rate: review.win_rate(Color::Black, ply),
            percent: percent(review.win_rate(Color::Black, ply)),
            grade: review.grade(ply),
            label: review.label(ply, language),
        });
    }

    fn note_playing_on(&mut self) {
        let Some(verdict) = self.game.standing() else { return };
        self.last_frame().count = self.count(verdict.reason);
        self.remark(self.locale.plays_on(verdict.outcome, verdict.reason));
    }

    fn remark(&mut self, text: String) {
        self.last_frame().remarks.push(Remark::from(text).into());
    }

    fn last_frame(&mut self) -> &mut Frame {
        self.frames.last_mut().expect("the start is there")
    }

    /// Adds the ending's frame.
    fn close(&mut self, shown: &ShownGame) {
        let (language, ending) = (self.locale.language, shown.record.ending.as_ref());
        let claimed = ending.and_then(|ending| match ending.cause {
            Cause::Stated(reason) => Some(reason),
            _ => None,
        });
        let standing = self.game.standing();
        // The game's result may date from an earlier ply, and then does not describe this one.
        let played_on = self.game.verdict() != standing;
        let reason = match shown.reason.filter(|_| !played_on) {
            None => standing.map(|verdict| verdict.reason).or(claimed),
            ruled => ruled,
        };
        let labels = PageLabels::new(language);
        let name = match (reason, ending.map(|ending| ending.cause)) {
            (Some(reason), _) => language.reason(reason),
            (None, Some(Cause::Foul)) => labels.foul.to_owned(),
            (None, Some(Cause::Disconnection)) => labels.disconnection.to_owned(),
            (None, Some(_)) => labels.end.to_owned(),
            (None, None) => return,
        };
        self.frames.push(Frame {
            time: ending.and_then(|ending| ending.time).map(duration),
            comments: ending.map(|ending| ending.comments.clone()).unwrap_or_default(),
            count: reason.into_iter().chain(claimed).find_map(|reason| self.count(reason)),
            ..Frame::new(name, self.game.position())
        });
    }

    fn count(&self, reason: Reason) -> Option<Count> {
        let is_automatic = self.game.standing().is_some_and(|verdict| verdict.reason == reason);
        let count = match reason {
            Reason::Declaration | Reason::FailedDeclaration => Count::declared,
            Reason::Impasse if is_automatic => Count::automatic,
            Reason::Impasse => Count::agreed,
            _ => return None,
        };
        Some(count(self.game.position(), self.game.rules(), self.locale))
    }
}
