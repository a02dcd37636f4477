//! Clearing up when a run is stopped from outside.
//!
//! A library is whole in its file alone only once every connection has closed, and other threads may be anywhere in
//! their work. So the process gives way to a new one, which finds the library as after a kill, and recovers it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// The hidden command that the new process runs.
pub const RECOVER: &str = "recover";

static DUTIES: Mutex<Duties> = Mutex::new(Duties { program: Vec::new(), drafts: Vec::new(), library: None });

struct Duties {
    /// The words that start this program.
    program: Vec<OsString>,
    drafts: Vec<PathBuf>,
    library: Option<PathBuf>,
}

fn duties() -> MutexGuard<'static, Duties> {
    DUTIES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn set_program(program: Vec<OsString>) {
    duties().program = program;
}

pub fn remove_on_signal(draft: PathBuf) {
    duties().drafts.push(draft);
    listen();
}

pub fn recover_on_signal(library: &Path) {
    duties().library = std::path::absolute(library).ok();
    listen();
}

fn listen() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| on_signal(stop));
}

fn stop(signal: i32) {
    let duties = duties();
    duties.drafts.iter().for_each(|draft| _ = std::fs::remove_file(draft));
    if let (Some(library), [program, words @ ..]) = (&duties.library, &duties.program[..]) {
        give_way(Command::new(program).args(words).args([RECOVER, &signal.to_string()]).arg(library));
    }
    std::process::exit(130)
}

/// Ends as if the signal had not been caught, by which a shell knows to leave its loop too.
pub fn end(signal: i32) -> ! {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal)
}

#[cfg(unix)]
fn give_way(command: &mut Command) {
    _ = std::os::unix::process::CommandExt::exec(command);
}

/// The new process waits for this one's locks to go.
#[cfg(windows)]
fn give_way(command: &mut Command) {
    _ = command.spawn();
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
fn on_signal(stop: fn(i32)) {
    // One that is ignored stays so, as under `nohup` or in a script's background job.
    let is_heeded = |&signal: &libc::c_int| {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction != libc::SIG_IGN
        }
    };
    let heeded = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().filter(is_heeded);
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) {
        std::thread::spawn(move || signals.forever().for_each(stop));
    }
}

#[cfg(windows)]
fn on_signal(stop: fn(i32)) {
    _ = ctrlc::set_handler(move || stop(2));
}
