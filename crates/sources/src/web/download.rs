//! One large file that the user has asked for by name.

use std::io::{self, Write};
use std::time::Duration;

use ureq::config::Config;

use super::error::WebError;
use super::fetch::{CONNECTING_TIME, USER_AGENT, tls, trusted_roots};

const LONGEST_TIME: Duration = Duration::from_secs(1800);

/// Copies the file at a URL, unless it has more than `limit` bytes.
pub fn download(url: &str, limit: usize, target: &mut impl Write) -> Result<(), WebError> {
    let config = Config::builder()
        .proxy(None)
        .https_only(url.starts_with("https:"))
        .http_status_as_error(false)
        .user_agent(USER_AGENT)
        .timeout_connect(Some(CONNECTING_TIME))
        .timeout_global(Some(LONGEST_TIME))
        .tls_config(tls().root_certs(trusted_roots()?).build());
    let response = config.build().new_agent().get(url).call()?;
    if !response.status().is_success() {
        return Err(WebError::Status(response.status().to_string()));
    }
    let mut body = io::Read::take(response.into_body().into_reader(), limit as u64 + 1);
    let size = io::copy(&mut body, target).map_err(ureq::Error::from)?;
    if size > limit as u64 { Err(WebError::TooLarge(limit)) } else { Ok(()) }
}
