//! An engine as a match knows it, and getting it ready to play.

use std::path::{self, Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, process};

use anyhow::{Context, anyhow};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Limits;
use crate::rules::{Preset, Rules};
use crate::usi::client::{Client, Failure, Identity};
use crate::usi::protocol::{Command, EnteringKingRule, OptionSpec};

/// One side of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) name: String,
    /// A path, a name on the `PATH`, or [`Self::OWN_PROGRAM`].
    pub(crate) program: String,
    pub(crate) arguments: Vec<String>,
    /// Where it runs, if not in the current folder.
    pub(crate) folder: Option<String>,
    /// The user's USI options, in the order of sending.
    pub(crate) options: Vec<(String, String)>,
    pub(crate) limits: Limits,
}

impl Player {
    /// What stands for the running program.
    pub(crate) const OWN_PROGRAM: &str = "self";

    /// Whether the two differ in nothing but name.
    pub(crate) fn is_twin_of(&self, other: &Self) -> bool {
        *self == Self { name: self.name.clone(), ..other.clone() }
    }

    pub(crate) fn sets(&self, option: &str) -> bool {
        self.options.iter().any(|(name, _)| name.eq_ignore_ascii_case(option))
    }
}

/// Starts engines, and tells them the rules.
pub(crate) struct Launcher<'a> {
    pub(crate) preset: Preset,
    pub(crate) rules: Rules,
    /// How long an engine may take over anything that no clock limits.
    pub(crate) patience: Duration,
    /// Set to break off the match.
    pub(crate) cancel: &'a AtomicBool,
    /// Where the running program is. Linux forgets that once the file is replaced.
    own_program: PathBuf,
}

impl<'a> Launcher<'a> {
    pub(crate) fn new(
        (preset, rules): (Preset, Rules),
        patience: Duration,
        cancel: &'a AtomicBool,
    ) -> anyhow::Result<Self> {
        let own_program = env::current_exe().context("cannot find this program's own file")?;
        Ok(Self { preset, rules, patience, cancel, own_program })
    }

    /// Checks that the engine starts and gets ready, and returns what it says about itself.
    pub(crate) fn audition(&self, player: &Player) -> anyhow::Result<Identity> {
        let (client, identity) = self.launch(player)?;
        client.quit();
        Ok(identity)
    }

    /// Starts the engine and has it get ready.
    pub(super) fn launch(&self, player: &Player) -> anyhow::Result<(Client<'a>, Identity)> {
        let mut client = self.spawn(player)?;
        let identity = self.set_up(player, &mut client);
        Ok((
            client,
            identity.map_err(|failure| anyhow!("the engine '{}' {failure}", player.program))?,
        ))
    }

    fn spawn(&self, player: &Player) -> anyhow::Result<Client<'a>> {
        let is_here =
            |name: &str| [name, &format!("{name}.exe")].iter().any(|it| Path::new(it).is_file());
        let mut command = process::Command::new(match player.program.as_str() {
            Player::OWN_PROGRAM => self.own_program.clone(),
            // Systems disagree on whether a relative path starts from the child's folder.
            program if program.contains(path::is_separator) => path::absolute(program)?,
            // As at the Windows prompt, the current folder is searched too.
            program if cfg!(windows) && is_here(program) => path::absolute(program)?,
            program => program.into(),
        });
        command.args(&player.arguments);
        let mut place = String::new();
        if let Some(folder) = &player.folder {
            command.current_dir(folder);
            place = format!(" in '{folder}'");
        }
        Client::spawn(command, self.cancel)
            .with_context(|| format!("cannot start the engine '{}'{place}", player.program))
    }

    /// Greets a new engine, sets its options, and waits until it is ready.
    fn set_up(&self, player: &Player, client: &mut Client) -> Result<Identity, Failure> {
        let identity = client.introduce(self.patience)?;
        let unset = identity.options.iter().filter(|option| !player.sets(&option.name));
        let implied = unset.filter_map(|option| Some((option.name.clone(), self.value(option)?)));
        for (name, value) in implied.chain(player.options.iter().cloned()) {
            client.send(&Command::SetOption { name, value })?;
        }
        Ok(Identity { remarks: client.ready(self.patience)?, ..identity })
    }

    /// The value that the match implies for an option, if the engine can take it.
    fn value(&self, option: &OptionSpec) -> Option<String> {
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
