//! The evidence in sentences.

use super::Locale;
use crate::judge::{Finding, LastMove, MoveLimit, Repetition};
use crate::rules::{Amount, Condition, Declaration, Reason, Requirement};

impl Locale {
    pub(super) fn evidence(self, finding: &Finding) -> Vec<String> {
        let evidence = &finding.evidence;
        let mut lines = Vec::from_iter(evidence.last_move.as_ref().map(|mv| self.last_move(mv)));
        if let Some(Reason::IllegalMove(foul)) = finding.reason() {
            lines.push(self.foul(foul));
        }
        lines.extend(evidence.repetition.iter().flat_map(|it| self.repetition(it)));
        for declaration in &evidence.declarations {
            match finding.reason() {
                Some(Reason::Impasse) => lines.push(self.automatic_count(declaration)),
                _ => lines.extend(self.declaration(declaration)),
            }
        }
        lines.extend(evidence.points.map(|points| self.count(points)));
        lines.extend(evidence.limit.map(|limit| self.limit(limit)));
        lines
    }

    fn last_move(self, LastMove { mv, japanese }: &LastMove) -> String {
        tr!(self, "The last move is {mv}.", "最終手は{japanese}です。")
    }

    fn repetition(self, repetition: &Repetition) -> Vec<String> {
        let plies: Vec<_> = repetition.plies.iter().map(usize::to_string).collect();
        let (english, japanese) = (plies.join(", "), plies.join("、"));
        let (times, left) = (plies.len(), repetition.occurrences_left);
        let mut lines = vec![tr!(
            self,
            "The same position occurred {times} times, at plies {english}.",
            "同一局面が{japanese}手目の{times}回現れました。"
        )];
        if left > 0 {
            lines.push(tr!(self, "{left} more would end the game.", "あと{left}回で千日手です。"));
        }
        if let Some(checker) = repetition.checker {
            let side = self.side(checker);
            lines.push(tr!(
                self,
                "{side} checked on every move in between, which loses at the fourth occurrence.",
                "その間の{side}の指し手はすべて王手で、4回目の出現で{side}の負けとなります。"
            ));
        }
        lines
    }

    fn declaration(self, declaration: &Declaration) -> Vec<String> {
        let side = self.side(declaration.color);
        if declaration.points_to_win.is_none() {
            return vec![tr!(
                self,
                "These rules have no declaration.",
                "このルールに入玉宣言はありません。"
            )];
        }
        let lines =
            declaration.checklist().filter_map(|condition| self.condition(condition, declaration));
        let heading =
            tr!(self, "The conditions for {side} to declare:", "{side}の入玉宣言の条件：");
        [heading].into_iter().chain(lines).collect()
    }

    /// The points that win and those that draw share a line, which is met if either is.
    fn condition(self, condition: Condition, declaration: &Declaration) -> Option<String> {
        let mut is_met = condition.is_met;
        let text = match (condition.requirement, condition.amount) {
            (Requirement::KingInCamp, _) => {
                tr!(self, "the king is in the enemy camp", "玉が敵陣にある")
            }
            (Requirement::NotInCheck, _) => {
                tr!(self, "the king is not in check", "王手がかかっていない")
            }
            (Requirement::PiecesInCamp, Some(Amount { has, needs })) => tr!(
                self,
                "other pieces in the camp: {has} ({needs} needed)",
                "敵陣の駒は玉を除き{has}枚（{needs}枚必要）"
            ),
            (Requirement::PointsToWin, Some(Amount { has, needs })) => {
                let draw =
                    declaration.checklist().find(|it| it.requirement == Requirement::PointsToDraw);
                is_met |= draw.is_some_and(|it| it.is_met);
                let to_draw = draw
                    .and_then(|it| it.amount)
                    .map_or_else(String::new, |Amount { needs, .. }| {
                        tr!(self, ", {needs} to draw", "、{needs}点で引き分け")
                    });
                let credit = self.credit(declaration.credit);
                tr!(
                    self,
                    "points in the camp and in hand: {has}{credit} ({needs} to win{to_draw})",
                    "敵陣の駒と持駒で{has}点{credit}（{needs}点で勝ち{to_draw}）"
                )
            }
            (Requirement::BeforeLimit, _) => {
                tr!(self, "the move limit is not yet reached", "手数の上限に達していない")
            }
            _ => return None,
        };
        Some(match is_met {
            true => tr!(self, "- met: {text}", "○ {text}"),
            false => tr!(self, "- missed: {text}", "× {text}"),
        })
    }

    fn automatic_count(self, declaration: &Declaration) -> String {
        let (side, points, credit) =
            (self.side(declaration.color), declaration.points, self.credit(declaration.credit));
        tr!(
            self,
            "{side}'s king has entered, with {points} points in the enemy camp and in hand{credit}.",
            "{side}は入玉しており、敵陣の駒と持駒で{points}点{credit}です。"
        )
    }

    fn credit(self, credit: u32) -> String {
        if credit == 0 {
            return String::new();
        }
        tr!(self, ", {credit} of them for missing pieces", "［駒落ち分の{credit}点を含む］")
    }

    fn count(self, [black, white]: [u32; 2]) -> String {
        let [first, second] = self.sides;
        tr!(
            self,
            "Counting all pieces, {first} has {black} points and {second} {white}.",
            "すべての駒を数えると{first}{black}点、{second}{white}点です。"
        )
    }

    fn limit(self, MoveLimit { plies, played, left }: MoveLimit) -> String {
        if left > 0 {
            tr!(
                self,
                "Plies left before the limit of {plies}: {left}.",
                "上限の{plies}手まで残り{left}手です。"
            )
        } else {
            tr!(
                self,
                "Plies played: {played}, against a limit of {plies}.",
                "上限{plies}手に対し、{played}手が指されました。"
            )
        }
    }
}
