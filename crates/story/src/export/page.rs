//! A story as one HTML page that plays offline.
//!
//! It has no script, because phones open attachments with scripts turned off. Each step is a section that shows while
//! the address names it, so the browser's own history is the way back.

use taleweft_document::{Date, DateRange, Precision};

use super::Outline;
use super::map::Map;
use super::markup::{body, escape};
use crate::{BranchKind, Step, date_in_words};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

pub(super) fn write(outline: &Outline) -> String {
    let (map, timeline) = (Map::new(outline), Timeline::new(outline));
    let shared = map.iter().map(|map| map.ground(outline)).chain(timeline.iter().map(|line| line.ground(outline)));
    let shared: String = shared.collect();
    let mut origins = vec![None; outline.steps.len()];
    for (number, step) in outline.numbered() {
        for (to, _) in step.branches.iter().map(|branch| outline.follow(branch)).filter(|&(to, _)| to > number) {
            origins[to - 1].get_or_insert(number);
        }
    }
    let sections = outline.numbered().map(|(number, step)| {
        let map = map.as_ref().filter(|_| step.place.is_some()).map(|map| map.view(step.place.as_ref()));
        let timeline = timeline.as_ref().zip(step.date).map(|(timeline, date)| timeline.view(date));
        section(outline, number, origins[number - 1], &timeline.into_iter().chain(map).collect::<String>())
    });
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n<style>\n{style}</style>\n</head>\n<body>\n\
         <svg class=\"shared\" aria-hidden=\"true\"><defs>{shared}</defs></svg>\n\
         <main>\n{sections}{cover}</main>\n</body>\n</html>\n",
        title = escape(&outline.story.title),
        style = include_str!("page.css"),
        sections = sections.collect::<String>(),
        cover = cover(outline, map.as_ref()),
    )
}

fn section(outline: &Outline, number: usize, origin: Option<usize>, pictures: &str) -> String {
    let (step, main) = (outline.steps[number - 1], outline.main);
    let place = if number <= main { format!("{number} of {main}") } else { "Side path".into() };
    let done = if number <= main { number } else { origin.unwrap_or(0).min(main) } * 100 / main;
    let button = |class: &str, to: usize, words: &str| format!("<a class=\"{class}\" href=\"#s{to}\">{words}</a>");
    let (mut sides, mut onwards) = (String::new(), String::new());
    for branch in &step.branches {
        let (to, words) = outline.follow(branch);
        match branch.kind {
            BranchKind::Next if onwards.is_empty() => onwards = button("on", to, &escape(&words)),
            _ => sides += &button("side", to, &escape(&words)),
        }
    }
    if onwards.is_empty() {
        onwards = "<a class=\"on\" href=\"#cover\">The end</a>".into();
    }
    let back = origin.map_or("cover".into(), |origin| format!("s{origin}"));
    format!(
        "<section id=\"s{number}\" class=\"step\">\
         <header><a href=\"#cover\">{title}</a><span>{place}</span><i style=\"width:{done}%\"></i></header>\
         <article><p class=\"setting\">{setting}</p><h2>{heading}</h2>{body}{pictures}<div class=\"sides\">{sides}</div></article>\
         <nav aria-label=\"From step {number}\"><a class=\"back\" href=\"#{back}\" aria-label=\"Back\">←</a>{onwards}</nav>\
         </section>\n",
        title = escape(&outline.story.title),
        setting = escape(&step.setting()),
        heading = escape(&step.heading(number)),
        body = body(step),
    )
}

/// It comes last, so that a style can hide it while an earlier section shows.
fn cover(outline: &Outline, map: Option<&Map>) -> String {
    let story = outline.story;
    let item = |(number, step): (usize, &Step)| {
        let (heading, setting) = (escape(&step.heading(number)), escape(&step.setting()));
        format!("<li><a href=\"#s{number}\"><b>{heading}</b><small>{setting}</small></a></li>")
    };
    let main: String = outline.numbered().take(outline.main).map(item).collect();
    let mut others: String = outline.numbered().skip(outline.main).map(item).collect();
    if !others.is_empty() {
        others = format!("<details><summary>Side paths</summary><ol>{others}</ol></details>");
    }
    let notice = story.notice.as_ref().map_or(String::new(), |text| format!("<p class=\"leg\">{}</p>", escape(text)));
    format!(
        "<section id=\"cover\"><article><p class=\"setting\">{summary}</p><h1>{title}</h1>{notice}{map}\
         <ol>{main}</ol>{others}{credit}</article>\
         <nav aria-label=\"Start\"><a class=\"on\" href=\"#s1\">Begin</a></nav></section>\n",
        summary = story.summary(),
        title = escape(&story.title),
        map = map.map_or(String::new(), |map| map.view(None)),
        credit = map.map_or("", |_| "<p class=\"credit\">Towns from GeoNames (CC BY 4.0)</p>"),
    )
}

/// The stretch of time that a story's dates cover.
struct Timeline {
    first: Date,
    last: Date,
}

impl Timeline {
    fn new(outline: &Outline) -> Option<Self> {
        let dates = || outline.steps.iter().filter_map(|step| step.date).map(DateRange::start);
        let (first, last) = (dates().min()?, dates().max()?);
        (first.days_until(last) > 0).then_some(Self { first, last })
    }

    fn x(&self, date: DateRange) -> f64 {
        12.0 + 336.0 * self.first.days_until(date.start()) as f64 / self.first.days_until(self.last) as f64
    }

    fn ground(&self, outline: &Outline) -> String {
        let dates = outline.steps[..outline.main].iter().filter_map(|step| step.date);
        let marks: String =
            dates.map(|date| format!("<circle cx=\"{:.1}\" cy=\"14\" r=\"3\"/>", self.x(date))).collect();
        let precision = if self.first.days_until(self.last) > 1500 { Precision::Year } else { Precision::Day };
        let [first, last] = [self.first, self.last].map(|date| date_in_words(date.coarsened(precision).into()));
        format!(
            "<g id=\"timeline\"><path class=\"scale\" d=\"M12 14H348\"/><g class=\"stops\">{marks}</g>\
             <text class=\"small\" x=\"6\" y=\"38\">{first}</text>\
             <text class=\"small\" x=\"354\" y=\"38\" text-anchor=\"end\">{last}</text></g>"
        )
    }

    fn view(&self, date: DateRange) -> String {
        let at = format!("cx=\"{:.1}\" cy=\"14\"", self.x(date));
        format!(
            "<svg class=\"timeline\" viewBox=\"0 0 360 42\" role=\"img\" aria-label=\"Timeline at {}\">\
             <use href=\"#timeline\"/><circle class=\"halo\" {at} r=\"11\"/><circle class=\"here\" {at} r=\"5.5\"/></svg>",
            date_in_words(date)
        )
    }
}
