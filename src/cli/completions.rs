//! `tachiai completions`.

use clap_complete::Shell;

use super::output;

/// Print a script that completes subcommands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(tachiai completions bash)
  tachiai completions powershell | Out-String | Invoke-Expression")]
pub(super) struct Arguments {
    /// The shell that will run the script
    shell: Shell,
}

impl Arguments {
    pub(super) fn run(self, mut program: clap::Command) -> anyhow::Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, env!("CARGO_PKG_NAME"), &mut script);
        output::print(String::from_utf8(script)?.lines())
    }
}
