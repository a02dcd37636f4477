//! `taleweft remove`

use std::io::{IsTerminal, stderr, stdin};

use clap::Args;
use taleweft::Error;
use taleweft::library::Removal;

use crate::arguments::{OutputArguments, SelectionArguments};
use crate::failure::{Failure, tell_note};

const EXAMPLES: &str = "\
A document goes with its versions and corrections, and is wiped from the file. Your own files are never touched.
Stories keep what they have quoted, and are named first. If a name is unknown, nothing is removed.

Examples:
  taleweft remove letters/1912.txt              One document, by its id or its file
  taleweft remove letters/                      All that came from a folder
  taleweft remove --collection drafts           A collection, with the documents that are in no other
  taleweft remove news-17 --collection news     Out of a collection, and out of the library if it is in no other";

/// Remove documents from the library
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Remove {
    /// Documents' ids, or the files or folders that they came from
    #[arg(value_name = "DOCUMENT")]
    documents: Vec<String>,

    /// Only tell what would be removed, and which stories quote it
    #[arg(long)]
    dry_run: bool,

    /// On a terminal, do not ask before removing what a story quotes
    #[arg(short, long)]
    yes: bool,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    selection: SelectionArguments,
}

impl Remove {
    pub fn run(self) -> Result<(), Failure> {
        let (mut library, filter) = self.selection.open()?;
        let destination = self.output.destination()?;
        let removal = Removal::of(&library, &self.documents, &filter)?;
        let notes = removal.notes();
        notes.iter().for_each(tell_note);
        if self.dry_run {
            return Ok(removal.outcome().write_as("Would remove", destination)?);
        }
        if !notes.is_empty() && !self.yes && !is_confirmed() {
            return Err(Error::Cancelled.into());
        }
        let removed = removal.carry_out(&mut library)?;
        removed.note().into_iter().for_each(tell_note);
        Ok(removed.write(destination)?)
    }
}

/// Asks, if there is someone to ask.
fn is_confirmed() -> bool {
    if !stdin().is_terminal() || !stderr().is_terminal() {
        return true;
    }
    eprint!("Remove all the same? [y/N] ");
    stdin().lines().next().and_then(Result::ok).is_some_and(|line| line.trim().to_lowercase().starts_with('y'))
}
