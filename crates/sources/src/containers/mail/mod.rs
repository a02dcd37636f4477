//! Mail. `mime` and `outlook` each parse one into a `message`, and `mbox` cuts a mailbox into those.

pub(crate) mod mbox;
pub(crate) mod message;
pub(crate) mod mime;
pub(crate) mod outlook;
mod replies;
