//! Who may ask: no other site's page ever, and beyond this machine only the token's holder may edit.

use std::net::{IpAddr, SocketAddr};

use axum::http::header::{AUTHORIZATION, AsHeaderName, COOKIE, HOST, ORIGIN};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use subtle::ConstantTimeEq;

use crate::error::{SHORTEST_TOKEN, ServeError};
use crate::fault::{Fault, Result};

const COOKIE_START: &str = "taleweft_token=";

pub(crate) struct Guard {
    token: Option<String>,
}

impl Guard {
    pub(crate) fn new(address: SocketAddr, token: Option<String>) -> std::result::Result<Self, ServeError> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
        match &token {
            None if !address.ip().is_loopback() => Err(ServeError::NeedsToken(address)),
            Some(token) if token.len() < SHORTEST_TOKEN || !token.bytes().all(is_plain) => Err(ServeError::WeakToken),
            _ => Ok(Self { token }),
        }
    }

    /// Refuses what another site has sent, and otherwise tells whether the sender may edit.
    pub(crate) fn admit(&self, request: &Parts) -> Result<bool> {
        let (headers, refuse) = (&request.headers, |message| Err(Fault::new(StatusCode::FORBIDDEN, message)));
        let host = header(headers, HOST).unwrap_or_default();
        // Another site can point its own name at this machine. With a token it would gain nothing by that.
        if self.token.is_none() && !is_this_machine(host) {
            return refuse("this server answers only at localhost; to reach it by another name, give it a token");
        }
        let is_ours = |origin: &str| origin.split_once("://").is_some_and(|(_, name)| name.eq_ignore_ascii_case(host));
        let is_foreign = headers.get(ORIGIN).is_some_and(|origin| !origin.to_str().is_ok_and(is_ours));
        // A link from elsewhere may open a page, but nothing there may load the library's content.
        let is_embedded = request.uri.path().starts_with("/api/")
            && matches!(header(headers, "sec-fetch-site"), Some("cross-site" | "same-site"));
        if is_foreign || is_embedded {
            return refuse("requests from other sites are refused");
        }
        let bearer = header(headers, AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        let cookies = header(headers, COOKIE).unwrap_or_default().split(';');
        let mut shown = cookies.filter_map(|cookie| cookie.trim().strip_prefix(COOKIE_START)).chain(bearer);
        Ok(self.token.is_none() || shown.any(|shown| self.is_token(shown)))
    }

    /// The cookie for a browser that has come with `?token=…`.
    pub(crate) fn cookie(&self, query: Option<&str>) -> Option<String> {
        let token = query?.strip_prefix("token=").filter(|shown| self.is_token(shown))?;
        Some(format!("{COOKIE_START}{token}; Path=/; HttpOnly; SameSite=Strict"))
    }

    fn is_token(&self, shown: &str) -> bool {
        self.token.as_ref().is_some_and(|token| token.as_bytes().ct_eq(shown.as_bytes()).into())
    }
}

fn header(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

fn is_this_machine(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    })
}
