//! Times one job through the Rust API, for `benches/everything.py`: `job JOB FILE WORD OUT`.

use std::hint::black_box;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use serde_json::{from_value, json};
use taleweft::library::{self, AddOptions, ClaimSide, Filter, Library, Reviewed};
use taleweft::schemas::{self, Tellings};
use taleweft::scripts::{self, Cloze, Settings, parse_steps};
use taleweft::stories::{ExportFormat, Finder, Query, Titles, export};
use taleweft::{Destination, InputOptions, Inputs, Output, OutputFormat, Pipeline, Records, reports};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn records(file: &str) -> Records {
    Inputs::new([file], InputOptions::default()).records()
}

fn nowhere() -> Destination<'static> {
    Destination::new(Output::new(io::sink()), OutputFormat::Jsonl)
}

fn on_texts(pipeline: &Pipeline, job: &str, file: &str, word: &str, out: &str) -> Result<Instant> {
    let (began, texts, problems) = (Instant::now(), records(file), &mut Vec::new());
    let settings = || word.parse().map(Settings::new);
    match job {
        "load" => texts.into_iter().try_for_each(|record| record?.load().map(drop))?,
        "read" => _ = pipeline.stream(texts, problems, drop, Ok)?,
        "add" => {
            _ = pipeline.add(&mut Library::open_or_create(Path::new(out))?, texts, &AddOptions::default(), problems)?
        }
        "relate" => {
            let mut options = InputOptions::default();
            (options.text_field, options.any_language) = (taleweft::relations::FIRST.into(), true);
            _ = pipeline.relate_pairs(Inputs::new([file], options).records(), nowhere(), problems)?;
        }
        "events" => _ = pipeline.report(texts, &reports::Events::default(), nowhere(), problems)?,
        "chains" => _ = pipeline.report(texts, &reports::Chains::default(), nowhere(), problems)?,
        "entities" => _ = pipeline.report(texts, &reports::Entities::default(), nowhere(), problems)?,
        "network" => _ = pipeline.network(texts, None, &Default::default(), problems)?,
        "schemas" => _ = pipeline.learn_schemas(texts, &Default::default(), problems)?,
        "learn" => _ = pipeline.learn(texts, settings()?, problems)?,
        "cloze" => _ = pipeline.cloze(texts, &Cloze { settings: settings()?, against: None, folds: None }, problems)?,
        "match" => _ = pipeline.report(texts, &Tellings::new(&schemas::open(Path::new(word))?), nowhere(), problems)?,
        "across" => _ = pipeline.relate_across(texts, &Default::default(), nowhere(), problems)?,
        _ => return Err(format!("{job} is no job on texts").into()),
    }
    problems.drain(..).find(|problem| problem.is_failure()).map_or(Ok(began), |problem| Err(problem.into()))
}

fn on_model(pipeline: &Pipeline, job: &str, file: &str, word: &str) -> Result<Instant> {
    let model = scripts::open(Path::new(file))?;
    let predict = |chain| scripts::read_gap(pipeline, &model, chain, None).map(|it| model.predict(&it.gap, 10));
    predict("go:subj")?;
    let began = Instant::now();
    match job {
        "predict" => _ = black_box(predict(word)?),
        "generate" => _ = black_box(model.generate(&[], 8, None)?),
        "score" => _ = black_box(model.score(&parse_steps(word)?)),
        "order" => _ = black_box(model.order(&parse_steps(word)?)?),
        _ => return Err(format!("{job} is no job on a model").into()),
    }
    Ok(began)
}

fn on_library(pipeline: Pipeline, job: &str, file: &str, word: &str) -> Result<Instant> {
    let (mut library, all) = (Library::open(Path::new(file))?, Filter::default());
    let finder = Finder::new(Arc::new(pipeline.clone()));
    let find = |topic: &str, since| finder.find(&library, &Query { since, ..Query::new(topic) });
    let story =
        |kind: &str| -> Result<_> { Ok(finder.story(&library, &from_value(json!({"topic": word, "kind": kind}))?)?) };
    let entity = |name: &str| -> Result<_> { Ok(library.entities_meant(name)?.first().ok_or("no such entity")?.key) };
    find("lighthouse", None)?;
    let began = Instant::now();
    match job {
        "list" => library::write_list(&library, &all, nowhere())?,
        "names" => _ = library.entities(&all, "", None, 50)?,
        "timeline" => _ = library.timeline(entity(word)?, &all)?,
        "find" => _ = find(word, None)?,
        "find-dated" => _ = find(word, Some("1900".parse()?))?,
        "find-exact" => _ = finder.find(&library, &Query { exact: true, top: 12, ..Query::new(word) })?,
        "storylines" => _ = library::overview(&library, &all, usize::MAX)?,
        "quotes" => _ = library::sayings(&library, &all, Some(entity(word)?), false, usize::MAX)?,
        "claims" => _ = library::claims(&library, entity(word)?, ClaimSide::About, &all, usize::MAX)?,
        "chronology" => _ = finder.chronology(&library, &Query { top: usize::MAX, ..Query::new(word) }, None)?,
        "review" => _ = library::review(&library, &Reviewed::Documents(all), 20)?,
        "biography" | "news" | "tour" => _ = story(job)?,
        "page" => _ = export(&story("biography")?, ExportFormat::Html, &Titles::new())?,
        "open" => _ = library.document(library.key_of(word)?)?,
        "add-one" => _ = pipeline.add(&mut library, records(word), &AddOptions::default(), &mut Vec::new())?,
        "remove" => _ = library::remove(&mut library, &[word.into()], &all)?,
        "rename" => _ = library.rename_entity(entity(word)?, "Elsewhere")?,
        "merge" => _ = library.merge_entities(entity(word)?, &[entity("Kreuzberg")?])?,
        _ => return Err(format!("{job} is no job on a library").into()),
    }
    Ok(began)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, job, file, word, out] = &arguments[..] else { return Err("usage: job JOB FILE WORD OUT".into()) };
    let pipeline = Pipeline::new()?;
    let began = match file.rsplit('.').next() {
        Some("taleweft") => on_library(pipeline, job, file, word),
        Some("model") => on_model(&pipeline, job, file, word),
        _ => on_texts(&pipeline, job, file, word, out),
    }?;
    println!("{}", json!({"seconds": began.elapsed().as_secs_f64()}));
    Ok(())
}
