//! Matches between USI engines: playing them, keeping them, and what they show.
//!
//! [`Terms`] say what a match is, and a game's number decides its opening and colours. So any game
//! can be played at any time on any machine, which is all that resuming and sharding need.

mod adjudication;
mod as_text;
mod bout;
mod clock;
mod folder;
mod journal;
mod openings;
mod page;
mod played;
mod player;
mod run;
mod set_ups;
mod standings;
mod summary;
mod table;
mod terms;

pub(crate) use adjudication::Adjudication;
pub(crate) use clock::{Limits, ReplayClocks};
pub(crate) use folder::Folder;
pub(crate) use openings::Openings;
pub(crate) use player::{Launcher, Player};
pub(crate) use run::Match;
pub(crate) use standings::Standings;
pub(crate) use summary::Summary;
pub(crate) use terms::{MAX_GAMES, Replays, Terms};
