//! The binary as a user sees it: stdout, stderr and the exit code.

mod commands;
mod entities;
mod events;
mod inputs;
mod library;
mod library_corrections;
mod library_details;
mod library_durability;
mod library_entities;
mod library_gaps;
mod library_identity;
mod library_migration;
mod library_model;
mod library_removal;
mod outputs;
mod overview;
mod photos;
mod quotes;
mod relate;
mod schemas;
mod scripts;
mod search;
mod stories;
mod web;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

const TEA: &str = "Ada made tea. She drank it.";
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../samples");

/// A scratch folder to run in.
struct Folder(TempDir);

#[derive(Debug)]
struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, content)| folder.write(name, content));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The binary with arguments that spaces set apart. `SAMPLES` stands for the project's samples.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_taleweft"));
        command.args(arguments.split_whitespace().map(|argument| argument.replace("SAMPLES", SAMPLES)));
        command.current_dir(&self.0).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn pipe(&self, stdin: &str, arguments: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code(), stdout, stderr }
    }

    fn run(&self, arguments: &str) -> Run {
        self.pipe("", arguments)
    }

    /// The stdout of a run that must succeed in silence.
    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert!(run.code == Some(0) && run.stderr.is_empty(), "{arguments}: {run:?}");
        run.stdout
    }

    #[track_caller]
    fn rows(&self, arguments: &str) -> Vec<Value> {
        let lines = self.output(&format!("{arguments} --format jsonl"));
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
