//! Why a URL gave no page.

use std::time::Duration;

/// Why a URL gave no page.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum WebError {
    #[error("not a valid http or https address ({0})")]
    Invalid(String),
    #[error("an address with a password is not fetched; save the page and add the file")]
    Credentials,
    #[error("the host {0} was not found; check the address and the connection")]
    UnknownHost(String),
    #[error("{0} is a private or local address, which a page may not lead to; to read it, name it yourself")]
    Private(String),
    #[error("the site's robots.txt does not allow fetching {0}; save the page and add the file")]
    Disallowed(String),
    #[error("the site's robots.txt could not be fetched ({0}), which forbids all its pages; try again later")]
    RobotsUnreachable(String),
    #[error("the site asks for {} s between requests, which is too long to wait", .0.as_secs())]
    Delay(Duration),
    #[error("the server answered {0}")]
    Status(String),
    #[error("the server has asked for no more requests; try again later, with a longer pause")]
    Overloaded,
    #[error("it redirects more than {0} times")]
    Redirects(usize),
    #[error("it redirects to {0}, which is left out")]
    LeftOut(String),
    #[error("the server did not finish its answer in time; try again later")]
    Timeout,
    #[error("the response is over the limit of {} MiB; download it and add the file", .0 >> 20)]
    TooLarge(usize),
    #[error("its certificate is not trusted ({0}); to trust your own authority, name its file in SSL_CERT_FILE")]
    Untrusted(String),
    #[error("SSL_CERT_FILE names {0}, which holds no certificates in PEM; correct or unset it")]
    NoCertificates(String),
    #[error("the connection failed ({0}); Taleweft connects directly, never through a proxy")]
    Connection(String),
}
