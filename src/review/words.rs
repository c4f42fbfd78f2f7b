//! A review's findings in sentences, in English or Japanese.

use super::critique::Event;
use super::model::{Moment, Tally};
use super::{Grade, Review};
use crate::board::{Color, Move};
use crate::judge::Language;
use crate::record::japanese;
use crate::search::ScoreValue;

/// How many moves are shown of a better line.
const LINE_PLIES: usize = 7;

impl Review {
    /// A sentence on how each side played.
    pub(crate) fn overview(&self, language: Language) -> Vec<String> {
        let sides = language.sides(&self.moments[0].position);
        let sentence = |color: Color| {
            let Tally { moves, best_moves, mean_loss, dubious, mistakes, blunders, missed_mates } =
                self.tally(color);
            let (side, loss) = (sides[color], 100.0 * mean_loss);
            language.pick(
                format!(
                    "{side} found the best move on {best_moves} of {moves} turns, and gave away \
                     {loss:.1} points of win rate a move. Dubious: {dubious}, mistakes: \
                     {mistakes}, blunders: {blunders}, missed mates: {missed_mates}."
                ),
                format!(
                    "{side}：{moves}手中{best_moves}手が最善手、1手あたりの勝率の損失は{loss:.1}ポイント。\
                     疑問手{dubious}、悪手{mistakes}、大悪手{blunders}、詰み逃し{missed_mates}。"
                ),
            )
        };
        Color::ALL.map(sentence).into()
    }

    /// A word or two on move number `ply`, if there is anything to say.
    pub(crate) fn label(&self, ply: usize, language: Language) -> Option<&'static str> {
        let critique = &self.moments[ply.checked_sub(1)?].critique;
        let event = critique.events.first().map(|event| event.name(language));
        event.or(critique.grade().map(|grade| grade.name(language)))
    }

    /// All that there is to say of move number `ply`, and after the last move, of how play stopped.
    pub(crate) fn remarks(&self, ply: usize, language: Language) -> Vec<String> {
        let is_last = ply + 1 == self.len();
        let about = ply.checked_sub(1).into_iter().chain(is_last.then_some(ply));
        let remarks = |ply: usize| {
            let critique = &self.moments[ply].critique;
            let events = critique.events.iter().map(move |&it| self.tell(ply, it, language));
            critique.grade().map(|it| self.blame(ply, it, language)).into_iter().chain(events)
        };
        about.flat_map(remarks).collect()
    }

    /// Why the move made after `ply` plies has its `grade`.
    fn blame(&self, ply: usize, grade: Grade, language: Language) -> String {
        let Moment { position, appraisal, critique, .. } = &self.moments[ply];
        let (side, rate) = (self.mover(ply, language), self.win_rate(ply + 1));
        let got = 100.0 * [rate, 1.0 - rate][position.side_to_move()];
        let (grade, best) = (grade.name(language), got + 100.0 * critique.loss);
        let line = match &appraisal.line[..] {
            [] => language.pick("to declare", "入玉宣言").to_owned(),
            moves => self.spell(ply, &moves[..moves.len().min(LINE_PLIES)]),
        };
        language.pick(
            format!("{side}'s win rate is {got:.0}%, and could have been {best:.0}% ({grade}). Better was {line}"),
            format!("{grade}。{side}の勝率は{got:.0}%（最善なら{best:.0}%）。最善は{line}"),
        )
    }

    /// What the side to move after `ply` plies let pass.
    fn tell(&self, ply: usize, event: Event, language: Language) -> String {
        let (appraisal, side) = (&self.moments[ply].appraisal, self.mover(ply, language));
        let is_win = matches!(appraisal.value, ScoreValue::MateIn(_));
        let best_line = self.spell(ply, &appraisal.line);
        let [english, japanese] = match (event, &appraisal.mate) {
            (Event::MissedMate, Some(mate)) if mate.is_shortest => {
                let (plies, line) = (mate.plies, self.spell(ply, &mate.moves));
                [format!("a mate in {plies}: {line}"), format!("{plies}手詰がありました：{line}")]
            }
            (Event::MissedMate, mate) => {
                let line = mate.as_ref().map_or(best_line, |mate| self.spell(ply, &mate.moves));
                [format!("a mate: {line}"), format!("詰みがありました：{line}")]
            }
            (Event::MissedDeclaration, _) if is_win => {
                ["a declaration that wins.", "入玉宣言で勝ちがありました。"].map(String::from)
            }
            (Event::MissedDeclaration, _) => {
                ["a declaration that draws.", "入玉宣言で引き分けがありました。"].map(String::from)
            }
            (Event::MissedRepetition, _) if is_win => [
                format!("a win by the opponent's perpetual check: {best_line}"),
                format!("相手の連続王手の千日手による勝ちがありました：{best_line}"),
            ],
            (Event::MissedRepetition, _) => [
                format!("a draw by repetition: {best_line}"),
                format!("千日手にする順がありました：{best_line}"),
            ],
            (Event::MissedWin, _) => {
                [format!("a forced win: {best_line}"), format!("勝ちがありました：{best_line}")]
            }
            (Event::AvoidableRepetition, _) => {
                ["a way to avoid repetition.", "千日手を避ける順がありました。"].map(String::from)
            }
        };
        language.pick(format!("{side} had {english}"), format!("{side}には{japanese}"))
    }

    fn mover(&self, ply: usize, language: Language) -> &'static str {
        language.sides(&self.moments[0].position)[self.moments[ply].position.side_to_move()]
    }

    /// `moves` in Japanese notation, played after `ply` plies.
    pub(super) fn spell(&self, ply: usize, moves: &[Move]) -> String {
        let previous = ply.checked_sub(1).and_then(|ply| self.moments[ply].played);
        japanese::line(&self.moments[ply].position, moves, previous)
    }
}

impl Grade {
    fn name(self, language: Language) -> &'static str {
        match self {
            Self::Dubious => language.pick("dubious", "疑問手"),
            Self::Mistake => language.pick("mistake", "悪手"),
            Self::Blunder => language.pick("blunder", "大悪手"),
        }
    }
}

impl Event {
    fn name(self, language: Language) -> &'static str {
        match self {
            Self::MissedMate => language.pick("missed mate", "詰み逃し"),
            Self::MissedDeclaration => language.pick("missed declaration", "宣言逃し"),
            Self::MissedWin => language.pick("missed win", "勝ち逃し"),
            Self::MissedRepetition => language.pick("missed repetition", "千日手逃し"),
            Self::AvoidableRepetition => language.pick("avoidable repetition", "打開逃し"),
        }
    }
}
