//! The API's parts that the commands share.

mod abridging;
mod architecture;
mod edits;
mod library;
mod reading;
mod stream;
mod time;
