//! The kinds of value that an option holds.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use strum::VariantNames;

use crate::usi::protocol::{OptionKind, OptionSpec};

pub(super) trait Setting {
    /// Its declaration, with the current value as the default.
    fn spec(&self, name: &str) -> OptionSpec;

    /// Takes the value in `text`, or says what it would have taken.
    fn set(&mut self, text: &str) -> Result<(), String>;
}

/// A box to tick.
pub(super) struct Check(pub(super) bool);

/// A box that shows no tick, and is `None` until a frontend sets it.
pub(super) struct Unset(pub(super) Option<bool>);

pub(super) struct Spin<T> {
    pub(super) value: T,
    range: RangeInclusive<T>,
}

pub(super) struct Combo<T>(pub(super) T);

/// A path that a frontend may let the user browse for.
pub(super) struct FileName(pub(super) String);

impl Check {
    pub(super) fn is_on(&self) -> bool {
        self.0
    }
}

impl<T> Spin<T> {
    pub(super) fn new(value: T, range: RangeInclusive<T>) -> Self {
        Self { value, range }
    }
}

fn spec(name: &str, kind: OptionKind, default: impl Display) -> OptionSpec {
    OptionSpec { default: Some(default.to_string()), ..OptionSpec::new(name, kind) }
}

impl Setting for Check {
    fn spec(&self, name: &str) -> OptionSpec {
        spec(name, OptionKind::Check, self.is_on())
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        read_tick(text).map(|is_on| self.0 = is_on)
    }
}

impl Setting for Unset {
    fn spec(&self, name: &str) -> OptionSpec {
        spec(name, OptionKind::Check, self.0 == Some(true))
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        read_tick(text).map(|is_on| self.0 = Some(is_on))
    }
}

fn read_tick(text: &str) -> Result<bool, String> {
    match text {
        // uci2wb passes on XBoard's digits.
        "0" | "1" => Ok(text == "1"),
        _ => Ok(text.to_ascii_lowercase().parse().or(Err("true or false"))?),
    }
}

impl<T: Display + FromStr + PartialOrd> Setting for Spin<T> {
    fn spec(&self, name: &str) -> OptionSpec {
        let [min, max] =
            [self.range.start(), self.range.end()].map(|end| end.to_string().parse().ok());
        OptionSpec { min, max, ..spec(name, OptionKind::Spin, &self.value) }
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        let expected = || format!("a number from {} to {}", self.range.start(), self.range.end());
        let value = text.parse().ok().filter(|value| self.range.contains(value));
        self.value = value.ok_or_else(expected)?;
        Ok(())
    }
}

impl<T: Display + FromStr + VariantNames> Setting for Combo<T> {
    fn spec(&self, name: &str) -> OptionSpec {
        let choices = T::VARIANTS.iter().map(ToString::to_string).collect();
        OptionSpec { choices, ..spec(name, OptionKind::Combo, &self.0) }
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        self.0 = text.parse().map_err(|_| format!("one of {}", T::VARIANTS.join(", ")))?;
        Ok(())
    }
}

impl Setting for String {
    fn spec(&self, name: &str) -> OptionSpec {
        spec(name, OptionKind::String, self)
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        // Windows puts quotes around a copied path.
        text.trim_matches('"').clone_into(self);
        Ok(())
    }
}

impl Setting for FileName {
    fn spec(&self, name: &str) -> OptionSpec {
        spec(name, OptionKind::Filename, &self.0)
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        self.0.set(text)
    }
}
