//! Two engines at a board, with the referee between them.

use std::time::Duration;

use super::clock::{Clock, duration};
use super::played::{Played, Thought};
use super::{Launcher, ReplayClocks, Terms};
use crate::board::{Color, Foul, Move};
use crate::record::GameLine;
use crate::rules::{Claim, Game, Outcome, Reason};
use crate::usi::client::{Answer, Client, Failure};
use crate::usi::protocol::{BestMove, Command, GameResult};

/// An engine that is out of time has this long to answer `stop`. If it does, it was only slow.
const GRACE: Duration = Duration::from_secs(5);

/// Plays one game after another. An engine is kept between games, unless it has failed.
pub(super) struct Table<'a> {
    terms: &'a Terms,
    launcher: &'a Launcher<'a>,
    clients: [Option<Client<'a>>; 2],
}

/// A game in progress.
struct Bout {
    game: Game,
    /// Which engine has each colour.
    engines: [usize; 2],
    /// Indexed by engine.
    clocks: [Clock; 2],
    thoughts: Vec<Thought>,
    illegal_move: Option<Move>,
    detail: Option<String>,
}

/// What stops a game before its verdict.
enum Upset {
    Engine(Color, Failure),
    /// The fault is the machine's, so nobody should lose by it.
    System(anyhow::Error),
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
                Err(Upset::Engine(color, failure)) => self.dismiss(&mut bout, color, &failure),
                Err(Upset::System(error)) => return Err(error),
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
        let ready = |client: &mut Client| client.ready(launcher.patience);
        self.clients[engine].take_if(|client| ready(client).is_err());
        let client = match &mut self.clients[engine] {
            Some(client) => client,
            vacant => {
                let client = vacant.insert(launcher.spawn(player).map_err(Upset::System)?);
                launcher.set_up(player, client).and_then(|_| ready(client)).map_err(blame)?;
                client
            }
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

impl Bout {
    fn new(game: Game, engines: [usize; 2], clocks: [Clock; 2]) -> Self {
        Self { game, engines, clocks, thoughts: Vec::new(), illegal_move: None, detail: None }
    }

    /// Has the side to move think. The answer may be too late to count.
    fn ask(&self, client: &mut Client, patience: Duration) -> Result<Answer, Failure> {
        let mover = self.game.position().side_to_move();
        let [clock, other] = [mover, !mover].map(|color| &self.clocks[self.engines[color]]);
        client.go(&GameLine::from(&self.game), &clock.go(mover, other))?;
        let Some(allowance) = clock.allowance() else {
            return client.answer(patience)?.ok_or(Failure::Silent("go", patience));
        };
        if let Some(answer) = client.answer(clock.stop_after().unwrap_or(allowance))? {
            return Ok(answer);
        }
        client.send(&Command::Stop)?;
        let grace = GRACE.min(patience);
        client.answer(allowance + grace)?.ok_or(Failure::Silent("stop", grace))
    }

    fn accept(&mut self, answer: Answer) {
        let mover = self.game.position().side_to_move();
        self.thoughts.push(Thought::new(&answer, mover));
        let clock = &mut self.clocks[self.engines[mover]];
        if let Some(allowance) = clock.allowance().filter(|&limit| answer.elapsed > limit) {
            let [took, had] = [answer.elapsed, allowance].map(|time| time.as_millis());
            let deed = format!("took {took} ms of the {had} ms it had, margin included");
            return self.forfeit(mover, Reason::TimeLoss, deed);
        }
        clock.charge(answer.elapsed);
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

    fn forfeit(&mut self, color: Color, reason: Reason, deed: impl std::fmt::Display) {
        self.game.end(Outcome::Win(!color), reason);
        self.detail = Some(format!("{color} {deed}."));
    }

    fn finish(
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
