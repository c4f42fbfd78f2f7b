//! An engine's time control and search limits.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// One engine's limits. Times are in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// Main time for the whole game.
    pub(crate) time: Option<u32>,
    pub(crate) byoyomi: Option<u32>,
    pub(crate) increment: Option<u32>,
    pub(crate) movetime: Option<u32>,
    /// `go infinite`, and `stop` after this long, for engines that cannot keep a short time.
    pub(crate) stop_after: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
}

impl Limits {
    /// Why the limits make no sense together, if they do not.
    pub(crate) fn conflict(&self) -> Option<&'static str> {
        let only_stop_after = Self { stop_after: self.stop_after, ..Self::default() };
        if self.byoyomi.is_some() && self.increment.is_some() {
            Some("a clock has byoyomi or an increment, not both")
        } else if self.movetime.is_some() && self.has_clock() {
            Some("movetime cannot be combined with a clock")
        } else if self.stop_after.is_some() && *self != only_stop_after {
            Some("stop-after cannot be combined with another limit")
        } else if self.is_timed() && self.times().iter().all(|time| time.1.unwrap_or(0) == 0) {
            Some("the time control gives no time")
        } else {
            None
        }
    }

    pub(crate) fn is_timed(&self) -> bool {
        self.times().iter().any(|(_, time)| time.is_some())
    }

    /// Whether time carries over from one move to the next.
    pub(crate) fn has_clock(&self) -> bool {
        self.time.or(self.byoyomi).or(self.increment).is_some()
    }

    fn times(&self) -> [(&'static str, Option<u32>); 5] {
        [
            ("main time", self.time),
            ("byoyomi", self.byoyomi),
            ("increment", self.increment),
            ("a move", self.movetime),
            ("a move, then stop", self.stop_after),
        ]
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = self.times().map(|(name, time)| {
            time.map(|time| format!("{} {name}", humantime::format_duration(duration(time))))
        });
        let nodes = self.nodes.map(|nodes| format!("{nodes} nodes"));
        let depth = self.depth.map(|depth| format!("depth {depth}"));
        let parts: Vec<_> = times.into_iter().chain([nodes, depth]).flatten().collect();
        f.write_str(&parts.join(", "))
    }
}

pub(super) fn duration(ms: impl Into<Option<u32>>) -> Duration {
    Duration::from_millis(ms.into().unwrap_or(0).into())
}
