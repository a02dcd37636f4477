//! The API's parts that the commands share.

mod abridging;
mod architecture;
mod library;
mod page;
mod reading;
mod stream;
mod table;
mod time;
