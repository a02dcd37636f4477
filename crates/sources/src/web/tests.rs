//! Fetching and crawling, against servers that each test starts on loopback.
//!
//! Every name resolves to loopback and every link leads to one of these servers, so even a broken rule would reach
//! nothing else. A server counts as public where the test says so.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::crawl::Crawl;
use super::fetch::Fetcher;

struct Server {
    port: u16,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// Answers each path with a status, its headers and a body, and other paths with 404. Of several answers for one
    /// path, each but the last is given once.
    fn start(mut answers: Vec<(&'static str, Vec<u8>)>) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let server = Self { port: listener.local_addr().unwrap().port(), asked: Arc::default() };
        let asked = server.asked.clone();
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                assert!(head.iter().any(|line| line.to_lowercase().starts_with("user-agent: taleweft/")));
                let path = head[0].split(' ').nth(1).unwrap();
                asked.lock().unwrap().push(path.into());
                let answer = answers.iter().find(|(known, _)| *known == path).map(|(_, answer)| &answer[..]);
                _ = stream.write_all(&[b"HTTP/1.1 ", answer.unwrap_or(b"404 Not Found\r\n\r\n")].concat());
                let same: Vec<usize> = (0..answers.len()).filter(|&at| answers[at].0 == path).collect();
                if same.len() > 1 {
                    answers.remove(same[0]);
                }
            }
        });
        server
    }

    fn url(&self, path: &str) -> String {
        format!("http://site.test:{}{path}", self.port)
    }

    fn asked(&self) -> String {
        self.asked.lock().unwrap().join(" ")
    }
}

fn page(text: &str, links: &[(&str, &str)]) -> Vec<u8> {
    let links: String = links.iter().map(|(url, words)| format!("<a href='{url}'>{words}</a> ")).collect();
    let article = format!("<p>{text} It was all that the town could talk of.</p>").repeat(12);
    format!("200 OK\r\nContent-Type: text/html\r\n\r\n<nav>{links}</nav><article>{article}</article>").into()
}

fn redirect(url: &str) -> Vec<u8> {
    format!("302 Found\r\nLocation: {url}\r\n\r\n").into()
}

fn robots(rules: &str) -> (&'static str, Vec<u8>) {
    ("/robots.txt", format!("200 OK\r\n\r\nUser-agent: *\n{rules}").into())
}

fn about_boats() -> Crawl {
    let mut crawl = Crawl::new(|texts| texts.iter().map(|text| f32::from(text.contains("boat"))).collect());
    crawl.pause = Duration::ZERO;
    crawl
}

/// The ids of the documents, and the problems.
fn run(crawl: Crawl, seeds: &[String], public: Option<&Server>) -> (Vec<String>, String) {
    let (mut fetcher, public) = (Fetcher::default(), public.map(|server| server.port));
    fetcher.addresses.look_up = Box::new(|_| vec![Ipv4Addr::LOCALHOST.into()]);
    fetcher.addresses.is_public = Box::new(move |to| Some(to.port()) == public);
    let (mut ids, mut problems) = (Vec::new(), String::new());
    for record in crawl.records(seeds.to_vec(), fetcher, Arc::default()) {
        match record.and_then(|record| record.load()) {
            Ok(loaded) => ids.push(loaded.document.id),
            Err(error) => problems += &format!("{error}\n"),
        }
    }
    (ids, problems)
}

#[test]
fn the_most_relevant_links_go_first_within_the_budget() {
    let site = Server::start(vec![
        ("/", page("News.", &[("/a", "cakes"), ("/b", "a boat"), ("/b#top", "a boat"), ("/boat.png", "a boat")])),
        ("/b", page("A boat came.", &[("/c", "more"), ("/", "home")])),
        ("/c", page("It rained.", &[])),
    ]);
    let mut crawl = about_boats();
    crawl.pages = 3;
    let (ids, problems) = run(crawl, &[site.url("/")], None);
    assert_eq!((ids, site.asked()), (vec![site.url("/"), site.url("/b")], "/robots.txt / /b /c".into()));
    assert!(problems.contains("/c: left out: it is not about the topic"), "{problems}");
}

#[test]
fn a_public_page_never_leads_to_a_local_one() {
    let local = Server::start(vec![("/named", page("A boat.", &[]))]);
    let links = ["site.test", "127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]
        .map(|host| format!("http://{host}:{}/{}", local.port, host.len()));
    let mut links: Vec<_> = links.iter().map(|url| (url.as_str(), "boat")).collect();
    links.push(("/away", "boat"));
    let public = Server::start(vec![("/", page("A boat.", &links)), ("/away", redirect(&local.url("/secret")))]);
    let (ids, problems) = run(about_boats(), &[public.url("/"), local.url("/named")], Some(&public));
    assert_eq!((ids.len(), local.asked()), (2, "/robots.txt /named".into()));
    assert_eq!(problems.matches("is a private or local address").count(), 6, "{problems}");

    let by_robots = Server::start(vec![("/robots.txt", redirect(&local.url("/secret")))]);
    assert!(run(about_boats(), &[by_robots.url("/")], Some(&by_robots)).1.contains("private or local"));
    let neighbour = Server::start(vec![("/", page("A boat.", &[(&local.url("/secret"), "boat")]))]);
    assert!(run(about_boats(), &[neighbour.url("/")], None).1.contains("private or local"));
    assert_eq!(local.asked(), "/robots.txt /named");
}

#[test]
fn robots_rules_hold_through_redirects_with_their_delay() {
    let site = Server::start(vec![
        robots("Disallow: /closed\nCrawl-delay: 0.1"),
        ("/", page("A boat.", &[("/closed/1", "boat"), ("/moved", "boat")])),
        ("/moved", redirect("/closed/2")),
    ]);
    let start = Instant::now();
    let (_, problems) = run(about_boats(), &[site.url("/")], None);
    assert!(start.elapsed() >= Duration::from_millis(200));
    assert_eq!((site.asked(), problems.matches("does not allow").count()), ("/robots.txt / /moved".into(), 2));

    let failing = Server::start(vec![("/robots.txt", b"503 Service Unavailable\r\n\r\n".into())]);
    assert!(run(about_boats(), &[failing.url("/")], None).1.contains("forbids all"));
    assert_eq!(failing.asked(), "/robots.txt /robots.txt /robots.txt");
}

#[test]
fn a_busy_server_is_asked_again_after_the_time_that_it_names() {
    let busy = |status: &str, wait: &str| format!("{status}\r\nRetry-After: {wait}\r\n\r\n").into_bytes();
    let site = Server::start(vec![
        ("/robots.txt", busy("503 Service Unavailable", "Sun, 06 Nov 1994 08:49:37 GMT")),
        robots(""),
        ("/", page("A boat.", &[("/a", "boat"), ("/b", "boat"), ("/c", "boat")])),
        ("/a", busy("429 Too Many Requests", "1")),
        ("/a", page("A boat.", &[])),
        ("/b", busy("503 Service Unavailable", "86400")),
    ]);
    let start = Instant::now();
    let (ids, problems) = run(about_boats(), &[site.url("/")], None);
    assert!(start.elapsed() >= Duration::from_secs(1));
    assert_eq!((ids.len(), site.asked()), (2, "/robots.txt /robots.txt / /a /a /b".into()));
    assert!(problems.contains("/c: the server has asked for no more requests"), "{problems}");
}

#[test]
fn size_redirects_and_time_have_limits() {
    let mut megabyte = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    megabyte.write_all(&vec![b' '; 1 << 20]).unwrap();
    let swollen = [b"200 OK\r\nContent-Encoding: gzip\r\n\r\n".to_vec(), megabyte.finish().unwrap().repeat(500)];
    let site = Server::start(vec![("/big", swollen.concat()), ("/loop", redirect("/loop"))]);
    let (_, problems) = run(about_boats(), &["/big", "/loop", "/gone"].map(|path| site.url(path)), None);
    assert!(["over the limit", "redirects more", "404"].iter().all(|it| problems.contains(it)), "{problems}");

    let silent = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let mut crawl = about_boats();
    crawl.time = Duration::from_millis(200);
    let (_, problems) = run(crawl, &[format!("http://{}/", silent.local_addr().unwrap())], None);
    assert!(problems.contains("in time"), "{problems}");
}

#[test]
fn a_link_brings_no_data_of_a_stranger_s() {
    let data = b"200 OK\r\n\r\n{\"id\": \"mine\", \"text\": \"A boat.\"}";
    let site = Server::start(vec![("/", page("A boat.", &[("/data", "boat")])), ("/data", data.into())]);
    assert_eq!(run(about_boats(), &[site.url("/")], None).0, [site.url("/")]);
    assert_eq!(run(about_boats(), &[site.url("/data")], None).0, ["mine"]);
}
