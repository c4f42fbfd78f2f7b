//! The evidence in sentences.

use super::Voice;
use crate::board::Color;
use crate::judge::evidence::{Count, Declaration, LastMove, Limit, Repetition, Side};
use crate::judge::judgement::Finding;
use crate::rules::{Amount, Condition, Reason, Requirement};

impl Voice {
    pub(super) fn evidence(&self, finding: &Finding) -> Vec<String> {
        let evidence = &finding.evidence;
        let mut lines = Vec::from_iter(evidence.last_move.as_ref().map(|mv| self.last_move(mv)));
        if let Some(Reason::IllegalMove(foul)) = finding.reason() {
            lines.push(self.foul(foul));
        }
        lines.extend(evidence.repetition.iter().flat_map(|found| self.repetition(found)));
        for declaration in &evidence.declarations {
            match finding.reason() {
                Some(Reason::Impasse) => lines.push(self.automatic_count(declaration)),
                _ => lines.extend(self.declaration(declaration)),
            }
        }
        lines.extend(evidence.count.map(|count| self.count(count)));
        lines.extend(evidence.limit.map(|limit| self.limit(limit)));
        lines
    }

    fn last_move(&self, LastMove { usi, japanese }: &LastMove) -> String {
        say!(self, "The last move is {usi}.", "最終手は{japanese}です。")
    }

    fn repetition(&self, repetition: &Repetition) -> Vec<String> {
        let plies: Vec<_> = repetition.plies.iter().map(usize::to_string).collect();
        let (english, japanese) = (plies.join(", "), plies.join("、"));
        let (times, left) = (plies.len(), repetition.occurrences_left);
        let mut lines = vec![say!(
            self,
            "The same position stood {times} times, at plies {english}.",
            "同一局面が{japanese}手目の{times}回現れました。"
        )];
        if left > 0 {
            lines.push(say!(self, "{left} more would end the game.", "あと{left}回で千日手です。"));
        }
        if let Some(Side(checker)) = repetition.checker {
            let side = self.sides[checker];
            lines.push(say!(
                self,
                "{side} checked on every move in between, which loses at the fourth occurrence.",
                "その間の{side}の指し手はすべて王手で、4回目の出現で{side}の負けとなります。"
            ));
        }
        lines
    }

    fn declaration(&self, found: &Declaration) -> Vec<String> {
        let side = self.sides[found.side.0];
        if found.points_to_win.is_none() {
            return vec![say!(
                self,
                "These rules have no declaration.",
                "このルールに入玉宣言はありません。"
            )];
        }
        let lines =
            found.checklist.iter().filter_map(|&condition| self.condition(condition, found));
        let heading =
            say!(self, "The conditions for {side} to declare:", "{side}の入玉宣言の条件：");
        [heading].into_iter().chain(lines).collect()
    }

    /// The points that win and those that draw share a line, which is met if either is.
    fn condition(&self, condition: Condition, found: &Declaration) -> Option<String> {
        let mut is_met = condition.is_met;
        let text = match (condition.requirement, condition.amount) {
            (Requirement::KingInCamp, _) => {
                say!(self, "the king is in the enemy camp", "玉が敵陣にある")
            }
            (Requirement::NotInCheck, _) => {
                say!(self, "the king is not in check", "王手がかかっていない")
            }
            (Requirement::PiecesInCamp, Some(Amount { has, needs })) => say!(
                self,
                "other pieces in the camp: {has} ({needs} needed)",
                "敵陣の駒は玉を除き{has}枚（{needs}枚必要）"
            ),
            (Requirement::PointsToWin, Some(Amount { has, needs })) => {
                let draw =
                    found.checklist.iter().find(|it| it.requirement == Requirement::PointsToDraw);
                is_met |= draw.is_some_and(|it| it.is_met);
                let to_draw = draw
                    .and_then(|it| it.amount)
                    .map_or_else(String::new, |Amount { needs, .. }| {
                        say!(self, ", {needs} to draw", "、{needs}点で引き分け")
                    });
                let credit = self.credit(found.credit);
                say!(
                    self,
                    "points in the camp and in hand: {has}{credit} ({needs} to win{to_draw})",
                    "敵陣の駒と持駒で{has}点{credit}（{needs}点で勝ち{to_draw}）"
                )
            }
            (Requirement::BeforeLimit, _) => {
                say!(self, "the move limit is not yet reached", "手数の上限に達していない")
            }
            _ => return None,
        };
        Some(match is_met {
            true => say!(self, "- met: {text}", "○ {text}"),
            false => say!(self, "- missed: {text}", "× {text}"),
        })
    }

    fn automatic_count(&self, found: &Declaration) -> String {
        let (side, points, credit) =
            (self.sides[found.side.0], found.points, self.credit(found.credit));
        say!(
            self,
            "{side}'s king has entered, with {points} points in the enemy camp and in hand{credit}.",
            "{side}は入玉しており、敵陣の駒と持駒で{points}点{credit}です。"
        )
    }

    fn credit(&self, credit: u32) -> String {
        if credit == 0 {
            return String::new();
        }
        say!(self, ", {credit} of them for missing pieces", "［駒落ち分の{credit}点を含む］")
    }

    fn count(&self, Count { black, white }: Count) -> String {
        let [first, second] = Color::ALL.map(|color| self.sides[color]);
        say!(
            self,
            "Counting all pieces, {first} has {black} points and {second} {white}.",
            "すべての駒を数えると{first}{black}点、{second}{white}点です。"
        )
    }

    fn limit(&self, Limit { plies, played, left }: Limit) -> String {
        if left > 0 {
            say!(
                self,
                "Plies left before the limit of {plies}: {left}.",
                "上限の{plies}手まで残り{left}手です。"
            )
        } else {
            say!(
                self,
                "Plies played: {played}, against a limit of {plies}.",
                "上限{plies}手に対し、{played}手が指されました。"
            )
        }
    }
}
