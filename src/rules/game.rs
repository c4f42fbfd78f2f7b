//! A game from its start position to its verdict.

use super::history::Count;
use super::{EnteringKing, History, Outcome, Reason, Rules, Verdict};
use crate::board::{Color, Foul, Move, ParseNameError, Piece, Position};

/// What a player may say in place of a move. It reads and displays as in a USI line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
#[strum(parse_err_ty = ParseNameError, parse_err_fn = ParseNameError::new)]
#[non_exhaustive]
pub enum Claim {
    /// The side to move resigns.
    Resign,
    /// The side to move makes an entering-king declaration.
    Win,
    /// Both sides agree to count points.
    Impasse,
}

/// An impasse was agreed under rules that have no agreed count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these rules have no agreed impasse count; jsa and amateur27 do")]
#[non_exhaustive]
pub struct NoAgreedCount;

/// A game, with every move checked against the rules.
///
/// The first ending is the verdict. Players and frontends may still play on, which waives the
/// ending: repetitions are then counted afresh, and a limit or entering-king rule that ended the
/// game no longer applies.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    start: Position,
    position: Position,
    moves: Vec<Move>,
    history: History,
    verdict: Option<Verdict>,
    standing: Option<Verdict>,
    undos: Vec<Undo>,
}

/// The state of a game before a move, a foul or a claim.
#[derive(Clone, Copy, Debug)]
struct Undo {
    /// The legal move, with what it took.
    played: Option<(Move, Option<Piece>)>,
    rules: Rules,
    count: Count,
    verdict: Option<Verdict>,
    standing: Option<Verdict>,
}

impl Game {
    /// A game that begins at `start`, which may itself be an ending.
    pub fn new(start: Position, rules: Rules) -> Self {
        let (position, history) = (start.clone(), History::new(&start));
        let (moves, undos) = (Vec::new(), Vec::new());
        let mut game =
            Self { rules, start, position, moves, history, verdict: None, standing: None, undos };
        game.check_for_ending();
        game
    }

    /// The rules in force: those given, less any that playing on has waived.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Where the game began.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where it stands.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The legal moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The plies at which the current position has occurred, earliest first. The start is ply 0.
    pub fn occurrences(&self) -> Vec<usize> {
        self.history.plies_stood()
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    /// The first ending, which decides the game.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// The ending that stands now. It differs from the verdict only once play has gone on.
    pub fn standing(&self) -> Option<Verdict> {
        self.standing
    }

    /// If the current position has occurred before: the side that loses by perpetual check should
    /// the moves since then be repeated to the end.
    pub fn perpetual_checker(&self) -> Option<Color> {
        self.history.fourfold()?.checking_side(&self.position)
    }

    /// Whether the legal move `mv` loses by perpetual check, at once or after some reply.
    pub(crate) fn risks_perpetual_check(&self, mv: Move) -> bool {
        let loss = (Outcome::Win(!self.position.side_to_move()), Reason::PerpetualCheck);
        let (next, mut history) = (self.position.after(mv), self.history.clone());
        history.push(&next);
        let loses_after =
            |reply| self.rules.rule_ending_after(&next.after(reply), &mut history) == Some(loss);
        next.in_check() && next.legal_moves().into_iter().any(loses_after)
            || self.rules.rule_ending(&next, &history) == Some(loss)
    }

    /// Plays a move, even after an ending. To try one with no penalty, use [`Position::try_play`].
    ///
    /// # Errors
    /// The foul in an illegal move, which loses the game and leaves the board as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), Foul> {
        let next = self.position.try_play(mv).inspect_err(|&foul| {
            self.end(Outcome::Win(!self.position.side_to_move()), Reason::IllegalMove(foul));
        })?;
        self.save(Some((mv, self.position.piece_at(mv.to()))));
        self.play_on();
        self.position = next;
        self.moves.push(mv);
        self.history.push(&self.position);
        self.check_for_ending();
        Ok(())
    }

    /// Rules on a resignation, declaration or agreed count. If an ending stands, it is ignored.
    ///
    /// # Errors
    /// If the players agree on a count that the rules do not have.
    ///
    /// ```
    /// use tachiai::board::Position;
    /// use tachiai::rules::{Claim, Game, Reason, Rules};
    ///
    /// let mut game = Game::new(Position::start(), Rules::default());
    /// game.claim(Claim::Win)?;
    /// assert_eq!(game.verdict().map(|verdict| verdict.reason), Some(Reason::FailedDeclaration));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn claim(&mut self, claim: Claim) -> Result<(), NoAgreedCount> {
        if self.standing.is_some() {
            return Ok(());
        }
        let loss = Outcome::Win(!self.position.side_to_move());
        let (outcome, reason) = match claim {
            Claim::Resign => (loss, Reason::Resignation),
            Claim::Win => match self.rules.declare(&self.position) {
                Some(outcome) => (outcome, Reason::Declaration),
                None => (loss, Reason::FailedDeclaration),
            },
            Claim::Impasse => {
                (self.rules.agreed_outcome(&self.position).ok_or(NoAgreedCount)?, Reason::Impasse)
            }
        };
        self.end(outcome, reason);
        Ok(())
    }

    /// Takes back the last move, foul or claim, with any ending that it brought or waived. A foul
    /// or claim that was ignored does not count. Returns whether there was anything to take back.
    ///
    /// ```
    /// use tachiai::board::Position;
    /// use tachiai::rules::{Claim, Game, Rules};
    ///
    /// let mut game = Game::new(Position::start(), Rules::default());
    /// game.play("7g7f".parse()?)?;
    /// game.claim(Claim::Resign)?;
    /// game.undo();
    /// assert_eq!((game.verdict(), game.moves().len()), (None, 1));
    /// game.undo();
    /// assert_eq!(game.position(), game.start());
    /// assert!(!game.undo());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn undo(&mut self) -> bool {
        let Some(undo) = self.undos.pop() else { return false };
        if let Some((mv, captured)) = undo.played {
            self.position = self.position.before(mv, captured);
            self.moves.pop();
            self.history.pop();
        }
        self.history.set_count(undo.count);
        (self.rules, self.verdict, self.standing) = (undo.rules, undo.verdict, undo.standing);
        true
    }

    /// Ends the game for a cause off the board, such as time. If an ending stands, it is ignored.
    pub(crate) fn end(&mut self, outcome: Outcome, reason: Reason) {
        if self.standing.is_none() {
            self.save(None);
            self.set_ending(outcome, reason);
        }
    }

    /// Waives the ending that stands, unless the side to move cannot move.
    pub fn play_on(&mut self) {
        while let Some(Verdict { reason, .. }) = self.standing {
            match reason {
                Reason::Checkmate | Reason::NoLegalMoves => return,
                Reason::Sennichite | Reason::PerpetualCheck => self.history.restart_count(),
                Reason::MoveLimit => self.rules.move_limit = None,
                Reason::Try => self.rules.entering_king = EnteringKing::None,
                Reason::Impasse => self.rules.automatic_win = false,
                _ => {}
            }
            self.standing = None;
            self.check_for_ending();
        }
    }

    fn check_for_ending(&mut self) {
        if let Some((outcome, reason)) = self.rules.ending(&self.position, &self.history) {
            self.set_ending(outcome, reason);
        }
    }

    fn set_ending(&mut self, outcome: Outcome, reason: Reason) {
        let ply = self.moves.len() + usize::from(matches!(reason, Reason::IllegalMove(_)));
        let standing = *self.standing.get_or_insert(Verdict { outcome, reason, ply });
        self.verdict.get_or_insert(standing);
    }

    fn save(&mut self, played: Option<(Move, Option<Piece>)>) {
        let Self { rules, verdict, standing, .. } = *self;
        self.undos.push(Undo { played, rules, count: self.history.count(), verdict, standing });
    }
}
