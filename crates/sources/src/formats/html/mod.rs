//! Web pages. `tree` parses one, `clutter` and `parts` prepare it, and `article` has Readability find its article.

pub(crate) mod article;
mod clutter;
mod dates;
pub(crate) mod declaration;
mod parts;
pub(crate) mod tree;
