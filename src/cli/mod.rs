//! The command line: one file per subcommand.

mod analyze;
mod arena;
mod bench;
mod completions;
mod datagen;
mod games;
mod interrupt;
mod judge;
mod r#match;
mod mate;
mod network;
mod output;
mod perft;
mod progress;
mod rule_flags;
mod speed;
mod threads;
mod time;
mod train;

use std::io;
use std::process::ExitCode;

use anyhow::Context;
use clap::{CommandFactory, Parser, Subcommand};

use crate::usi;

/// A shogi engine that is also the referee. With no subcommand it speaks USI.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Analyze(analyze::Arguments),
    Mate(mate::Arguments),
    Judge(judge::Arguments),
    Match(Box<r#match::Arguments>),
    Bench(bench::Arguments),
    Perft(Box<perft::Arguments>),
    Datagen(datagen::Arguments),
    Train(train::Arguments),
    Completions(completions::Arguments),
}

/// Runs the program.
pub fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    // Windows leaves wildcards for each program to expand.
    let arguments = Arguments::parse_from(wild::args_os());
    match run(arguments.command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(error);
            ExitCode::FAILURE
        }
    }
}

fn run(command: Option<Command>) -> anyhow::Result<()> {
    let Some(command) = command else {
        return usi::session::run(io::stdin().lock()).context("lost contact with the frontend");
    };
    match command {
        Command::Analyze(arguments) => arguments.run(),
        Command::Mate(arguments) => arguments.run(),
        Command::Bench(arguments) => arguments.run(),
        Command::Judge(arguments) => arguments.run(),
        Command::Match(arguments) => arguments.run(),
        Command::Perft(arguments) => arguments.run(),
        Command::Datagen(arguments) => arguments.run(),
        Command::Train(arguments) => arguments.run(),
        Command::Completions(arguments) => arguments.run(Arguments::command()),
    }
}
