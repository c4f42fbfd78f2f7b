//! What a review says of each move.

use std::fmt;

use super::review_terms::{capitalised, percent};
use super::{Language, Locale};
use crate::record::score;
use crate::review::{Event, Grade, Line, Note, Review, ReviewedPly, Role, ShownLine, TimeTrouble};
use crate::search::ScoreValue;

/// A sentence, or the heading of a line.
pub(crate) struct Remark {
    pub(crate) text: String,
    pub(crate) line: Option<ShownLine>,
    /// The number of a move elsewhere that it speaks of.
    pub(crate) refers_to: Option<usize>,
}

/// Words what was done after `ply` plies.
struct Commentator<'a> {
    review: &'a Review,
    turn: &'a ReviewedPly,
    ply: usize,
    language: Language,
    /// The side to move.
    side: &'static str,
}

impl Review {
    /// Move number `ply`, or the start.
    pub(crate) fn move_name(&self, ply: usize, language: Language) -> String {
        match ply.checked_sub(1).map(|before| (before, self.plies[before].played)) {
            Some((before, Some(mv))) => self.japanese_name(before, mv),
            _ => tr!(language, "start", "開始局面"),
        }
    }

    /// A word or two on move number `ply`, if there is anything to say.
    pub(crate) fn label(&self, ply: usize, language: Language) -> Option<&'static str> {
        let move_review = &self.plies[ply.checked_sub(1)?].move_review;
        let event = move_review.events.first().map(|event| event.name(language));
        let note = move_review.notes.iter().find_map(|note| note.name(language));
        event.or(move_review.grade().map(|grade| grade.name(language))).or(note)
    }

    /// All that there is to say of move number `ply`, and after the last move, of how play stopped.
    pub(crate) fn remarks(&self, ply: usize, language: Language) -> Vec<Remark> {
        let about = ply.checked_sub(1).into_iter().chain((ply + 1 == self.len()).then_some(ply));
        let remarks = |ply: usize| {
            let side = self.locale(language).side(self.side_to_move(ply));
            Commentator { review: self, turn: &self.plies[ply], ply, language, side }.remarks()
        };
        about.flat_map(remarks).collect()
    }

    /// What move number `ply` did to its player's prospects. Win rates hardly move in a handicap game.
    pub(super) fn fall(&self, ply: usize, language: Language) -> String {
        let mover = self.side_to_move(ply - 1);
        let scores = [ply - 1, ply].map(|it| self.evaluation(it).score);
        if self.is_handicap() && scores.iter().all(|it| matches!(it, ScoreValue::Centipawns(_))) {
            let [from, to] = scores.map(|score| language.score(score));
            return tr!(language, "the score goes from {from} to {to}", "評価値は{from}から{to}に");
        }
        let [from, to] = [ply - 1, ply].map(|it| percent(self.win_rate(mover, it)));
        let side = self.locale(language).side(mover);
        tr!(
            language,
            "{side}'s win rate falls from {from} to {to}",
            "{side}の勝率は{from}から{to}に"
        )
    }

    pub(super) fn locale(&self, language: Language) -> Locale {
        Locale::new(language, &self.plies[0].position)
    }
}

impl Commentator<'_> {
    fn remarks(&self) -> Vec<Remark> {
        let move_review = &self.turn.move_review;
        let mut remarks = Vec::from_iter(move_review.grade().map(|grade| self.grade(grade)));
        remarks.extend(move_review.time_trouble.map(|trouble| self.time_trouble(trouble)));
        remarks.extend(move_review.events.iter().map(|&event| self.event(event)));
        remarks.extend(move_review.notes.iter().filter_map(|&note| self.note(note)));
        remarks.extend(self.punishment());
        // A missed chance has shown the best line already.
        let shown = move_review.events.iter().any(|&it| it != Event::AvoidableRepetition);
        let candidates = move_review.candidates.iter().enumerate().skip(shown.into());
        remarks.extend(candidates.map(|(rank, line)| self.candidate(rank, line)));
        remarks
    }

    fn grade(&self, grade: Grade) -> Remark {
        let (language, fall) = (self.language, self.review.fall(self.ply + 1, self.language));
        let grade = capitalised(grade.name(language));
        tr!(language, "{grade}: {fall}.", "{grade}。{fall}なりました。").into()
    }

    fn time_trouble(&self, trouble: TimeTrouble) -> Remark {
        let Self { language, side, .. } = *self;
        match trouble {
            TimeTrouble::Byoyomi => tr!(language, "{side} was in byoyomi.", "秒読み中の一手です。"),
            TimeTrouble::Left(seconds) => tr!(
                language,
                "{side} was short of time, with {seconds} s left.",
                "残り{seconds}秒での一手です。"
            ),
        }
        .into()
    }

    fn event(&self, event: Event) -> Remark {
        let (Self { language, side, ply, .. }, analysis) = (self, &self.turn.analysis);
        let mut line = Some(self.review.show_line(Role::Best, *ply, &analysis.best));
        let chance = match (event, &analysis.mate, analysis.best.wins()) {
            (Event::MissedMate, Some(mate), _) => {
                line = Some(self.review.show_mate(Role::Best, *ply, mate));
                language.mate_name(mate)
            }
            (Event::MissedMate | Event::MissedWin, ..) => tr!(language, "a forced win", "勝ち"),
            (Event::MissedDeclaration, _, true) => {
                tr!(language, "a declaration that wins", "入玉宣言での勝ち")
            }
            (Event::MissedDeclaration, _, false) => {
                tr!(language, "a declaration that draws", "入玉宣言での引き分け")
            }
            (Event::MissedRepetition, _, true) => tr!(
                language,
                "a win by the opponent's perpetual check",
                "相手の連続王手の千日手による勝ち"
            ),
            (Event::MissedRepetition, _, false) => {
                tr!(language, "a draw by repetition", "千日手にする順")
            }
            (Event::AvoidableRepetition, ..) => {
                tr!(language, "a way to avoid repetition", "千日手を避ける順")
            }
        };
        line.take_if(|_| matches!(event, Event::MissedDeclaration | Event::AvoidableRepetition));
        self.remark(tr!(language, "{side} had {chance}", "{side}には{chance}がありました"), line)
    }

    fn note(&self, note: Note) -> Option<Remark> {
        let Self { review, language, side, ply, .. } = *self;
        Some(match note {
            // The punishment says it.
            Note::IgnoredMateThreat => return None,
            Note::MateThreat => {
                let mate = review.plies[ply + 1].threat.as_ref()?;
                let name = language.mate_name(mate);
                let text = tr!(language, "It threatens {name}", "詰めろ。次に{name}があります");
                self.remark(text, Some(review.show_mate(Role::Threat, ply + 1, mate)))
            }
            Note::EarlyResignation => {
                let text = review.early_resignation(language)?;
                let line = review.show_line(Role::Best, ply, &self.turn.analysis.best);
                self.remark(text, Some(line).filter(|_| self.turn.move_review.events.is_empty()))
            }
            Note::LostSight => tr!(
                language,
                "The win rate jumps through no fault of {side}'s: the search found a forced win \
                 before this move, but not after it.",
                "勝率の変化は{side}のこの手のせいではありません。直前の局面で見えていた勝ち筋を、\
                 探索が見失っています。"
            )
            .into(),
        })
    }

    fn punishment(&self) -> Option<Remark> {
        let (Self { review, language, .. }, move_review) = (self, &self.turn.move_review);
        let ply = self.ply + 1;
        let after = &review.plies.get(ply).filter(|_| move_review.went_wrong())?.analysis;
        if let Some(mate) = &after.mate {
            let name = language.mate_name(mate);
            let text = if move_review.notes.contains(&Note::IgnoredMateThreat) {
                tr!(
                    language,
                    "Mate was threatened, and this allows {name}",
                    "詰めろが受かっておらず、{name}があります"
                )
            } else {
                tr!(language, "It allows {name}", "自玉に{name}が生じます")
            };
            return Some(self.remark(text, Some(review.show_mate(Role::Punishment, ply, mate))));
        }
        let is_behind = review.win_rate(review.side_to_move(ply), ply) > 0.5;
        let text = if is_behind || move_review.grade() == Some(Grade::Blunder) {
            tr!(language, "It is punished by", "とがめる順")
        } else {
            tr!(language, "The best reply", "最善の応手")
        };
        let line = review.show_line(Role::Punishment, ply, &after.best);
        let is_shown = move_review.grade().is_some() && !line.moves.is_empty();
        is_shown.then(|| self.remark(text, Some(line)))
    }

    fn candidate(&self, rank: usize, line: &Line) -> Remark {
        let Self { review, language, ply, .. } = *self;
        let worth = if review.is_handicap() {
            language.score(score::for_black(line.value, review.side_to_move(ply)))
        } else {
            percent(review.curve().win_rate(line.value))
        };
        let (role, text) = match rank {
            0 => (Role::Best, tr!(language, "Best ({worth})", "最善（{worth}）")),
            _ => (Role::Good, tr!(language, "Alternative ({worth})", "他の候補（{worth}）")),
        };
        self.remark(text, Some(review.show_line(role, ply, line)))
    }

    /// Ends `text` as a sentence, or as the heading of `line`.
    fn remark(&self, text: String, line: Option<ShownLine>) -> Remark {
        let line = line.filter(|line| !line.moves.is_empty());
        let text = match line {
            Some(_) => tr!(self.language, "{text}: ", "{text}："),
            None => tr!(self.language, "{text}.", "{text}。"),
        };
        Remark { text, line, refers_to: None }
    }
}

impl From<String> for Remark {
    fn from(text: String) -> Self {
        Self { text, line: None, refers_to: None }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.line.iter().try_for_each(|line| line.fmt(f))
    }
}
