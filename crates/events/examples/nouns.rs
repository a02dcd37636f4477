//! For each document that was read, on stdin, prints the features of the nouns that may name events, by their offsets.
//! `training/` fits weights to them.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::stdin;

use taleweft_document::Document;

fn main() -> Result<(), Box<dyn Error>> {
    for line in stdin().lines() {
        let document: Document = serde_json::from_str(&line?)?;
        let nouns = taleweft_events::noun_evidence(&document).into_iter();
        let by_offset: BTreeMap<_, _> = nouns.map(|(noun, features)| (document.words[noun].start, features)).collect();
        println!("{}", serde_json::to_string(&by_offset)?);
    }
    Ok(())
}
