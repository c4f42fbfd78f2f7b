//! The report of a tuning run: a plot of each parameter's value against the games played.

use askama::Template;

use super::page::{STYLE, script};
use super::viewer::Viewer;
use crate::i18n::Language;
use crate::statistics::Interval;

/// It is in English.
#[derive(Clone, Debug)]
pub(crate) struct TunePage {
    /// Labels and values.
    pub(crate) settings: Vec<(String, String)>,
    pub(crate) games_played: u32,
    pub(crate) games: u32,
    pub(crate) params: Vec<ShownParam>,
    /// The present values, as a parameter file.
    pub(crate) tuned: String,
}

#[derive(Clone, Debug)]
pub(crate) struct ShownParam {
    pub(crate) name: String,
    pub(crate) start: f64,
    pub(crate) value: f64,
    pub(crate) min: f64,
    pub(crate) max: f64,
    pub(crate) step: f64,
    /// The value after so many games.
    pub(crate) history: Vec<(u32, f64)>,
}

#[derive(Template)]
#[template(path = "tune.html", config = "src/report/askama.toml")]
struct TuneTemplate<'a> {
    page: &'a TunePage,
    /// It has no games.
    viewer: Viewer<'a>,
}

/// One parameter's plot, in percent of its width and height.
struct Plot {
    /// For an SVG `polyline`.
    points: String,
    /// How far down the first value lies.
    level: f64,
    top: String,
    bottom: String,
}

impl TunePage {
    /// The whole file.
    pub(crate) fn html(&self) -> String {
        TuneTemplate { page: self, viewer: Viewer::new(Language::English, &[], 0) }.to_string()
    }

    /// It spans whole steps on either side of the start, so that noise looks as small as it is.
    fn plot(&self, param: &ShownParam) -> Plot {
        let steps = || param.history.iter().map(|(_, value)| (value - param.start) / param.step);
        let low = steps().fold(-1.0, f64::min).floor();
        let span = Interval { low, high: steps().fold(1.0, f64::max).ceil() };
        let points = param.history.iter().zip(steps()).map(|(&(games, _), steps)| {
            let x = 100.0 * f64::from(games) / f64::from(self.games.max(1));
            format!("{x:.1},{:.1}", 100.0 - span.place(steps))
        });
        // Single precision hides the error of the sum.
        let label = |steps: f64| ((param.start + steps * param.step) as f32).to_string();
        Plot {
            points: points.collect::<Vec<_>>().join(" "),
            level: 100.0 - span.place(0.0),
            top: label(span.high),
            bottom: label(span.low),
        }
    }
}
