//! The keys of [`Record::headers`](super::Record::headers), which are those of KIF.

pub(crate) const EVENT: &str = "棋戦";
pub(crate) const SITE: &str = "場所";
/// Its value has the form `2025/08/30 01:21:51`.
pub(crate) const START_TIME: &str = "開始日時";
pub(crate) const END_TIME: &str = "終了日時";
pub(crate) const TIME_LIMIT: &str = "持ち時間";
pub(crate) const OPENING: &str = "戦型";
const NOTE: &str = "備考";
pub(super) const MAX_MOVES: &str = "最大手数";
pub(super) const JISHOGI: &str = "持将棋";

/// Each key with its name in CSA.
pub(super) const IN_CSA: [(&str, &str); 9] = [
    (EVENT, "EVENT"),
    (SITE, "SITE"),
    (START_TIME, "START_TIME"),
    (END_TIME, "END_TIME"),
    (TIME_LIMIT, "TIME_LIMIT"),
    (OPENING, "OPENING"),
    (NOTE, "NOTE"),
    (MAX_MOVES, "MAX_MOVES"),
    (JISHOGI, "JISHOGI"),
];
