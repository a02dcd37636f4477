//! `taleweft places`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::{InputOptions, Inputs, library};

use crate::arguments::{LibraryArguments, OutputArguments};
use crate::console::counted;
use crate::failure::{Failure, explained, tell_error, tell_note};

const EXAMPLES: &str = "\
A table needs the columns name, latitude and longitude, and may have aliases and description. Whatever the library's
documents call by one of these names gets its coordinates, whichever was added first.

Examples:
  taleweft places landmarks.csv             Load points, each in the place of any with its name
  taleweft places                           List them
  taleweft places --remove 'Old Harbour'";

/// Load your own points of interest into the library, or list them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Places {
    /// CSV or GeoJSON to load
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<PathBuf>,

    /// Remove the point with this name. Repeat it for several
    #[arg(long, value_name = "NAME", conflicts_with = "files")]
    remove: Vec<String>,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    library: LibraryArguments,
}

impl Places {
    pub fn run(self) -> Result<(), Failure> {
        let mut inputs = Inputs::new(&self.files, InputOptions::default());
        self.output.spare(&mut inputs)?;
        let destination = self.output.destination()?;
        let found = inputs.points_of_interest();
        let count = found.len();
        let points: Vec<_> =
            found.into_iter().filter_map(|point| point.map_err(|error| tell_error(explained(&error))).ok()).collect();
        let mut library = if self.files.is_empty() { self.library.open() } else { self.library.open_or_create() }?;
        if !self.remove.is_empty() {
            library.remove_points(&self.remove)?;
        }
        if !points.is_empty() {
            let stored = library.add_points(&points)?;
            if stored < points.len() {
                tell_note(format_args!(
                    "{} had the name of a later one, which was kept instead",
                    counted(points.len() - stored, "point")
                ));
            }
        }
        library::write_points(&library, destination)?;
        if points.len() < count { Err(Failure::Inputs) } else { Ok(()) }
    }
}
