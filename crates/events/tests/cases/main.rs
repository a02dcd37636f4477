//! Small texts with the right answers, read by the real model. They need no outside data.
//!
//! Every case must hold, unless it has `known_miss = true`. A commit that adds this to a case that held gives the
//! reason.

mod case;

use std::fs;
use std::path::Path;

use serde::Deserialize;
use taleweft_reader::Reader;

use crate::case::Case;

#[derive(Deserialize)]
struct Cases {
    case: Vec<Case>,
}

#[test]
fn every_case_holds_or_is_a_known_miss() {
    let (folder, reader) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases"), Reader::embedded());
    let mut files: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    files.sort();
    assert!(!files.is_empty());
    let mut broken = Vec::new();
    for file in files {
        let name = file.file_name().unwrap().display().to_string();
        let Cases { case: cases } = toml::from_str(&fs::read_to_string(&file).unwrap()).expect(&name);
        let mut held = 0;
        for case in &cases {
            let faults = case.faults(&reader);
            held += usize::from(faults.is_empty());
            match (faults.is_empty(), case.known_miss) {
                (false, false) => broken.push(format!("{name}: {}: {}", case.kind, faults.join("; "))),
                (true, true) => println!("{name}: {}: this holds now, so delete its known_miss", case.kind),
                _ => {}
            }
        }
        println!("{name}: {held} of {} cases hold", cases.len());
    }
    assert!(broken.is_empty(), "\n{}\n", broken.join("\n"));
}
