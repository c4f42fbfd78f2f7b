//! Files with one USI game on each line, such as openings and test positions.

use anyhow::{Context, ensure};

use super::game_line::{GameLine, GameLineError};
use super::lines::trim;
use super::text;

/// The most games in a list.
const MAX_GAMES: usize = 1_000_000;

/// The lines of `text` with their numbers, but for blank ones and those that begin with `#`.
pub(crate) fn meaningful_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text::lines(text).map(trim).zip(1..).filter(|(it, _)| !it.is_empty() && !it.starts_with('#'))
}

/// What `accept` makes of each game in `text`. A title above the first game is passed over.
pub(crate) fn read_game_list<T>(
    text: &str,
    accept: impl Fn(GameLine) -> anyhow::Result<T>,
) -> anyhow::Result<Vec<T>> {
    let is_short = meaningful_lines(text).nth(MAX_GAMES).is_none();
    ensure!(is_short, "more than the limit of {MAX_GAMES} positions");
    let is_title = |line: &str| {
        matches!(line.parse::<GameLine>(), Err(GameLineError::Start(_))) && !line.contains("moves")
    };
    let lines = meaningful_lines(text).skip_while(|(line, _)| is_title(line));
    let read = |line: &str| accept(line.parse()?);
    let games = lines.map(|(line, number)| read(line).with_context(|| format!("line {number}")));
    let games = games.collect::<anyhow::Result<Vec<T>>>()?;
    ensure!(!games.is_empty(), "no line holds a position");
    Ok(games)
}
