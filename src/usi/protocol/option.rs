//! How an engine declares an option.

use std::fmt;

use super::words::{EMPTY, Words, field};

/// An `option` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct OptionSpec {
    pub(crate) name: String,
    pub(crate) kind: OptionKind,
    /// Empty for `<empty>`; a button has none.
    pub(crate) default: Option<String>,
    pub(crate) min: Option<i64>,
    pub(crate) max: Option<i64>,
    /// The values of a combo.
    pub(crate) choices: Vec<String>,
}

/// The control that a frontend shows for an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum OptionKind {
    Check,
    Spin,
    Combo,
    Button,
    String,
    Filename,
}

impl OptionSpec {
    /// An option with no default, range or choices.
    pub(crate) fn new(name: &str, kind: OptionKind) -> Self {
        Self { name: name.to_owned(), kind, default: None, min: None, max: None, choices: vec![] }
    }

    /// Names and values should be single words, but engines that descend from chess use several.
    pub(super) fn read(mut words: Words) -> Option<Self> {
        let name = words.accept("name").then(|| words.until(&["type"]))?;
        words.accept("type");
        let mut spec = Self::new(name, words.parse()?);
        while let Some(keyword) = words.next() {
            let value = words.until(&["default", "min", "max", "var"]);
            match keyword {
                "default" => {
                    spec.default = Some(if value == EMPTY { "" } else { value }.to_owned())
                }
                "min" => spec.min = value.parse().ok(),
                "max" => spec.max = value.parse().ok(),
                "var" => spec.choices.push(value.to_owned()),
                _ => {}
            }
        }
        Some(spec)
    }
}

impl fmt::Display for OptionSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type {}", self.name, self.kind)?;
        let default =
            self.default.as_deref().map(|text| if text.is_empty() { EMPTY } else { text });
        field(f, "default", default)?;
        field(f, "min", self.min)?;
        field(f, "max", self.max)?;
        self.choices.iter().try_for_each(|choice| write!(f, " var {choice}"))
    }
}
