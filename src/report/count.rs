//! The points behind a declaration or an impasse, piece by piece.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::board::{Bitboard, Color, Piece, Position};
use crate::i18n::{Locale, PageLabels};
use crate::rules::{Amount, Condition, Declaration, Requirement, Rules, pieces_in, points};

/// A count to lay over the board.
#[derive(Default, Serialize)]
pub(super) struct Count {
    title: String,
    /// The squares of the enemy camp, if only those count.
    camp: Vec<String>,
    /// The points of each square that counts (`5a`), and of each kind in hand (`P`, `r`).
    points: BTreeMap<String, u32>,
    rows: Vec<Row>,
}

/// A condition, or a figure that is neither met nor missed.
#[derive(Serialize)]
struct Row {
    label: String,
    value: String,
    met: Option<bool>,
}

impl Count {
    /// A declaration by the side to move.
    pub(super) fn declared(position: &Position, rules: &Rules, locale: Locale) -> Self {
        let color = position.side_to_move();
        let declaration = rules.declaration(position, color);
        let title = locale.declares(color);
        let camp = Bitboard::zone(color).into_iter().map(|square| square.to_string()).collect();
        let mut count = Self { title, camp, ..Self::default() };
        count.mark(position, color, Bitboard::zone(color));
        count.list_conditions(&declaration, locale);
        count
    }

    /// Every piece of both sides, wherever it stands.
    pub(super) fn agreed(position: &Position, rules: &Rules, locale: Locale) -> Self {
        let title = PageLabels::new(locale.language).points_of_all;
        Self::both_sides(title, position, locale, |color| {
            (Bitboard::ALL, rules.total_points(position, color))
        })
    }

    /// The points that win by themselves once both kings have entered.
    pub(super) fn automatic(position: &Position, rules: &Rules, locale: Locale) -> Self {
        let title = PageLabels::new(locale.language).points_in_camp;
        Self::both_sides(title, position, locale, |color| {
            (Bitboard::zone(color), rules.declaration(position, color).points)
        })
    }

    fn both_sides(
        title: &str,
        position: &Position,
        locale: Locale,
        area_and_total: impl Fn(Color) -> (Bitboard, u32),
    ) -> Self {
        let mut count = Self { title: title.to_owned(), ..Self::default() };
        for color in Color::ALL {
            let (area, total) = area_and_total(color);
            let credit = total - count.mark(position, color, area);
            count.row(locale.side(color), &total.to_string(), None);
            count.list_credit(credit, locale);
        }
        count
    }

    /// Marks what `color` has in hand and inside `area`, and returns the sum.
    fn mark(&mut self, position: &Position, color: Color, area: Bitboard) -> u32 {
        let on_board = pieces_in(position, color, area).into_iter();
        let on_board = on_board.map(|at| (at.to_string(), points(position.kind_on(at))));
        let held = position.hand(color).iter();
        let held = held.map(|(kind, n)| (Piece::new(color, kind).to_string(), n * points(kind)));
        let marks: Vec<_> = on_board.chain(held).collect();
        let sum = marks.iter().map(|(_, points)| points).sum();
        self.points.extend(marks);
        sum
    }

    fn list_conditions(&mut self, declaration: &Declaration, locale: Locale) {
        let (late, others): (Vec<_>, _) =
            declaration.checklist().partition(|it| it.requirement == Requirement::BeforeLimit);
        others.into_iter().for_each(|condition| self.list_condition(condition, locale));
        self.list_credit(declaration.credit, locale);
        late.into_iter().for_each(|condition| self.list_condition(condition, locale));
    }

    fn list_condition(&mut self, condition: Condition, locale: Locale) {
        let label = locale.language.requirement(condition.requirement);
        let value = condition.amount.map(|Amount { has, needs }| format!("{has} / {needs}"));
        self.row(label, &value.unwrap_or_default(), Some(condition.is_met));
    }

    fn list_credit(&mut self, credit: u32, locale: Locale) {
        if credit > 0 {
            let label = PageLabels::new(locale.language).handicap_credit;
            self.row(label, &credit.to_string(), None);
        }
    }

    fn row(&mut self, label: &str, value: &str, met: Option<bool>) {
        self.rows.push(Row { label: label.to_owned(), value: value.to_owned(), met });
    }
}
