//! The arguments of every command that writes results, and the run that joins them to its inputs.

use std::io;
use std::path::{Path, PathBuf};

use anstream::ColorChoice;

use clap::{Args, ValueHint};
use taleweft::{Destination, Error, Inputs, Output, OutputFormat, Pipeline, Progress, Records, Screen};

use super::{InputArguments, one_of};
use crate::console::Console;
use crate::failure::Failure;
use crate::signals::remove_on_signal;

/// The widest that text is laid out, however wide the terminal.
const WIDEST: usize = 120;

/// `DOCUMENTS` is for a command that writes whole documents, which have other formats than rows.
/// `PICTURE` is for one whose rows can also be drawn, and `NETWORK` for one whose rows are edges.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments<const DOCUMENTS: bool = false, const PICTURE: bool = false, const NETWORK: bool = false> {
    /// Write to this file, whole or not at all. Its extension gives the format; .gz, .xz or .zst packs it
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// The output's format; excel-csv is CSV that Excel opens as UTF-8 [default: by the file's extension, else the first]
    #[arg(short, long, value_parser = one_of(OutputArguments::<DOCUMENTS, PICTURE, NETWORK>::FORMATS))]
    format: Option<OutputFormat>,
}

impl<const DOCUMENTS: bool, const PICTURE: bool, const NETWORK: bool> OutputArguments<DOCUMENTS, PICTURE, NETWORK> {
    const FORMATS: &[OutputFormat] = match (DOCUMENTS, PICTURE) {
        (true, _) => OutputFormat::FOR_DOCUMENTS,
        (_, true) => OutputFormat::FOR_PICTURES,
        _ if NETWORK => OutputFormat::FOR_NETWORKS,
        _ => OutputFormat::FOR_ROWS,
    };

    /// Opens the inputs and the output, lets `write` fill the one from the other, and shows its progress and problems.
    pub fn run(
        &self,
        input: &InputArguments,
        write: impl FnOnce(&Pipeline, Records, Destination, &mut Console) -> Result<Progress, Error>,
    ) -> Result<(), Failure> {
        let mut inputs = input.inputs();
        self.spare(&mut inputs)?;
        let destination = self.destination()?;
        let records = input.records(inputs)?;
        let mut console = Console::new(destination.output.is_terminal());
        let progress = write(&input.pipeline()?, records, destination, &mut console)?;
        console.finish(progress)
    }

    /// Refuses to write over an input.
    pub fn spare(&self, inputs: &mut Inputs) -> Result<(), Failure> {
        inputs.spare(self.file(), DOCUMENTS).map_err(|error| Failure::WrongCall(error.to_string()))
    }

    pub fn destination(&self) -> Result<Destination<'static>, Failure> {
        let format = self.format()?;
        let output = self.output()?;
        if format == OutputFormat::Parquet && output.is_terminal() {
            return Err(Failure::WrongCall("Parquet is not for a terminal; name a file with -o".into()));
        }
        let width = terminal_size::terminal_size_of(io::stdout()).filter(|_| output.is_terminal());
        // Making this stream also tells a console of Windows to take colour codes, and finds out whether it does.
        let takes_colours = || anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi;
        let screen = Screen {
            has_colours: self.file().is_none() && takes_colours(),
            width: width.map(|(width, _)| usize::from(width.0).min(WIDEST)),
        };
        Ok(Destination { output, format, screen })
    }

    /// The file or stdout, for what has a format of its own.
    pub fn output(&self) -> Result<Output<'static>, Failure> {
        let output = self.file().map_or_else(|| Ok(Output::stdout()), Output::create)?;
        if let Some(draft) = output.draft() {
            remove_on_signal(draft.to_owned());
        }
        Ok(output)
    }

    /// The file's name, if nothing else gives the format.
    pub fn name_alone(&self) -> Option<&str> {
        self.file().filter(|_| self.format.is_none())?.to_str()
    }

    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != "-")
    }

    pub fn format(&self) -> Result<OutputFormat, Failure> {
        match (self.format, self.file()) {
            (Some(format), _) => Ok(format),
            (None, None) => Ok(Self::FORMATS[0]),
            (None, Some(file)) => OutputFormat::of_path(file, Self::FORMATS).map_err(|extension| {
                let names = Self::FORMATS.iter().map(|format| format.as_str()).collect::<Vec<_>>().join(", ");
                Failure::WrongCall(format!(
                    "this command writes no .{extension}; end the name in, or pass --format with, one of: {names}"
                ))
            }),
        }
    }
}
