//! Why a server could not start or go on.

use std::io;
use std::net::SocketAddr;

pub(crate) const SHORTEST_TOKEN: usize = 16;

/// Why a server could not start or go on.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    /// Others could reach the address, and nothing would keep them out.
    #[error("{0} can be reached from other machines, so editing needs a token: set TALEWEFT_TOKEN or give --token")]
    NeedsToken(SocketAddr),
    /// The token could be guessed, or would not survive in an address or a cookie.
    #[error("a token must have at least {SHORTEST_TOKEN} characters, all of them letters, digits, - or _")]
    WeakToken,
    /// The address cannot be used.
    #[error("cannot listen on {0}: {1}; try another --port")]
    Listen(SocketAddr, io::Error),
    /// The system would not start its threads.
    #[error(transparent)]
    Start(#[from] taleweft::Error),
}
