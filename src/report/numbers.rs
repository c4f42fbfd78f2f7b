//! Numbers and times as the pages show them.

use std::time::Duration;

/// A move's time, as finely as it was measured: `12 ms`, `1.5 s`, `0:07`, `1:02:03`.
pub(super) fn duration(time: Duration) -> String {
    let (seconds, millis) = (time.as_secs(), time.subsec_millis());
    match seconds {
        0 if !time.is_zero() => format!("{millis} ms"),
        ..60 if millis > 0 => format!("{seconds}.{} s", millis / 100),
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

/// `number` with its sign, to `decimals` places.
pub(super) fn signed(number: f64, decimals: usize) -> String {
    let size = format!("{:.decimals$}", number.abs()).replace("inf", "∞");
    if number.is_nan() {
        "?".to_owned()
    } else if size.parse() == Ok(0.0) {
        size
    } else {
        format!("{}{size}", if number < 0.0 { '−' } else { '+' })
    }
}
