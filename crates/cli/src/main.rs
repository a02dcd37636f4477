//! The `taleweft` binary. The wheel's command runs the same library.

use std::process::ExitCode;

fn main() -> ExitCode {
    taleweft_cli::run(std::env::args_os(), Vec::from_iter(std::env::current_exe().map(Into::into))).into()
}
