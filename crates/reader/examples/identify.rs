//! `identify READER`: writes a reader's id and its vectors' space, each on a line, for training.

use std::error::Error;

use taleweft_reader::Reader;

fn main() -> Result<(), Box<dyn Error>> {
    let reader = Reader::open(std::env::args_os().nth(1).ok_or("name a reader")?.as_ref())?;
    println!("{}\n{}", reader.id(), reader.vector_space());
    Ok(())
}
