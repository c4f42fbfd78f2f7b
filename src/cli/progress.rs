//! Progress bars, which show only when standard error is a terminal.

use indicatif::{ProgressBar, ProgressStyle};

pub(super) fn bar(label: &'static str, len: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}% {eta:>3} left  {msg}");
    ProgressBar::new(len).with_style(style.expect("the template is valid")).with_prefix(label)
}
