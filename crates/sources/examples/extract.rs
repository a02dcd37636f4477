//! Writes the documents of some inputs as JSON Lines without reading them, for the benchmark of PDFs.

use std::io::{self, Write};
use std::process::ExitCode;

use taleweft_sources::{InputOptions, Inputs};

fn main() -> io::Result<ExitCode> {
    let (mut output, mut code) = (io::stdout().lock(), ExitCode::SUCCESS);
    for record in Inputs::new(std::env::args_os().skip(1), InputOptions::default()).records() {
        match record.and_then(|record| record.load()) {
            Ok(loaded) => writeln!(output, "{}", serde_json::to_string(&loaded.document)?)?,
            Err(error) => {
                eprintln!("{error}");
                code = if error.is_failure() { ExitCode::FAILURE } else { code };
            }
        }
    }
    Ok(code)
}
