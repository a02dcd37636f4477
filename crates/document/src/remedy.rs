//! What would mend an error, as data that each interface words in its own terms.

use std::fmt::Display;

/// An option that would mend an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Remedy {
    /// What it is for, as the start of a sentence: "to read it all the same".
    pub purpose: &'static str,
    /// The option's name in Rust, Python and JSON: `any_language`.
    pub option: &'static str,
    /// Values to try, which may be none. A switch has no list.
    pub values: Option<&'static [&'static str]>,
}

impl Remedy {
    /// Turning a switch on.
    pub const fn switch(purpose: &'static str, option: &'static str) -> Self {
        Self { purpose, option, values: None }
    }

    /// Giving an option a value, such as one of `values`.
    pub const fn set(purpose: &'static str, option: &'static str, values: &'static [&'static str]) -> Self {
        Self { purpose, option, values: Some(values) }
    }
}

/// An error that an option may mend. Its own text names no option, since each interface has its own way to set one.
pub trait Remediable: Display {
    /// The option to try, if there is one.
    fn remedy(&self) -> Option<Remedy>;

    /// The whole message. `instruction` tells how to set the option, unless the interface lacks it.
    fn explain(&self, instruction: impl FnOnce(Remedy) -> Option<String>) -> String {
        match self.remedy().and_then(|remedy| Some((remedy.purpose, instruction(remedy)?))) {
            Some((purpose, instruction)) => format!("{self}; {purpose}, {instruction}"),
            None => self.to_string(),
        }
    }
}
