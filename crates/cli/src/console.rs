//! A run's progress and problems on stderr.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use taleweft::{InputError, Progress, Watcher};

use crate::failure::{Failure, explained, tell_error, tell_note};

/// A run that is over by then shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);

/// The most problems that are shown for one file. A wrong field's name would give one for every line.
const SHOWN_PER_FILE: usize = 30;

const BAR_STEPS: f64 = 10_000.0;

pub struct Console {
    start: Instant,
    may_show_progress: bool,
    bar: Option<ProgressBar>,
    /// The file of the last problem, and how many it has had.
    problems: (Arc<str>, usize),
}

impl Console {
    /// Results that scroll by on the terminal are progress enough, and a bar would garble them.
    pub fn new(are_results_on_terminal: bool) -> Self {
        let may_show_progress = io::stderr().is_terminal() && !are_results_on_terminal;
        Self { start: Instant::now(), may_show_progress, bar: None, problems: Default::default() }
    }

    /// Takes the progress off the terminal, to make room for results.
    pub fn clear(&self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }

    /// Sums up a long run, or one that left anything out.
    pub fn finish(mut self, progress: Progress) -> Result<(), Failure> {
        let (Progress { documents, words, failures, .. }, gaps) = (progress, progress.gaps());
        let was_long = self.bar.take().is_some();
        let read = format!("read {} ({})", counted(documents, "document"), counted(words, "word"));
        if gaps.len() > 1 || !gaps.is_empty() && (failures, documents) != (1, 0) {
            tell_note(format_args!("{read}; {}", gaps.join("; ")));
        } else if was_long {
            tell_note(format_args!("{read} in {:.1} s", self.start.elapsed().as_secs_f64()));
        }
        if failures == 0 { Ok(()) } else { Err(Failure::Inputs) }
    }
}

impl Watcher for Console {
    fn problem(&mut self, error: InputError) {
        let earlier = if self.problems.0 == error.place.file { self.problems.1 } else { 0 };
        self.problems = (error.place.file.clone(), earlier + 1);
        let tell = || match earlier {
            SHOWN_PER_FILE => tell_note(format_args!("{}: its further problems are only counted", error.place.file)),
            _ if error.is_failure() => tell_error(explained(&error)),
            _ => tell_note(explained(&error)),
        };
        match &self.bar {
            _ if earlier > SHOWN_PER_FILE => {}
            Some(bar) => bar.suspend(tell),
            None => tell(),
        }
    }

    fn progress(&mut self, progress: &Progress) -> ControlFlow<()> {
        let elapsed = self.start.elapsed();
        if self.may_show_progress && elapsed > PATIENCE {
            let bar = self.bar.get_or_insert_with(|| {
                ProgressBar::no_length().with_elapsed(elapsed).with_finish(ProgressFinish::AndClear)
            });
            if bar.message().is_empty() || progress.share.is_some() != bar.length().is_some() {
                restyle(bar, progress.share);
            }
            let speed = HumanCount((progress.words as f64 / elapsed.as_secs_f64()) as u64);
            bar.set_position((progress.share.unwrap_or_default() * BAR_STEPS) as u64);
            bar.set_message(match progress.documents {
                0 => "reading".into(),
                documents => format!("{} · {speed} words/s", counted(documents, "document")),
            });
        }
        ControlFlow::Continue(())
    }
}

/// A bar where the share that is done is known, and else a spinner.
fn restyle(bar: &ProgressBar, share: Option<f64>) {
    let template = match share {
        Some(_) => "{bar:24.cyan/dim} {percent:>3}% · {elapsed} · {wide_msg}",
        None => "{spinner:.cyan} {elapsed} · {wide_msg}",
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("━╸─"));
    share.map_or_else(|| bar.unset_length(), |_| bar.set_length(BAR_STEPS as u64));
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}
