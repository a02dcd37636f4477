//! The `taleweft` command. It reads arguments, calls the API and shows the result.

mod arguments;
mod commands;
mod console;
mod failure;
mod signals;

use std::ffi::OsString;

use clap::Parser;
use clap::builder::styling::{AnsiColor, Styles};

const EXAMPLES: &str = "\
Examples:
  taleweft chains story.txt                      Each actor's chain through a story
  taleweft events news/ --verb arrest --triples  Who arrested whom
  taleweft read news.csv -o news.jsonl.zst       Read once; every command takes the result

Exit codes: 0 for success, 1 if an input or the output failed, 2 for a wrong call.";

const STYLES: Styles = Styles::styled()
    .header(AnsiColor::Magenta.on_default().bold())
    .usage(AnsiColor::Magenta.on_default().bold())
    .literal(AnsiColor::Cyan.on_default().bold());

/// Turns English text into stories: who did what to whom, and each actor's chain through a text
#[derive(Parser)]
#[command(name = "taleweft", version, after_help = EXAMPLES, styles = STYLES, max_term_width = 120)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs a command line, whose first word is the program's name, and gives the exit code. It may also end the process.
///
/// `program` has the words that start this program anew, which it takes to close a library on Ctrl-C.
pub fn run(words: impl IntoIterator<Item = OsString>, program: Vec<OsString>) -> u8 {
    signals::set_program(program);
    Arguments::parse_from(words).command.run().map_or_else(failure::Failure::report, |()| 0)
}
