//! One game between two engines: asking for each move, and ruling on the answer.

use std::time::Duration;

use super::clock::Clock;
use super::played::{Played, Thought};
use crate::board::{Color, Foul, Move};
use crate::record::GameLine;
use crate::rules::{Claim, Game, Outcome, Reason};
use crate::usi::client::{Answer, Client, Failure};
use crate::usi::protocol::{BestMove, Command};

/// An engine that is out of time has this long to answer `stop`. If it does, it was only slow.
const GRACE: Duration = Duration::from_secs(5);
const MOST_DOUBLINGS: u32 = 4;

/// An answer that has not been ruled on, and may be too late to count.
pub(super) struct Attempt {
    answer: Answer,
    /// The part of its time that was granted free.
    free: Duration,
}

/// A game in progress.
pub(super) struct Bout {
    pub(super) game: Game,
    /// Which engine has each colour.
    pub(super) engines: [usize; 2],
    /// Indexed by engine.
    pub(super) clocks: [Clock; 2],
    pub(super) thoughts: Vec<Thought>,
    illegal_move: Option<Move>,
    detail: Option<String>,
}

impl Bout {
    pub(super) fn new(game: Game, engines: [usize; 2], clocks: [Clock; 2]) -> Self {
        Self { game, engines, clocks, thoughts: Vec::new(), illegal_move: None, detail: None }
    }

    /// Has the side to move think.
    ///
    /// GPSShogi resigns if it is stopped before it has a move, however well it stands. So an engine
    /// that is stopped from outside and resigns is asked again, with twice the time.
    pub(super) fn ask(&self, client: &mut Client, patience: Duration) -> Result<Attempt, Failure> {
        let mut answer = self.ask_once(client, patience, Duration::ZERO)?;
        let clock = &self.clocks[self.engines[self.game.position().side_to_move()]];
        let mut free = Duration::ZERO;
        let Some(usual) = clock.stop_after() else { return Ok(Attempt { answer, free }) };
        for doublings in 1..=MOST_DOUBLINGS {
            if answer.best != BestMove::Resign {
                break;
            }
            let (spent, extra) = (answer.elapsed, usual * ((1 << doublings) - 1));
            answer = self.ask_once(client, patience, extra)?;
            (answer.elapsed, free) = (spent + answer.elapsed, spent + extra);
        }
        Ok(Attempt { answer, free })
    }

    fn ask_once(
        &self,
        client: &mut Client,
        patience: Duration,
        extra: Duration,
    ) -> Result<Answer, Failure> {
        let mover = self.game.position().side_to_move();
        let [clock, other] = [mover, !mover].map(|color| &self.clocks[self.engines[color]]);
        client.go(&GameLine::from(&self.game), &clock.go(mover, other))?;
        let Some(allowance) = clock.allowance() else {
            return client.answer(patience)?.ok_or(Failure::Silent("go", patience));
        };
        if let Some(answer) = client.answer(clock.stop_after().unwrap_or(allowance) + extra)? {
            return Ok(answer);
        }
        client.send(&Command::Stop)?;
        let grace = GRACE.min(patience);
        client.answer(allowance + extra + grace)?.ok_or(Failure::Silent("stop", grace))
    }

    pub(super) fn accept(&mut self, Attempt { answer, free }: Attempt) {
        let mover = self.game.position().side_to_move();
        self.thoughts.push(Thought::new(&answer, mover));
        let (clock, charged) =
            (&mut self.clocks[self.engines[mover]], answer.elapsed.saturating_sub(free));
        if let Some(allowance) = clock.allowance().filter(|&limit| charged > limit) {
            let (took, had) = (charged.as_micros().div_ceil(1000), allowance.as_millis());
            let deed = format!("took {took} ms of the {had} ms it had, margin included");
            return self.forfeit(mover, Reason::TimeLoss, deed);
        }
        clock.charge(charged);
        let claim = match answer.best {
            BestMove::Move { mv, .. } => {
                self.illegal_move = self.game.play(mv).is_err().then_some(mv);
                return;
            }
            BestMove::Unreadable(word) => {
                let deed = format!("answered '{word:.40}', which is not a move");
                return self.forfeit(mover, Reason::IllegalMove(Foul::ImpossibleMove), deed);
            }
            BestMove::Resign => Claim::Resign,
            BestMove::Win => Claim::Win,
        };
        self.game.claim(claim).expect("only an agreed count can be refused");
    }

    pub(super) fn forfeit(&mut self, color: Color, reason: Reason, deed: impl std::fmt::Display) {
        self.game.end(Outcome::Win(!color), reason);
        self.detail = Some(format!("{color} {deed}."));
    }

    pub(super) fn finish(
        self,
        number: u32,
        names: [&str; 2],
        opening_plies: usize,
        started: String,
    ) -> Played {
        let verdict = self.game.verdict().expect("the game is over");
        let mut game = GameLine::from(&self.game);
        game.moves.extend(self.illegal_move);
        let [black, white] = self.engines.map(|engine| names[engine].to_owned());
        Played {
            number,
            black,
            white,
            first_is_black: self.engines[Color::Black] == 0,
            result: verdict.outcome,
            reason: verdict.reason,
            ply: game.moves.len(),
            detail: self.detail,
            game,
            opening_plies,
            started,
            thoughts: self.thoughts,
            replayed: Vec::new(),
        }
    }
}
