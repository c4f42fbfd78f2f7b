//! Two engines at a board, with the referee between them.

use std::sync::atomic::Ordering::Relaxed;

use super::bout::Bout;
use super::clock::{Clock, duration};
use super::played::Played;
use super::{Launcher, ReplayClocks, Terms};
use crate::board::{Color, Foul};
use crate::rules::{Game, Outcome, Reason};
use crate::usi::client::{Client, Failure};
use crate::usi::protocol::{Command, GameResult};

/// Plays one game after another. An engine is kept between games, unless it has failed.
pub(super) struct Table<'a> {
    terms: &'a Terms,
    launcher: &'a Launcher<'a>,
    clients: [Option<Client<'a>>; 2],
}

/// What stops a game before its verdict.
enum Upset {
    Engine(Color, Failure),
    /// An engine cannot be started afresh. It would lose every game left, so the match stops.
    Launch(anyhow::Error),
}

impl<'a> Table<'a> {
    pub(super) fn new(terms: &'a Terms, launcher: &'a Launcher) -> Self {
        Self { terms, launcher, clients: [None, None] }
    }

    /// Plays game `number` with any replays. `None` means that the match was broken off.
    pub(super) fn play(&mut self, number: u32, opening: &Game) -> anyhow::Result<Option<Played>> {
        let Terms { engines, margin_ms, replays, .. } = self.terms;
        let fresh = engines.each_ref().map(|it| Clock::new(it.limits, duration(*margin_ms)));
        let (mut clocks, mut replayed) = (fresh, Vec::new());
        loop {
            let black = (number as usize - 1 + replayed.len()) % 2;
            let mut bout = Bout::new(opening.clone(), [black, 1 - black], clocks);
            let started = jiff::ZonedDateTime::now().strftime("%Y/%m/%d %H:%M:%S").to_string();
            match self.contest(&mut bout) {
                Ok(()) => {}
                Err(Upset::Engine(_, Failure::Cancelled)) => return Ok(None),
                Err(Upset::Launch(_)) if self.launcher.cancel.load(Relaxed) => return Ok(None),
                Err(Upset::Engine(color, failure)) => self.dismiss(&mut bout, color, &failure),
                Err(Upset::Launch(error)) => return Err(error),
            }
            clocks = bout.clocks;
            match replays.clocks {
                ReplayClocks::Fresh => clocks = fresh,
                ReplayClocks::Kept => Clock::top_up(&mut clocks, duration(replays.minimum_ms)),
            }
            let played = bout.finish(number, self.terms.names(), opening.moves().len(), started);
            self.announce(&played);
            if played.result != Outcome::Draw || replayed.len() == replays.limit as usize {
                return Ok(Some(Played { replayed, ..played }));
            }
            replayed.push(played);
        }
    }

    fn contest(&mut self, bout: &mut Bout) -> Result<(), Upset> {
        Color::ALL.into_iter().try_for_each(|color| self.seat(bout.engines[color], color))?;
        let [Some(first), Some(second)] = &mut self.clients else {
            unreachable!("both engines are seated");
        };
        let clients = [first, second];
        while bout.game.verdict().is_none() {
            let mover = bout.game.position().side_to_move();
            let answer = bout.ask(clients[bout.engines[mover]], self.launcher.patience);
            let answer = answer.map_err(|failure| Upset::Engine(mover, failure))?;
            let idle = clients[bout.engines[!mover]].check_idle();
            idle.map_err(|failure| Upset::Engine(!mover, failure))?;
            bout.accept(answer);
            let ply = bout.game.moves().len();
            if let Some(outcome) = self.terms.adjudication.outcome(&bout.thoughts, ply) {
                bout.game.end(outcome, Reason::Adjudication);
            }
        }
        Ok(())
    }

    /// Starts the engine if it is not running, and has it forget the last game.
    fn seat(&mut self, engine: usize, color: Color) -> Result<(), Upset> {
        let (launcher, player) = (self.launcher, &self.terms.engines[engine]);
        let blame = |failure| Upset::Engine(color, failure);
        // One that fell over between games has spoilt none.
        let ready = |client: &mut Client| client.ready(launcher.patience).map(drop);
        self.clients[engine].take_if(|client| ready(client).is_err());
        let client = match &mut self.clients[engine] {
            Some(client) => client,
            vacant => vacant.insert(launcher.launch(player).map_err(Upset::Launch)?.0),
        };
        // Waiting once more keeps the clearing of its tables off the clock.
        client.send(&Command::NewGame).and_then(|()| ready(client)).map_err(blame)
    }

    /// Ends the game against an engine that has failed, and ends the engine too.
    fn dismiss(&mut self, bout: &mut Bout, color: Color, failure: &Failure) {
        self.clients[bout.engines[color]] = None;
        let reason = match failure {
            Failure::OutOfTurn => Reason::IllegalMove(Foul::OutOfTurn),
            _ => Reason::EngineFailure,
        };
        bout.forfeit(color, reason, failure);
    }

    fn announce(&mut self, played: &Played) {
        for color in Color::ALL {
            let over = Command::GameOver(Some(match played.result {
                Outcome::Win(winner) if winner == color => GameResult::Win,
                Outcome::Win(_) => GameResult::Lose,
                Outcome::Draw | Outcome::Ongoing => GameResult::Draw,
            }));
            self.clients[played.engine(color)].take_if(|client| client.send(&over).is_err());
        }
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.clients.iter_mut().filter_map(Option::take).for_each(Client::quit);
    }
}
