//! `taleweft man`

use std::io::{self, Write};

use clap::{Args, Command, CommandFactory};
use taleweft::Output;

use crate::Arguments;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  taleweft man | man -l -
  taleweft man > ~/.local/share/man/man1/taleweft.1";

/// Print the man page
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Man {}

impl Man {
    pub fn run(self) -> Result<(), Failure> {
        let mut page = Vec::new();
        write_page(&mut page).expect("a vector takes any bytes");
        Ok(Output::stdout().finish_with(page)?)
    }
}

/// One page with a section for each command, so that there is one file to install.
fn write_page(page: &mut Vec<u8>) -> io::Result<()> {
    let mut root = Arguments::command().disable_help_subcommand(true);
    root.build();
    let man = clap_mangen::Man::new(root.clone());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    write_description(page, "DESCRIPTION", &root)?;
    for command in root.get_subcommands() {
        write_description(page, &format!("TALEWEFT {}", command.get_name().to_uppercase()), command)?;
        let mut options = Vec::new();
        clap_mangen::Man::new(command.clone()).render_options_section(&mut options)?;
        page.extend(String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ").into_bytes());
    }
    Ok(())
}

fn write_description(page: &mut Vec<u8>, title: &str, command: &Command) -> io::Result<()> {
    let [about, examples] = [command.get_about(), command.get_after_help()]
        .map(|text| text.map(ToString::to_string).unwrap_or_default().replace('\\', "\\e").replace('-', "\\-"));
    writeln!(page, ".SH {title}\n{about}.\n.PP\n.nf\n{examples}\n.fi")
}
