//! Clearing up when a run is stopped from outside.

use std::path::PathBuf;

pub fn remove_on_signal(draft: PathBuf) {
    on_signal(move || {
        _ = std::fs::remove_file(&draft);
        std::process::exit(130);
    });
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call tells whether a signal is ignored")]
fn on_signal(stop: impl Fn() + Send + 'static) {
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
        std::thread::spawn(move || signals.forever().for_each(|_| stop()));
    }
}

#[cfg(windows)]
fn on_signal(stop: impl Fn() + Send + 'static) {
    _ = ctrlc::set_handler(stop);
}
