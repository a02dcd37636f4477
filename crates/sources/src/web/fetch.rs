//! Polite requests: robots.txt first, a pause for each host, and every redirect checked like a new link.

use std::collections::HashMap;
use std::io::{self, Read};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use flate2::read::MultiGzDecoder;
use ureq::config::Config;
use ureq::http::{Response, StatusCode, Uri};
use ureq::tls::{PemItem, RootCerts, TlsConfig, TlsConfigBuilder, parse_pem};
use ureq::unversioned::resolver::{ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Body};
use url::{Position, Url};

use super::addresses::{Addresses, Approved, is_same_server};
use super::error::WebError;
use super::robots::Robots;
use crate::content::{Chooser, Content, Context};
use crate::dispatch;
use crate::error::{Cause, Place};
use crate::format::InputFormat;
use crate::limits;
use crate::meter::Meter;
use crate::options::InputOptions;
use crate::record::{Records, only};

pub(super) const USER_AGENT: &str =
    concat!("Taleweft/", env!("CARGO_PKG_VERSION"), " (text analysis; obeys robots.txt)");

pub(super) const PAUSE: Duration = Duration::from_secs(1);
const LONGEST_DELAY: Duration = Duration::from_secs(60);
const REQUEST_TIME: Duration = Duration::from_secs(60);
pub(super) const CONNECTING_TIME: Duration = Duration::from_secs(15);
const REDIRECTS: usize = 10;

/// How often a busy server is asked for one address, and the longest `Retry-After` that is waited for.
const TRIES: u32 = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(300);

/// RFC 9309 asks that 500 KiB be read.
const ROBOTS_BYTES: u64 = 512 << 10;

/// A URL to fetch, and whether the way to it allows a local address.
#[derive(Clone, Debug)]
pub(super) struct Target {
    pub url: Url,
    may_be_local: bool,
}

impl Target {
    /// A URL that the user has named.
    pub fn named(url: &str) -> Result<Self, WebError> {
        Self::new(Url::parse(url), true)
    }

    /// Where a link or a redirect leads. Only a local page leads to local ones, and only on its own server.
    pub fn lead_to(&self, link: Result<Url, url::ParseError>) -> Result<Self, WebError> {
        let may_be_local = self.may_be_local && link.as_ref().is_ok_and(|link| is_same_server(&self.url, link));
        Self::new(link, may_be_local)
    }

    fn new(url: Result<Url, url::ParseError>, may_be_local: bool) -> Result<Self, WebError> {
        let mut url = url.map_err(|error| WebError::Invalid(error.to_string()))?;
        if !["http", "https"].contains(&url.scheme()) {
            return Err(WebError::Invalid(format!("it starts with {}:", url.scheme())));
        } else if !url.username().is_empty() || url.password().is_some() {
            return Err(WebError::Credentials);
        }
        url.set_fragment(None);
        Ok(Self { url, may_be_local })
    }
}

/// Where a URL's problems are reported, without any password in it.
pub(super) fn place_of(url: &str) -> Place {
    let Ok(mut parsed) = Url::parse(url) else { return Place::new(url) };
    _ = (parsed.set_username(""), parsed.set_password(None));
    Place::new(parsed.as_str())
}

pub(super) struct Page {
    /// Where the redirects ended.
    pub target: Target,
    pub content_type: String,
    pub body: Vec<u8>,
}

impl Page {
    pub fn records(self, options: &Arc<InputOptions>, is_named: bool, is_only_kind: bool) -> Records {
        let (url, meter) = (self.target.url.as_str(), Arc::<Meter>::default());
        meter.add_packed(self.body.len());
        let chooser = if is_named { Chooser::User } else { Chooser::Web };
        let context = Context { options: options.clone(), meter, depth: 0, chooser, is_only_kind };
        match Content::served(url, &self.content_type, self.body, context) {
            Ok(content) => dispatch::records(content),
            Err(cause) => only(Err(Place::new(url).error(cause))),
        }
    }
}

#[derive(Default)]
struct Host {
    last_request: Option<Instant>,
    delay: Duration,
    /// How long to wait after the last request, since its answer was that the server is busy.
    backoff: Duration,
    is_overloaded: bool,
}

/// What one run knows of the hosts that it has asked.
pub(crate) struct Fetcher {
    pub(super) addresses: Addresses,
    pub(super) pause: Duration,
    pub(super) deadline: Option<Instant>,
    hosts: HashMap<String, Host>,
    robots: HashMap<url::Origin, Result<Robots, WebError>>,
    roots: Option<Result<RootCerts, WebError>>,
}

impl Default for Fetcher {
    fn default() -> Self {
        let (hosts, robots) = Default::default();
        Self { addresses: Addresses::default(), pause: PAUSE, deadline: None, hosts, robots, roots: None }
    }
}

impl Fetcher {
    /// The documents at a URL that the user has named.
    pub fn records(&mut self, url: &str, options: &Arc<InputOptions>, is_only_kind: bool) -> Records {
        match Target::named(url).map_err(Cause::from).and_then(|target| self.page(target, |_| true)) {
            Ok(page) => page.records(options, true, is_only_kind),
            Err(cause) => only(Err(place_of(url).error(cause))),
        }
    }

    /// Fetches a page, through the redirects that `may_follow` agrees to.
    pub(super) fn page(&mut self, target: Target, mut may_follow: impl FnMut(&Url) -> bool) -> Result<Page, Cause> {
        let (target, response) = self.follow(target, |fetcher, target, is_redirect| {
            if is_redirect && !may_follow(&target.url) {
                return Err(WebError::LeftOut(target.url.to_string()));
            }
            fetcher.check_robots(target)
        })?;
        if response.status() != StatusCode::OK {
            return Err(WebError::Status(response.status().to_string()).into());
        }
        let content_type = header(&response, "content-type");
        // A film is refused before it is downloaded.
        InputFormat::of_served(target.url.as_str(), &content_type)?;
        let too_large = WebError::TooLarge(limits::DOWNLOAD);
        if header(&response, "content-length").parse().is_ok_and(|length: u64| length > limits::DOWNLOAD as u64) {
            return Err(too_large.into());
        }
        let body = body(response, limits::DOWNLOAD as u64 + 1)?;
        if body.len() > limits::DOWNLOAD { Err(too_large.into()) } else { Ok(Page { target, content_type, body }) }
    }

    fn follow(
        &mut self,
        mut target: Target,
        mut check: impl FnMut(&mut Self, &Target, bool) -> Result<(), WebError>,
    ) -> Result<(Target, Response<Body>), WebError> {
        for redirects in 0..=REDIRECTS {
            let approved = self.addresses.approve(&target.url, target.may_be_local)?;
            // Nothing that a public server says is the user's own word.
            target.may_be_local = approved.is_local;
            check(self, &target, redirects > 0)?;
            let response = self.request_patiently(&target.url, &approved)?;
            let location = header(&response, "location");
            if !response.status().is_redirection() || location.is_empty() {
                return Ok((target, response));
            }
            target = target.lead_to(target.url.join(&location))?;
        }
        Err(WebError::Redirects(REDIRECTS))
    }

    fn check_robots(&mut self, target: &Target) -> Result<(), WebError> {
        let url = &target.url;
        if !self.robots.contains_key(&url.origin()) {
            let robots = self.fetch_robots(target);
            self.robots.insert(url.origin(), robots);
        }
        let robots = self.robots[&url.origin()].as_ref().map_err(Clone::clone)?;
        if !robots.allows(&url[Position::BeforePath..]) {
            return Err(WebError::Disallowed(url.to_string()));
        } else if robots.delay > LONGEST_DELAY {
            return Err(WebError::Delay(robots.delay));
        }
        let host = self.hosts.entry(url.host_str().unwrap_or_default().into()).or_default();
        host.delay = host.delay.max(robots.delay);
        Ok(())
    }

    /// A file that is missing allows everything, and one that the server fails to give allows nothing.
    fn fetch_robots(&mut self, page: &Target) -> Result<Robots, WebError> {
        let response = match self.follow(page.lead_to(page.url.join("/robots.txt"))?, |_, _, _| Ok(())) {
            Err(WebError::Redirects(_)) => return Ok(Robots::default()),
            followed => followed?.1,
        };
        match response.status().as_u16() {
            200..300 => Ok(Robots::parse(&String::from_utf8_lossy(&body(response, ROBOTS_BYTES)?))),
            429 | 500.. => Err(WebError::RobotsUnreachable(response.status().to_string())),
            _ => Ok(Robots::default()),
        }
    }

    /// Asks again when the server is busy, after the time that it names. One that stays so is asked nothing more.
    fn request_patiently(&mut self, url: &Url, approved: &Approved) -> Result<Response<Body>, WebError> {
        let mut tries = 0;
        loop {
            let response = self.request(url, approved.clone())?;
            tries += 1;
            let host = self.hosts.entry(url.host_str().unwrap_or_default().into()).or_default();
            let (status, asked) = (response.status().as_u16(), retry_after(&response));
            // One broken page is no reason to wait, but a broken robots.txt forbids the whole site.
            if !(matches!(status, 429 | 503) || status >= 500 && url.path() == "/robots.txt") {
                return Ok(response);
            }
            host.backoff = asked.unwrap_or(self.pause.saturating_mul(2 << tries).min(LONGEST_WAIT));
            if tries == TRIES || host.backoff > LONGEST_WAIT {
                host.is_overloaded = status == 429 || asked.is_some();
                return if host.is_overloaded { Err(WebError::Overloaded) } else { Ok(response) };
            }
        }
    }

    fn request(&mut self, url: &Url, approved: Approved) -> Result<Response<Body>, WebError> {
        let host = self.hosts.entry(url.host_str().unwrap_or_default().into()).or_default();
        if host.is_overloaded {
            return Err(WebError::Overloaded);
        }
        let pause = self.pause.max(host.delay).max(host.backoff);
        let wait = host.last_request.map(|last| pause.saturating_sub(last.elapsed()));
        let left = self.deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
        let left = left
            .checked_sub(wait.unwrap_or_default())
            .filter(|left| !left.is_zero())
            .ok_or(if host.backoff.is_zero() { WebError::Timeout } else { WebError::Overloaded })?;
        thread::sleep(wait.unwrap_or_default());

        let tls = match url.scheme() {
            "https" => tls().root_certs(self.roots.get_or_insert_with(trusted_roots).clone()?),
            _ => tls(),
        };
        let config = Config::builder()
            // A proxy would look the name up again, out of our sight.
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(USER_AGENT)
            .accept_encoding("gzip")
            .timeout_connect(Some(CONNECTING_TIME))
            .timeout_global(Some(left.min(REQUEST_TIME)))
            .tls_config(tls.build());
        let response = Agent::with_parts(config.build(), DefaultConnector::new(), approved).get(url.as_str()).call();
        (host.last_request, host.backoff) = (Some(Instant::now()), Duration::ZERO);
        Ok(response?)
    }
}

/// The client's only source of addresses, whatever it asks for.
impl Resolver for Approved {
    fn resolve(&self, _: &Uri, _: &Config, _: NextTimeout) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let mut addresses = self.empty();
        self.addresses.iter().take(8).for_each(|&address| addresses.push(address));
        Ok(addresses)
    }
}

fn header(response: &Response<Body>, name: &str) -> String {
    response.headers().get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into()).unwrap_or_default()
}

/// The wait that a server asks for, in seconds or until a date.
fn retry_after(response: &Response<Body>) -> Option<Duration> {
    let value = header(response, "retry-after");
    let until = || Some(httpdate::parse_http_date(&value).ok()?.duration_since(SystemTime::now()).unwrap_or_default());
    value.trim().parse().map(Duration::from_secs).ok().or_else(until)
}

pub(super) fn tls() -> TlsConfigBuilder {
    #[allow(deprecated, reason = "aws-lc adds post-quantum key exchange, at many times the build")]
    TlsConfig::builder().unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()))
}

/// The authorities in the file that `SSL_CERT_FILE` names, as with OpenSSL, or else Mozilla's.
pub(super) fn trusted_roots() -> Result<RootCerts, WebError> {
    let Some(path) = std::env::var_os("SSL_CERT_FILE").filter(|path| !path.is_empty()) else {
        return Ok(RootCerts::WebPki);
    };
    let file = std::fs::read(&path).unwrap_or_default();
    let certificate = |item| if let Ok(PemItem::Certificate(certificate)) = item { Some(certificate) } else { None };
    let certificates: Vec<_> = parse_pem(&file).take_while(Result::is_ok).filter_map(certificate).collect();
    if certificates.is_empty() {
        return Err(WebError::NoCertificates(path.to_string_lossy().into()));
    }
    Ok(RootCerts::new_with_certs(&certificates))
}

/// The body's first bytes, after unpacking.
fn body(response: Response<Body>, most: u64) -> Result<Vec<u8>, WebError> {
    let is_packed = header(&response, "content-encoding").to_lowercase().contains("gzip");
    let bytes = response.into_body().into_reader();
    let bytes: Box<dyn Read> = if is_packed { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
    let mut body = Vec::new();
    bytes.take(most).read_to_end(&mut body).map_err(|error: io::Error| ureq::Error::from(error))?;
    Ok(body)
}

impl From<ureq::Error> for WebError {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Timeout(_) => Self::Timeout,
            ureq::Error::Io(error) => match error.get_ref().and_then(|inner| inner.downcast_ref()) {
                Some(rustls::Error::InvalidCertificate(fault)) => Self::Untrusted(fault.to_string()),
                _ => Self::Connection(error.to_string()),
            },
            other => Self::Connection(other.to_string()),
        }
    }
}
