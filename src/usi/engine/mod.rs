//! The engine's end of USI.
//!
//! One thread reads commands and owns all state. Each `go` lends the searcher to a second thread,
//! which writes that `go`'s one answer. Whatever needs the searcher back stops that thread first,
//! so nothing ever waits on a search that is still running.

mod book;
mod commentary;
mod input;
mod limits;
mod mating;
mod options;
mod output;
mod playing;
mod progress;
mod resources;
mod setting;
mod shelf;
mod thinking;

use std::fmt::Display;
use std::io::{self, BufRead};

use self::input::{Input, Line, MAX_LINE_MIB};
use self::mating::MateTask;
use self::options::Options;
use self::output::{note, say};
use self::playing::Task;
use self::resources::Resources;
use self::shelf::Shelf;
use self::thinking::{Thinking, Work};
use super::protocol::{BestMove, Checkmate, Command, Go, MessageError, Reply};
use crate::board::Position;
use crate::record::GameLine;
use crate::rules::Game;

/// Answers the commands in `input` on standard output, until `quit` or the end of input.
pub(crate) fn run(input: impl BufRead) -> io::Result<()> {
    let mut engine = Engine::new();
    let conversation = engine.converse(Input::new(input));
    conversation.and(engine.stop())
}

struct Engine {
    options: Options,
    /// `None` after a bad `position`, so that the old board is never played from.
    position: Option<GameLine>,
    resources: Resources,
    shelf: Shelf,
    thinking: Option<Thinking>,
}

impl Engine {
    fn new() -> Self {
        let start = GameLine { start: Position::start(), moves: Vec::new(), end: None };
        let (options, resources, shelf) = Default::default();
        Self { options, position: Some(start), resources, shelf, thinking: None }
    }

    fn converse(&mut self, mut input: Input<impl BufRead>) -> io::Result<()> {
        while let Some(Line { text, is_cut }) = input.next_line()? {
            match text.parse() {
                command if is_cut => self.refuse_long_line(command.ok())?,
                Ok(Command::Quit) => break,
                Ok(command) => self.obey(command)?,
                Err(MessageError::Empty) => {}
                Err(error) => note(error)?,
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Usi => say(identity()),
            Command::SetOption { name, value } => self.options.set(&name, &value).or_else(note),
            Command::IsReady => self.get_ready(),
            Command::NewGame => self.stop().map(|()| self.resources.new_game()),
            Command::Position(text) => self.set_position(&text),
            Command::Go(go) => self.go(go),
            Command::PonderHit(fields) => {
                self.thinking.as_mut().map_or(Ok(()), |thinking| thinking.ponder_hit(&fields))
            }
            Command::GameOver(_) => {
                self.thinking.iter().for_each(Thinking::end_game);
                self.stop()
            }
            Command::Stop | Command::Quit => self.stop(),
            Command::Diagram => self.draw(),
            Command::Eval => self.evaluate(),
        }
    }

    fn refuse_long_line(&mut self, beginning: Option<Command>) -> io::Result<()> {
        note(format_args!("the line is longer than the limit of {MAX_LINE_MIB} MiB"))?;
        match beginning {
            Some(Command::Position(_)) => self.position = None,
            Some(Command::Go(Go { mate: Some(_), .. })) => self.stop().and_then(|()| give_up())?,
            Some(Command::Go(_)) => self.stop().and_then(|()| resign())?,
            _ => {}
        }
        Ok(())
    }

    fn get_ready(&mut self) -> io::Result<()> {
        if self.thinking.as_ref().is_none_or(Thinking::has_answered) {
            self.stop()?;
            output::keep_alive(|| self.resources.prepare(&self.options))?;
            self.shelf.forget_failure();
            output::keep_alive(|| self.shelf.open(&self.options.book))?;
        }
        say([Reply::ReadyOk])
    }

    fn set_position(&mut self, text: &str) -> io::Result<()> {
        let read = || -> anyhow::Result<_> {
            let line: GameLine = text.parse()?;
            line.replay(self.options.rules())?;
            Ok(line)
        };
        let (position, outcome) = match read() {
            Ok(line) => (Some(line), Ok(())),
            Err(error) => (None, note(format_args!("bad position: {error}"))),
        };
        self.position = position;
        outcome
    }

    /// The position under the rules in force now, which may have been set after it.
    fn game(&self) -> Option<Game> {
        self.position.as_ref()?.replay(self.options.rules()).ok()
    }

    fn go(&mut self, go: Go) -> io::Result<()> {
        self.stop()?;
        let work = match go.mate {
            Some(_) => self.prepare_to_solve(&go)?,
            None => Some(self.prepare_to_play(&go)?),
        };
        let Some(work) = work else { return give_up() };
        self.thinking = Some(Thinking::start(&go, work)?);
        Ok(())
    }

    fn prepare_to_play(&mut self, go: &Go) -> io::Result<Work> {
        let Some(game) = self.game() else { return Ok(Work::Resign) };
        let mut task = Task::new(game, go, &self.options)?;
        if let Some(book) = self.shelf.open(&self.options.book)?.filter(|_| !go.infinite) {
            task.consult(book, &self.options);
        }
        let searcher = self.resources.lend(&self.options)?;
        Ok(searcher.map_or(Work::Resign, |searcher| Work::Play(Box::new((task, searcher)))))
    }

    /// `None` after a line that says why the problem cannot be tried.
    fn prepare_to_solve(&mut self, go: &Go) -> io::Result<Option<Work>> {
        let Some(game) = self.game() else { return note(NO_POSITION).map(|()| None) };
        let hash_mb = self.resources.give_up_hash(&self.options)?;
        match MateTask::new(game, go, &self.options, hash_mb) {
            Ok(task) => Ok(Some(Work::Mate(Box::new(task)))),
            Err(error) => note(format_args!("cannot solve: {error}")).map(|()| None),
        }
    }

    /// Ends the search, if there is one, and returns once its answer is written.
    fn stop(&mut self) -> io::Result<()> {
        if let Some(searcher) = self.thinking.take().map(Thinking::stop).transpose()?.flatten() {
            self.resources.take_back(searcher);
        }
        Ok(())
    }

    fn draw(&self) -> io::Result<()> {
        let Some(game) = self.game() else { return note(NO_POSITION) };
        say(game.position().diagram().lines())?;
        say([format_args!("sfen {}", game.position())])?;
        say(commentary::on_position(&game).into_iter().map(Reply::note))
    }

    fn evaluate(&mut self) -> io::Result<()> {
        let Some(game) = self.game() else { return note(NO_POSITION) };
        match self.resources.evaluator(&self.options) {
            Ok(evaluator) => note(format_args!("eval {}", evaluator.evaluate(game.position()))),
            Err(error) => note(error),
        }
    }
}

const NO_POSITION: &str = "there is no position, since the last one was bad";

fn identity() -> impl Iterator<Item: Display> {
    let name = Reply::Name(format!("tachiai {}", env!("CARGO_PKG_VERSION")));
    let author = Reply::Author("the tachiai project".to_owned());
    let options = Options::specs().into_iter().map(Reply::Option);
    [name, author].into_iter().chain(options).chain([Reply::UsiOk])
}

fn give_up() -> io::Result<()> {
    say([Reply::Checkmate(Checkmate::Timeout)])
}

fn resign() -> io::Result<()> {
    say([Reply::BestMove(BestMove::Resign)])
}
