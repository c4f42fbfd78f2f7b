//! Putting a page together.

use askama::Template;

use super::{GamesPage, MAX_GAMES, MatchPage, ShownGame};

#[derive(Template)]
#[template(path = "page.html", config = "src/report/askama.toml")]
struct Page<'a> {
    games: &'a [ShownGame],
}

fn render(games: &[ShownGame]) -> String {
    Page { games: &games[..games.len().min(MAX_GAMES)] }.to_string()
}

impl GamesPage {
    /// The whole file.
    pub(crate) fn html(&self) -> String {
        render(&self.games)
    }
}

impl MatchPage {
    /// The whole file.
    pub(crate) fn html(&self) -> String {
        render(&self.games)
    }
}
