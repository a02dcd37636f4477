//! `taleweft completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use taleweft::Output;

use crate::Arguments;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  taleweft completions bash > ~/.local/share/bash-completion/completions/taleweft
  taleweft completions fish > ~/.config/fish/completions/taleweft.fish";

/// Print a shell's completions
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "taleweft", &mut script);
        Ok(Output::stdout().finish_with(script)?)
    }
}
