//! A thread's pair of engine processes, and the games that they play.

use std::sync::atomic::Ordering::Relaxed;

use super::clock::Clock;
use super::finished_game::FinishedGame;
use super::limits::duration;
use super::live_game::LiveGame;
use super::{GameConfig, Launcher, ReplayClocks};
use crate::board::{Color, Foul};
use crate::rules::{Game, Outcome, Reason};
use crate::usi::client::{Client, EngineError};
use crate::usi::protocol::{Command, GameResult};

/// Plays one game after another. An engine is kept between games, unless it has failed.
pub(super) struct Worker<'a> {
    config: &'a GameConfig,
    launcher: &'a Launcher<'a>,
    clients: [Option<Client<'a>>; 2],
}

/// What stops a game before its verdict.
enum Abort {
    Engine(Color, EngineError),
    /// An engine cannot be started afresh. It would lose every game left, so the match stops.
    Launch(anyhow::Error),
}

impl<'a> Worker<'a> {
    pub(super) fn new(config: &'a GameConfig, launcher: &'a Launcher) -> Self {
        Self { config, launcher, clients: [None, None] }
    }

    /// Plays game `number` with any replays. `None` means that the match was interrupted.
    pub(super) fn play(
        &mut self,
        number: u32,
        opening: &Game,
    ) -> anyhow::Result<Option<FinishedGame>> {
        let GameConfig { engines, margin_ms, replays, .. } = self.config;
        let fresh = engines.each_ref().map(|it| Clock::new(it.limits, duration(*margin_ms)));
        let (mut clocks, mut replayed) = (fresh, Vec::new());
        loop {
            let black = (number as usize - 1 + replayed.len()) % 2;
            let mut live = LiveGame::new(opening.clone(), [black, 1 - black], clocks);
            let started = jiff::ZonedDateTime::now().strftime("%Y/%m/%d %H:%M:%S").to_string();
            match self.play_to_end(&mut live) {
                Ok(()) => {}
                Err(Abort::Engine(_, EngineError::Cancelled)) => return Ok(None),
                Err(Abort::Launch(_)) if self.launcher.cancel.load(Relaxed) => return Ok(None),
                Err(Abort::Engine(color, error)) => self.forfeit(&mut live, color, &error),
                Err(Abort::Launch(error)) => return Err(error),
            }
            clocks = live.clocks;
            match replays.clocks {
                ReplayClocks::Fresh => clocks = fresh,
                ReplayClocks::Kept => Clock::top_up(&mut clocks, duration(replays.minimum_ms)),
            }
            let finished = live.finish(number, self.config.names(), opening.moves().len(), started);
            self.send_game_over(&finished);
            if finished.result != Outcome::Draw || replayed.len() == replays.limit as usize {
                return Ok(Some(FinishedGame { replayed, ..finished }));
            }
            replayed.push(finished);
        }
    }

    fn play_to_end(&mut self, live: &mut LiveGame) -> Result<(), Abort> {
        Color::ALL.into_iter().try_for_each(|color| self.prepare(live.engines[color], color))?;
        let [Some(first), Some(second)] = &mut self.clients else {
            unreachable!("both engines have been started");
        };
        let clients = [first, second];
        while live.game.verdict().is_none() {
            let mover = live.game.position().side_to_move();
            let answer = live.ask(clients[live.engines[mover]], self.launcher.timeout);
            let answer = answer.map_err(|error| Abort::Engine(mover, error))?;
            let idle = clients[live.engines[!mover]].check_idle();
            idle.map_err(|error| Abort::Engine(!mover, error))?;
            live.accept(answer);
            let ply = live.game.moves().len();
            if let Some(outcome) = self.config.adjudication.outcome(&live.infos, ply) {
                live.game.end(outcome, Reason::Adjudication);
            }
        }
        Ok(())
    }

    /// Starts the engine if it is not running, and sends `usinewgame`.
    fn prepare(&mut self, engine: usize, color: Color) -> Result<(), Abort> {
        let (launcher, config) = (self.launcher, &self.config.engines[engine]);
        let blame = |error| Abort::Engine(color, error);
        // An engine that died between games is restarted, and loses none.
        let ready = |client: &mut Client| client.ready(launcher.timeout).map(drop);
        self.clients[engine].take_if(|client| ready(client).is_err());
        let client = match &mut self.clients[engine] {
            Some(client) => client,
            vacant => vacant.insert(launcher.launch(config).map_err(Abort::Launch)?.0),
        };
        // Waiting once more keeps the clearing of its tables off the clock.
        client.send(&Command::NewGame).and_then(|()| ready(client)).map_err(blame)
    }

    /// Ends the game against an engine that has failed, and kills the engine.
    fn forfeit(&mut self, live: &mut LiveGame, color: Color, error: &EngineError) {
        self.clients[live.engines[color]] = None;
        let reason = match error {
            EngineError::OutOfTurn => Reason::IllegalMove(Foul::OutOfTurn),
            _ => Reason::EngineFailure,
        };
        live.forfeit(color, reason, error);
    }

    fn send_game_over(&mut self, finished: &FinishedGame) {
        for color in Color::ALL {
            let over = Command::GameOver(Some(match finished.result {
                Outcome::Win(winner) if winner == color => GameResult::Win,
                Outcome::Win(_) => GameResult::Lose,
                Outcome::Draw | Outcome::Ongoing => GameResult::Draw,
            }));
            self.clients[finished.engine(color)].take_if(|client| client.send(&over).is_err());
        }
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.clients.iter_mut().filter_map(Option::take).for_each(Client::quit);
    }
}
