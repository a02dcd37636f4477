//! Strings with a number each.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

#[derive(Clone, Debug, Default)]
pub(crate) struct Vocabulary {
    pub list: Vec<SmolStr>,
    numbers: FxHashMap<SmolStr, u32>,
}

impl Vocabulary {
    pub fn get(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    /// The name's number, which is the next one if it is new.
    pub fn add(&mut self, name: &str) -> u32 {
        self.get(name).unwrap_or_else(|| {
            let (name, number) = (SmolStr::new(name), self.list.len() as u32);
            self.list.push(name.clone());
            self.numbers.insert(name, number);
            number
        })
    }

    /// The names by their rank and then their spelling, and each old number's new one. This is what makes a model
    /// independent of the order of its documents.
    pub fn sorted(&self, rank: impl Fn(u32, &str) -> u32) -> (Self, Vec<u32>) {
        let mut keys: Vec<_> = self.list.iter().zip(0..).map(|(name, old)| (rank(old, name), name.as_str())).collect();
        keys.sort_unstable();
        let sorted: Self = keys.into_iter().map(|(_, name)| name).collect();
        let numbers = self.list.iter().map(|name| sorted.numbers[name]).collect();
        (sorted, numbers)
    }
}

impl<S: AsRef<str>> FromIterator<S> for Vocabulary {
    fn from_iter<I: IntoIterator<Item = S>>(list: I) -> Self {
        let mut names = Self::default();
        list.into_iter().for_each(|name| _ = names.add(name.as_ref()));
        names
    }
}
