//! Warnings about flags that have no effect. They are not errors, since scripts may pass them.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use super::output::note;

/// A subcommand's flags, and which of them the user wrote.
pub(super) struct GivenFlags<'a> {
    pub(super) command: &'a Command,
    pub(super) matches: &'a ArgMatches,
}

impl GivenFlags<'_> {
    /// Warns of each of `flags` that was given, unless `is_used`. `reason` ends the sentence.
    pub(super) fn warn_unless(&self, is_used: bool, flags: &[&str], reason: &str) {
        debug_assert!(flags.iter().all(|&flag| self.all().any(|(name, _)| name == flag)));
        let unused = self.given().filter(|flag| !is_used && flags.contains(flag));
        unused.for_each(|flag| warn(flag, reason));
    }

    /// Warns of every flag that was given, apart from `used`.
    pub(super) fn warn_of_all_but(&self, used: &[&str], reason: &str) {
        self.given().filter(|flag| !used.contains(flag)).for_each(|flag| warn(flag, reason));
    }

    fn given(&self) -> impl Iterator<Item = &str> {
        let source = |arg: &Arg| self.matches.value_source(arg.get_id().as_str());
        let given =
            self.all().filter(move |(_, arg)| source(arg) == Some(ValueSource::CommandLine));
        given.map(|(name, _)| name)
    }

    fn all(&self) -> impl Iterator<Item = (&str, &Arg)> {
        self.command.get_arguments().filter_map(|arg| Some((arg.get_long()?, arg)))
    }
}

/// `flag` is its long name, without the dashes.
pub(super) fn warn(flag: &str, reason: &str) {
    note(format_args!("Warning: --{flag} has no effect {reason}"));
}
