//! The formats that hold other files. Each hands those over unopened.

pub(crate) mod archive;
pub(crate) mod mail;
pub(crate) mod warc;
