//! The `wave` command.

mod commands;
mod diagnostics;
mod encoding;
mod expectations;
mod failure;
mod input;
mod levels;
mod pages;
mod setup;
mod terminal;
#[cfg(windows)]
mod wildcards;

use std::process::ExitCode;
use std::{env, panic, thread};

use clap::{ColorChoice, Parser};

use commands::Command;

/// Compiling makes many small allocations, on which the system's allocator spends over a quarter of the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const FOOTER: &str = "\
Exit status: 0 on success; 1 if the input has errors or a check failed; 2 for wrong usage, or a file that cannot be \
read or written.";

/// Decide what spawns in a game, and when.
#[derive(Parser)]
#[command(name = "wave", bin_name = "wave", version, max_term_width = 100, after_help = FOOTER)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; `auto` means only on a terminal
    #[arg(
        long,
        alias = "colour",
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        display_order = 99
    )]
    color: ColorChoice,
}

/// Many times what the deepest level takes. The main thread's stack is whatever the system allows.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    match thread::Builder::new().stack_size(STACK_BYTES).spawn(run) {
        Ok(worker) => worker.join().unwrap_or_else(|it| panic::resume_unwind(it)),
        Err(_) => run(),
    }
}

fn run() -> ExitCode {
    let words = env::args_os();
    #[cfg(windows)]
    let words = words.flat_map(wildcards::expand);
    let arguments =
        Arguments::try_parse_from(words).unwrap_or_else(|error| printable_error(error).exit());
    terminal::choose_colour(arguments.color);
    match arguments.command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

/// Clap quotes arguments as they are, and a shell's `*` can make one of any file's name.
fn printable_error(error: clap::Error) -> clap::Error {
    let words =
        env::args_os().map(|word| terminal::printable(&word.to_string_lossy()).into_owned());
    Arguments::try_parse_from(words).err().unwrap_or(error)
}
