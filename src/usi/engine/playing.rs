//! A `go` that asks for a move: from the book, or from a search in the style of the level.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::commentary;
use super::limits::{Limits, Timing};
use super::options::{NEVER_RESIGN, Options};
use super::output::say;
use super::progress::Progress;
use crate::board::{Handicap, Move};
use crate::record::{Book, BookMove};
use crate::rules::Game;
use crate::search::{Choice, Control, Report, Request, ScoreValue, Searcher, Style};
use crate::usi::protocol::{BestMove, Go, Info, Reply, Score};

/// A move to be found. It holds all that it needs of the options, which may change meanwhile.
pub(super) struct Task {
    pub(super) timing: Timing,
    pub(super) control: Arc<Control>,
    game: Game,
    request: Request,
    book_move: Option<BookMove>,
    style: Option<Style>,
    rng: Xoshiro256PlusPlus,
    progress: Progress,
    resign_value: Option<i32>,
    offers_ponder: bool,
}

impl Task {
    /// Starts the clock, if it runs from `go`, and says what the referee sees.
    pub(super) fn new(mut game: Game, go: &Go, options: &Options) -> io::Result<Self> {
        let Limits { request, timing, complaints } = Limits::new(go, game.position(), options);
        let control = Arc::new(Control::default());
        if let Some(clock) = timing.clock().filter(|_| !go.ponder && !go.infinite) {
            control.start_clock(clock);
        }
        say(complaints.into_iter().chain(commentary::on_position(&game)).map(Reply::note))?;
        game.play_on();

        let is_fixed = request.depth.is_some() || request.nodes.is_some();
        let is_repeatable = is_fixed && timing.clock().is_none() && !go.ponder;
        let seed = if is_repeatable { game.position().key() } else { rand::random() };
        let is_analysis = request.multi_pv > 1
            || !request.root_moves.is_empty()
            || options.consideration_mode.is_on();
        let varies = !is_fixed && !is_analysis && is_in_opening(&game, options);
        let style = Style::of_level(options.level.value).or(varies.then_some(Style::VARIED));
        Ok(Self {
            timing,
            control,
            game,
            request,
            book_move: None,
            style: style.filter(|_| !go.infinite),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            progress: Progress::new(go, options),
            resign_value: Some(options.resign_value.value).filter(|&value| value != NEVER_RESIGN),
            // Some clients ponder without ever setting the option.
            offers_ponder: options.ponder.0 != Some(false),
        })
    }

    pub(super) fn consult(&mut self, book: &Book, options: &Options) {
        let wanted = &self.request.root_moves;
        self.book_move = options.book.choose(book, &self.game, wanted, &mut self.rng);
    }

    /// Finds the move, waits for `release`, and returns the last lines to write.
    pub(super) fn run(
        mut self,
        searcher: &mut Searcher,
        release: &Receiver<()>,
    ) -> io::Result<Vec<Reply>> {
        if let Some(book_move) = self.book_move {
            release.recv().ok();
            return Ok(self.play_from_book(book_move));
        }
        let (report, best) = self.search(searcher);
        let is_played = match release.try_recv() {
            Err(TryRecvError::Empty) => {
                say(self.progress.describe(&self.game, &report))?;
                release.recv().is_ok()
            }
            released => released.is_ok(),
        };
        let mut lines = self.progress.conclude(&self.game, &report);
        lines.push(Reply::BestMove(self.best_move(&report, is_played && self.is_hopeless(best))));
        Ok(lines)
    }

    /// The report, and the score of the best move, which a style may not have chosen.
    fn search(&mut self, searcher: &mut Searcher) -> (Report, ScoreValue) {
        let (game, request, control) = (&self.game, &self.request, &*self.control);
        let on_report = &mut |report: &Report| {
            // The error comes up again with the answer.
            if say(self.progress.update(game, report)).is_err() {
                control.stop();
            }
        };
        let Some(style) = self.style else {
            let report = searcher.search(game, request, control, on_report);
            let best = report.lines[0].value();
            return (report, best);
        };
        let (report, best) =
            style.search(searcher, (game, request, control), &mut self.rng, on_report);
        (report, best.value())
    }

    fn play_from_book(&self, BookMove { mv, reply, score, depth, .. }: BookMove) -> Vec<Reply> {
        let info = Info {
            depth: Some(depth.unwrap_or(0).into()),
            score: score.map(|score| Score::Centipawns(score.into())),
            nodes: Some(0),
            pv: [mv].into_iter().chain(reply).collect(),
            ..Info::default()
        };
        let best = BestMove::Move { mv, ponder: self.ponder_after(mv, reply) };
        vec![Reply::note("book move"), Reply::Info(info), Reply::BestMove(best)]
    }

    fn is_hopeless(&self, best: ScoreValue) -> bool {
        self.resign_value.is_some_and(|limit| match best {
            ScoreValue::Centipawns(value) => value <= -limit,
            ScoreValue::MateIn(_) => false,
            ScoreValue::MatedIn(_) => true,
        })
    }

    fn best_move(&self, report: &Report, resigns: bool) -> BestMove {
        match report.choice() {
            Choice::Declare => BestMove::Win,
            Choice::Resign => BestMove::Resign,
            Choice::Move(_) if resigns => BestMove::Resign,
            Choice::Move(mv) => {
                let reply = report.lines[0].moves.get(1).copied();
                BestMove::Move { mv, ponder: self.ponder_after(mv, reply) }
            }
        }
    }

    /// `reply`, unless the game ends with it or before, which leaves nothing to ponder on.
    fn ponder_after(&self, mv: Move, reply: Option<Move>) -> Option<Move> {
        let reply = reply.filter(|_| self.offers_ponder)?;
        let mut game = self.game.clone();
        let goes_on = |mv| game.play(mv).is_ok() && game.standing().is_none();
        [mv, reply].into_iter().all(goes_on).then_some(reply)
    }
}

/// Whether `game` began as games do, and not long ago. Any other start is varied enough.
fn is_in_opening(game: &Game, options: &Options) -> bool {
    game.moves().len() < options.varied_moves.value
        && (game.start().is_even_start() || Handicap::of(game.start()).is_some())
}
