//! The command line: one file per subcommand.

mod bench;
mod perft;
mod rule_flags;
mod speed;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A shogi engine that is also the referee. With no subcommand it speaks USI.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Bench(bench::Arguments),
    Perft(perft::Arguments),
}

/// Runs the program.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    let outcome = match Arguments::parse().command {
        Command::Bench(arguments) => arguments.run(),
        Command::Perft(arguments) => arguments.run(),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("tachiai: {error:#}");
            ExitCode::FAILURE
        }
    }
}
