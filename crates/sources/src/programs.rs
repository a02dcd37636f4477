//! The installed programs that some formats need, each run within a time limit.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use crate::error::Cause;
use crate::limits;

pub(crate) struct Program {
    title: &'static str,
    /// Its names on the path, or its usual places.
    commands: &'static [&'static str],
    install: &'static str,
}

const fn by_system(linux: &'static str, mac: &'static str, windows: &'static str) -> &'static str {
    match (cfg!(target_os = "macos"), cfg!(windows)) {
        (true, _) => mac,
        (_, true) => windows,
        _ => linux,
    }
}

pub(crate) const TESSERACT: Program = Program {
    title: "Tesseract",
    commands: &["tesseract", r"C:\Program Files\Tesseract-OCR\tesseract.exe"],
    install: by_system("sudo apt install tesseract-ocr", "brew install tesseract", "winget install tesseract"),
};

#[cfg(feature = "pdf")]
pub(crate) const PDFTOPPM: Program = Program {
    title: "Poppler",
    commands: &["pdftoppm"],
    install: by_system("sudo apt install poppler-utils", "brew install poppler", "winget install poppler"),
};

pub(crate) const LIBREOFFICE: Program = Program {
    title: "LibreOffice",
    commands: &[
        "soffice",
        "libreoffice",
        "/Applications/LibreOffice.app/Contents/MacOS/soffice",
        r"C:\Program Files\LibreOffice\program\soffice.exe",
    ],
    install: by_system("sudo apt install libreoffice", "brew install libreoffice", "winget install libreoffice"),
};

impl Program {
    /// Gives it `input`, and returns what it writes.
    pub fn run(&self, arguments: &[impl AsRef<OsStr>], input: Vec<u8>) -> Result<Vec<u8>, Cause> {
        let start = |name: &&str| {
            let mut command = Command::new(name);
            // Pages are shared among the cores already, and Tesseract's own threads would fight over them.
            command.args(arguments).env("OMP_THREAD_LIMIT", "1");
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
        };
        let is_missing = |error: &io::Error| error.kind() == io::ErrorKind::NotFound;
        let child = self.commands.iter().map(start).find(|child| !child.as_ref().is_err_and(is_missing));
        let child = child.ok_or(Cause::NeedsProgram { program: self.title, command: self.install })?;
        let mut child = child.map_err(|error| self.failure(error))?;

        let stdin = child.stdin.take();
        // A program that stops reading tells why by itself.
        thread::Builder::new().spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)))?;
        let (output, messages) = (collect(child.stdout.take())?, collect(child.stderr.take())?);
        let Ok(output) = output.recv_timeout(limits::PROGRAM_TIME) else {
            _ = (child.kill(), child.wait());
            return Err(self.failure(format!("it took over {} s", limits::PROGRAM_TIME.as_secs())));
        };
        let status = child.wait()?;
        if status.success() {
            return Ok(output);
        }
        let messages = messages.recv_timeout(limits::PROGRAM_TIME).unwrap_or_default();
        let first = String::from_utf8_lossy(&messages).lines().find(|line| !line.is_empty()).map(String::from);
        Err(self.failure(first.unwrap_or(status.to_string())))
    }

    pub fn failure(&self, fault: impl ToString) -> Cause {
        Cause::ProgramFailed { program: self.title, fault: fault.to_string() }
    }
}

fn collect(pipe: Option<impl Read + Send + 'static>) -> io::Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        _ = pipe.map(|pipe| pipe.take(limits::BINARY as u64).read_to_end(&mut bytes));
        _ = sender.send(bytes);
    })?;
    Ok(receiver)
}
