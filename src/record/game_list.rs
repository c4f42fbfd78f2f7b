//! Files with one USI game on each line, such as openings and test positions.

use anyhow::Context;

use super::game_line::{GameLine, GameLineError};

/// The lines of `text` with their numbers, but for blank ones and those that begin with `#`.
pub(crate) fn meaningful_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().map(str::trim).zip(1..).filter(|(it, _)| !it.is_empty() && !it.starts_with('#'))
}

/// What `accept` makes of each game in `text`. A title above the first game is passed over.
pub(crate) fn read_game_list<T>(
    text: &str,
    accept: impl Fn(GameLine) -> anyhow::Result<T>,
) -> anyhow::Result<Vec<T>> {
    let is_title = |line: &str| {
        matches!(line.parse::<GameLine>(), Err(GameLineError::Start(_))) && !line.contains("moves")
    };
    let lines = meaningful_lines(text).skip_while(|(line, _)| is_title(line));
    let read = |line: &str| accept(line.parse()?);
    let games = lines.map(|(line, number)| read(line).with_context(|| format!("line {number}")));
    let games = games.collect::<anyhow::Result<Vec<T>>>()?;
    anyhow::ensure!(!games.is_empty(), "no line holds a position");
    Ok(games)
}
