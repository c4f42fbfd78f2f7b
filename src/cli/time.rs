//! Times as flags take them.

use anyhow::Context;

/// A time with a unit, or a bare number of milliseconds as in USI.
pub(super) fn milliseconds(text: &str) -> anyhow::Result<u32> {
    let ms = text.parse().or_else(|_| humantime::parse_duration(text).map(|it| it.as_millis()));
    let ms = ms.ok().context("expected a time such as 100ms, 2.5s or 10m")?;
    ms.try_into().ok().context("the longest time is 49 days")
}
