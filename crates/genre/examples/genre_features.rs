//! Shows the recipe what the classifier sees. It takes texts with a NUL after each, and gives a line for each.

use std::io::{self, BufWriter, Write};

use taleweft_genre::features;

fn main() -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for text in io::read_to_string(io::stdin())?.split_terminator('\0') {
        features(text).iter().try_for_each(|(name, value)| write!(output, "{name} {value:.4} "))?;
        writeln!(output)?;
    }
    output.flush()
}
