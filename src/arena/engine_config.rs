//! One engine of a match: its command, options and limits.

use serde::{Deserialize, Serialize};

use super::Limits;

/// USI options' names and values, in the order of sending.
pub(crate) type Options = Vec<(String, String)>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct EngineConfig {
    pub(crate) name: String,
    /// A path, a name on the `PATH`, or [`Self::OWN_PROGRAM`].
    pub(crate) program: String,
    pub(crate) arguments: Vec<String>,
    /// Where it runs, if not in the current folder.
    pub(crate) folder: Option<String>,
    /// Whether it runs in the folder that holds its program, as frontends start it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) own_folder: bool,
    /// Those that the user has set.
    pub(crate) options: Options,
    pub(crate) limits: Limits,
    /// Whether it thinks on its opponent's time. Only an engine with a clock does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) ponder: bool,
}

impl EngineConfig {
    /// What stands for the running program.
    pub(crate) const OWN_PROGRAM: &str = "self";

    /// Whether the two differ in nothing but name.
    pub(crate) fn is_identical_to(&self, other: &Self) -> bool {
        *self == Self { name: self.name.clone(), ..other.clone() }
    }

    pub(crate) fn sets(&self, option: &str) -> bool {
        self.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(option))
    }
}
