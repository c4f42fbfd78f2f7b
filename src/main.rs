//! The `tachiai` program.

fn main() -> std::process::ExitCode {
    tachiai::cli::main()
}
