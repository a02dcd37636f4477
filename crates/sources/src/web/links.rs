//! The links of a page that a crawl may follow, each with the words that describe it.

use std::path::Path;

use encoding_rs::UTF_8;
use percent_encoding::percent_decode_str;
use url::Url;

use super::fetch::{Page, Target};
use crate::compression::Compression;
use crate::encoding::charset;
use crate::format::InputFormat;
use crate::formats::html::{declaration, tree};
use crate::sniffing;

/// The most links that are taken from one page.
const LINKS: usize = 2000;

/// The longest URL, and the most characters of a link's own text.
const URL_BYTES: usize = 2000;
const TEXT_CHARACTERS: usize = 200;

/// Extensions of files without prose.
const NO_PROSE: &str = "avi css dmg exe ico iso js m4a mov mp3 mp4 ogg svg wav webm";

pub(super) struct Link {
    pub target: Target,
    /// Its text and the words of its address.
    pub words: String,
}

impl Link {
    pub fn new(page: &Target, link: Result<Url, url::ParseError>, text: &str) -> Option<Self> {
        let target = page.lead_to(link).ok().filter(|target| target.url.as_str().len() <= URL_BYTES)?;
        let name = percent_decode_str(target.url.path().trim_end_matches('/').rsplit('/').next()?).decode_utf8_lossy();
        let (extension, packing) = Compression::split_extension(Path::new(&*name));
        let extension = extension.unwrap_or_default();
        let is_data = InputFormat::of_extension(&extension).is_some_and(|it| !it.is_prose() && it != InputFormat::Feed);
        if is_data || packing.is_some() || NO_PROSE.split(' ').any(|known| known == extension) {
            return None;
        }
        let mut words: String =
            text.split_whitespace().flat_map(|word| word.chars().chain([' '])).take(TEXT_CHARACTERS).collect();
        let said = words.to_lowercase();
        for word in name.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 2).take(20) {
            if word != extension && !said.contains(&word.to_lowercase()) {
                words.extend([word, " "]);
            }
        }
        Some(Self { target, words })
    }
}

pub(super) fn of_page(page: &Page) -> Vec<Link> {
    let url = &page.target.url;
    let format = InputFormat::of_served(url.as_str(), &page.content_type).ok().flatten();
    if format.unwrap_or_else(|| sniffing::by_start(&page.body)) != InputFormat::Html {
        return Vec::new();
    }
    let encoding = charset(&page.content_type).or_else(|| declaration::encoding(&page.body));
    let Ok(tree) = tree::parse(&encoding.unwrap_or(UTF_8).decode(&page.body).0) else { return Vec::new() };
    if tree.select("meta[name=robots i]").is("[content*=nofollow i], [content=none i]") {
        return Vec::new();
    }
    let base = tree.select_single("base[href]").attr("href").and_then(|base| url.join(&base).ok());
    let anchors = tree.select("a[href]:not([rel~=nofollow i])");
    let link = |anchor: &dom_query::NodeRef| {
        Link::new(&page.target, base.as_ref().unwrap_or(url).join(&anchor.attr("href")?), &anchor.text())
    };
    anchors.nodes().iter().filter_map(link).filter(|link| link.target.url != *url).take(LINKS).collect()
}
