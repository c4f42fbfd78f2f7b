//! A review's findings in sentences.

use super::{Language, Locale};
use crate::board::Color;
use crate::review::{Event, Grade, PlayerStats, Review, ReviewedPly};
use crate::search::ScoreValue;

/// How many moves are shown of a better line.
const LINE_PLIES: usize = 7;

impl Review {
    /// The heading of the graph.
    pub(crate) fn graph_title(&self, language: Language) -> String {
        let (black, plies) = (self.locale(language).side(Color::Black), self.len() - 1);
        tr!(language, "{black}'s win rate over {plies} moves", "{black}の勝率（全{plies}手）")
    }

    /// A sentence on how each side played.
    pub(crate) fn overview(&self, language: Language) -> Vec<String> {
        let sentence = |color: Color| {
            let PlayerStats {
                moves,
                best_moves,
                mean_loss,
                dubious,
                mistakes,
                blunders,
                missed_mates,
            } = self.player_stats(color);
            let (side, loss) = (self.locale(language).side(color), 100.0 * mean_loss);
            tr!(
                language,
                "{side} found the best move on {best_moves} of {moves} turns, and gave away \
                 {loss:.1} points of win rate a move. Dubious: {dubious}, mistakes: \
                 {mistakes}, blunders: {blunders}, missed mates: {missed_mates}.",
                "{side}：{moves}手中{best_moves}手が最善手、1手あたりの勝率の損失は{loss:.1}ポイント。\
                 疑問手{dubious}、悪手{mistakes}、大悪手{blunders}、詰み逃し{missed_mates}。"
            )
        };
        Color::ALL.map(sentence).into()
    }

    /// Move number `ply`, or the start.
    pub(crate) fn move_name(&self, ply: usize, language: Language) -> String {
        match ply.checked_sub(1).map(|before| (before, self.plies[before].played)) {
            Some((before, Some(mv))) => self.japanese_line(before, &[mv]),
            _ => tr!(language, "start", "開始局面"),
        }
    }

    /// A word or two on move number `ply`, if there is anything to say.
    pub(crate) fn label(&self, ply: usize, language: Language) -> Option<&'static str> {
        let move_review = &self.plies[ply.checked_sub(1)?].move_review;
        let event = move_review.events.first().map(|event| event.name(language));
        event.or(move_review.grade().map(|grade| grade.name(language)))
    }

    /// All that there is to say of move number `ply`, and after the last move, of how play stopped.
    pub(crate) fn remarks(&self, ply: usize, language: Language) -> Vec<String> {
        let is_last = ply + 1 == self.len();
        let about = ply.checked_sub(1).into_iter().chain(is_last.then_some(ply));
        let remarks = |ply: usize| {
            let move_review = &self.plies[ply].move_review;
            let events =
                move_review.events.iter().map(move |&it| self.explain_event(ply, it, language));
            move_review
                .grade()
                .map(|it| self.explain_grade(ply, it, language))
                .into_iter()
                .chain(events)
        };
        about.flat_map(remarks).collect()
    }

    /// Why the move made after `ply` plies has its `grade`.
    fn explain_grade(&self, ply: usize, grade: Grade, language: Language) -> String {
        let ReviewedPly { position, analysis, move_review, .. } = &self.plies[ply];
        let (side, rate) = (self.mover(ply, language), self.win_rate(ply + 1));
        let got = 100.0 * [rate, 1.0 - rate][position.side_to_move()];
        let (grade, best) = (grade.name(language), got + 100.0 * move_review.loss);
        let line = match &analysis.line[..] {
            [] => tr!(language, "to declare", "入玉宣言"),
            moves => self.japanese_line(ply, &moves[..moves.len().min(LINE_PLIES)]),
        };
        tr!(
            language,
            "{side}'s win rate is {got:.0}%, and could have been {best:.0}% ({grade}). Better was {line}",
            "{grade}。{side}の勝率は{got:.0}%（最善なら{best:.0}%）。最善は{line}"
        )
    }

    /// What the side to move after `ply` plies missed.
    fn explain_event(&self, ply: usize, event: Event, language: Language) -> String {
        let (analysis, side) = (&self.plies[ply].analysis, self.mover(ply, language));
        let is_win = matches!(analysis.value, ScoreValue::MateIn(_));
        let mate = analysis.mate.as_ref().filter(|_| event == Event::MissedMate);
        let line = self.japanese_line(ply, mate.map_or(&analysis.line, |mate| &mate.moves));
        let missed = match (event, mate.filter(|mate| mate.is_shortest).map(|mate| mate.plies)) {
            (Event::MissedMate, Some(plies)) => {
                tr!(language, "a mate in {plies}: {line}", "{plies}手詰がありました：{line}")
            }
            (Event::MissedMate, None) => {
                tr!(language, "a mate: {line}", "詰みがありました：{line}")
            }
            (Event::MissedDeclaration, _) if is_win => {
                tr!(language, "a declaration that wins.", "入玉宣言で勝ちがありました。")
            }
            (Event::MissedDeclaration, _) => {
                tr!(language, "a declaration that draws.", "入玉宣言で引き分けがありました。")
            }
            (Event::MissedRepetition, _) if is_win => tr!(
                language,
                "a win by the opponent's perpetual check: {line}",
                "相手の連続王手の千日手による勝ちがありました：{line}"
            ),
            (Event::MissedRepetition, _) => {
                tr!(language, "a draw by repetition: {line}", "千日手にする順がありました：{line}")
            }
            (Event::MissedWin, _) => {
                tr!(language, "a forced win: {line}", "勝ちがありました：{line}")
            }
            (Event::AvoidableRepetition, _) => {
                tr!(language, "a way to avoid repetition.", "千日手を避ける順がありました。")
            }
        };
        tr!(language, "{side} had {missed}", "{side}には{missed}")
    }

    fn mover(&self, ply: usize, language: Language) -> &'static str {
        self.locale(language).side(self.plies[ply].position.side_to_move())
    }

    fn locale(&self, language: Language) -> Locale {
        Locale::new(language, &self.plies[0].position)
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
