//! Adding documents: from files, pasted text and the web. Each request starts one job.

use schemars::JsonSchema;
use serde::Deserialize;
use taleweft::library::{AddOptions, Filter, memory, pasted, uploaded};

use taleweft::{Fields, InputOptions, Inputs, Pipeline, Records, encoding_named};

use crate::api::{Api, Call};
use crate::fault::{Fault, Result};
use crate::forms::{ANY_LANGUAGE, ENCODING, Field, TEXT_FIELD};
use crate::jobs::Job;

pub(super) fn register(api: &mut Api) {
    api.upload("/api/documents/upload", "Adds the documents in files. They replace none", upload);
    api.post("/api/documents/paste", "Adds a text. It replaces none", paste);
    api.post("/api/documents/fetch", "Adds web pages, or brings them up to date", fetch);
}

#[derive(Deserialize, JsonSchema)]
struct Upload {
    /// The file's name. Without it the body is a line of JSON, `[[name, size], …]`, and then those files' bytes.
    name: Option<String>,
    #[serde(default)]
    collection: String,
    /// The column or field that has the text, if not `text`.
    text_field: Option<String>,
    /// The encoding of files that do not tell theirs, if not UTF-8.
    encoding: Option<String>,
    /// Whether to read even text that is surely not English.
    #[serde(default)]
    any_language: bool,
}

fn upload(call: &Call, Upload { name, collection, text_field, encoding, any_language }: Upload) -> Result<Job> {
    let files = match name {
        Some(name) => vec![(name, call.body.to_vec())],
        None => unbundle(&call.body).ok_or_else(|| {
            Fault::bad_request("give the file's name, or start the body with its files' names and sizes")
        })?,
    };
    let title = match &files[..] {
        [(name, _)] => format!("Adding {name}"),
        _ => format!("Adding {} files", files.len()),
    };
    let encoding = encoding.as_deref().map(encoding_named).transpose()?;
    let text_field = text_field.unwrap_or(InputOptions::default().text_field);
    Ok(start(call, title, &collection, Way::Upload, move |_, known| {
        uploaded(files, InputOptions { encoding, any_language, text_field, ..known })
    }))
}

fn unbundle(body: &[u8]) -> Option<Vec<(String, Vec<u8>)>> {
    let (list, mut rest) = body.split_at(body.iter().position(|&byte| byte == b'\n')? + 1);
    let list: Vec<(String, usize)> = serde_json::from_slice(list).ok()?;
    let files: Option<Vec<_>> =
        list.into_iter().map(|(name, size)| Some((name, rest.split_off(..size)?.into()))).collect();
    files.filter(|_| rest.is_empty())
}

#[derive(Deserialize, JsonSchema)]
struct Paste {
    text: String,
    title: Option<String>,
    /// When it was written, from which "on Tuesday" and "last year" are counted.
    date: Option<String>,
    #[serde(default)]
    any_language: bool,
    #[serde(default)]
    collection: String,
}

fn paste(call: &Call, Paste { text, title, date, any_language, collection }: Paste) -> Result<Job> {
    if text.trim().is_empty() {
        return Err(Fault::bad_request("the text is empty; paste or type some"));
    }
    let given =
        |(name, value): (&str, Option<String>)| Some((name.into(), value.filter(|it| !it.trim().is_empty())?.into()));
    let fields: Fields = [("title", title), ("date", date)].into_iter().filter_map(given).collect();
    Ok(start(call, "Adding your text".into(), &collection, Way::Paste, move |_, _| pasted(text, fields, any_language)))
}

#[derive(Deserialize, JsonSchema)]
struct Fetch {
    urls: Vec<String>,
    /// With a topic, the links that fit it best are followed too.
    #[serde(default)]
    topic: String,
    /// The most pages of such a crawl.
    pages: Option<usize>,
    #[serde(default)]
    any_language: bool,
    #[serde(default)]
    collection: String,
}

fn fetch(call: &Call, Fetch { urls, topic, pages, any_language, collection }: Fetch) -> Result<Job> {
    let title = match &urls[..] {
        [url] => format!("Adding {url}"),
        _ => format!("Adding {} addresses", urls.len()),
    };
    Ok(start(call, title, &collection, Way::Fetch, move |pipeline, known| {
        let inputs = Inputs::from_urls(urls, InputOptions { any_language, ..known });
        if topic.trim().is_empty() {
            return inputs.records();
        }
        let mut crawl = pipeline.crawl(&topic);
        crawl.pages = pages.unwrap_or(crawl.pages);
        inputs.crawling(crawl).records()
    }))
}

#[derive(PartialEq)]
enum Way {
    Upload,
    Paste,
    Fetch,
}

fn start(
    call: &Call,
    title: String,
    collection: &str,
    way: Way,
    records: impl FnOnce(&Pipeline, InputOptions) -> Records + Send + 'static,
) -> Job {
    let options = AddOptions { collections: Filter::collection(collection).collections, ..AddOptions::default() };
    let form: &[Field] = if way == Way::Upload { &[ANY_LANGUAGE, ENCODING, TEXT_FIELD] } else { &[ANY_LANGUAGE] };
    // Only an address is a place, whose new version replaces the old.
    let add = if way == Way::Fetch { Pipeline::add } else { Pipeline::add_beside };
    let app = call.app.clone();
    call.app.jobs.start(title, form, move |watcher| {
        app.library(|library| {
            let known = InputOptions { memory: Some(memory(library.path())), ..InputOptions::default() };
            let added = add(&app.pipeline, library, records(&app.pipeline, known), &options, watcher)?;
            app.finder.refresh(library)?;
            Ok(added.to_string())
        })
    })
}
