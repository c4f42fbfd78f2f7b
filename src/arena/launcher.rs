//! Starting an engine, and getting it ready to play.

use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, process};

use anyhow::{Context, anyhow};
use strum::VariantArray;

use super::EngineConfig;
use crate::rules::{Preset, Rules};
use crate::usi::client::{Client, EngineError, EngineInfo};
use crate::usi::protocol::{Command, EnteringKingRule, OptionSpec};

/// Starts engines, and tells them the rules.
pub(crate) struct Launcher<'a> {
    pub(crate) preset: Preset,
    pub(crate) rules: Rules,
    /// How long an engine may take over anything that no clock limits.
    pub(crate) timeout: Duration,
    /// Set to interrupt the match.
    pub(crate) cancel: &'a AtomicBool,
    /// Where the running program is. Linux forgets that once the file is replaced.
    own_program: PathBuf,
}

impl<'a> Launcher<'a> {
    pub(crate) fn new(
        (preset, rules): (Preset, Rules),
        timeout: Duration,
        cancel: &'a AtomicBool,
    ) -> anyhow::Result<Self> {
        let own_program = env::current_exe().context("cannot find this program's own file")?;
        Ok(Self { preset, rules, timeout, cancel, own_program })
    }

    /// Checks that the engine starts and gets ready, and returns what it says about itself.
    pub(crate) fn check(&self, engine: &EngineConfig) -> anyhow::Result<EngineInfo> {
        let (client, info) = self.launch(engine)?;
        client.quit();
        Ok(info)
    }

    /// Starts the engine and has it get ready.
    pub(super) fn launch(&self, engine: &EngineConfig) -> anyhow::Result<(Client<'a>, EngineInfo)> {
        let mut client = self.spawn(engine)?;
        let info = self.initialize(engine, &mut client);
        Ok((client, info.map_err(|error| anyhow!("the engine '{}' {error}", engine.program))?))
    }

    fn spawn(&self, engine: &EngineConfig) -> anyhow::Result<Client<'a>> {
        let is_here =
            |name: &str| [name, &format!("{name}.exe")].iter().any(|it| Path::new(it).is_file());
        let mut command = process::Command::new(match engine.program.as_str() {
            EngineConfig::OWN_PROGRAM => self.own_program.clone(),
            // Systems disagree on whether a relative path starts from the child's folder.
            program if program.contains(path::is_separator) => path::absolute(program)?,
            // As at the Windows prompt, the current folder is searched too.
            program if cfg!(windows) && is_here(program) => path::absolute(program)?,
            program => program.into(),
        });
        command.args(&engine.arguments);
        let mut place = String::new();
        if let Some(folder) = &engine.folder {
            command.current_dir(folder);
            place = format!(" in '{folder}'");
        }
        Client::spawn(command, self.cancel)
            .with_context(|| format!("cannot start the engine '{}'{place}", engine.program))
    }

    /// Sends `usi`, sets the options, and waits until the engine is ready.
    fn initialize(
        &self,
        engine: &EngineConfig,
        client: &mut Client,
    ) -> Result<EngineInfo, EngineError> {
        let info = client.handshake(self.timeout)?;
        let unset = info.options.iter().filter(|option| !engine.sets(&option.name));
        let implied =
            unset.filter_map(|option| Some((option.name.clone(), self.implied_value(option)?)));
        for (name, value) in implied.chain(engine.options.iter().cloned()) {
            client.send(&Command::SetOption { name, value })?;
        }
        Ok(EngineInfo { info_strings: client.ready(self.timeout)?, ..info })
    }

    /// The value that the match implies for an option, if the engine can take it.
    fn implied_value(&self, option: &OptionSpec) -> Option<String> {
        let offered = |value: &str| option.choices.iter().find(|&known| known == value).cloned();
        match option.name.as_str() {
            "USI_Ponder" => Some(false.to_string()),
            // A match has openings of its own.
            "VariedOpeningMoves" => Some(0.to_string()),
            "Rules" => offered(&self.preset.to_string()),
            "MaxMovesToDraw" => {
                let limit = i64::from(self.rules.move_limit.unwrap_or(0));
                let range = option.min.unwrap_or(0)..=option.max.unwrap_or(i64::MAX);
                range.contains(&limit).then(|| limit.to_string())
            }
            "EnteringKingRule" => {
                let named = |credit: bool| {
                    let fits = |rule: &&EnteringKingRule| {
                        rule.meaning().is_some_and(|(kind, credits)| {
                            kind == self.rules.entering_king && credits != Some(!credit)
                        })
                    };
                    offered(&EnteringKingRule::VARIANTS.iter().find(fits)?.to_string())
                };
                named(self.rules.handicap_credit).or_else(|| named(false))
            }
            _ => None,
        }
    }
}
