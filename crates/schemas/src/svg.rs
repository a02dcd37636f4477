//! Schemas as a picture: a line for each role, through the steps that it takes part in.

use std::fmt::Write;

use taleweft_document::{Role, escape_xml};

use crate::{Example, Piece, Schema};

const WIDTH: usize = 920;
const MARGIN: usize = 28;
const ROW: usize = 34;
const LANE: usize = 30;
const LINE: usize = 21;
/// Dark enough to read on white.
const COLOURS: [&str; 8] = ["#b4421a", "#14669e", "#1d7a4c", "#8a3f9e", "#8c6a00", "#0b7880", "#b32f68", "#4d55b8"];
const BLACK: &str = "#1c1f24";
const GREY: &str = "#5f6670";

/// One picture of the schemas, each under the last. It needs no script, font or other file.
pub fn svg(schemas: &[Schema]) -> String {
    let (mut body, mut top) = (String::new(), 12);
    for schema in schemas {
        top = card(&mut body, schema, top) + 12;
    }
    if schemas.is_empty() {
        top += 50;
        text(&mut body, MARGIN, 44, GREY, "No schemas");
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{top}\" viewBox=\"0 0 {WIDTH} {top}\" \
         font-family=\"system-ui, Helvetica, Arial, sans-serif\" font-size=\"13\">\n<title>Narrative schemas</title>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#f3f2ee\"/>\n{body}</svg>\n"
    )
}

/// Draws one schema, and gives its lower edge.
fn card(out: &mut String, schema: &Schema, top: usize) -> usize {
    let mut body = String::new();
    heading(&mut body, schema, top + 32);
    let below_steps = steps(&mut body, schema, top + 68);
    let below_legend = legend(&mut body, schema, top + 72);
    text(&mut body, MARGIN, below_steps, GREY, "<tspan font-size=\"11\">● does it   ○ takes part in it</tspan>");
    let mut y = below_steps.max(below_legend) + 8;
    if let Some(first) = schema.examples.first() {
        y = example(&mut body, first, y);
    }
    let (width, height) = (WIDTH - 24, y + 16 - top);
    _ = writeln!(out, r##"<g><rect x="12" y="{top}" width="{width}" height="{height}" rx="8" fill="#fff"/>"##);
    _ = writeln!(out, "{body}</g>");
    top + height
}

fn heading(out: &mut String, schema: &Schema, y: usize) {
    let seed = escaped(&schema.seed.replace('_', " "), 40);
    text(out, MARGIN, y, BLACK, &format!("<tspan font-size=\"20\" font-weight=\"700\">{seed}</tspan>"));
    let facts = format!("told in {} documents · score {:.2}", schema.documents, schema.score);
    _ = writeln!(out, r#"<text x="{}" y="{y}" fill="{GREY}" text-anchor="end">{facts}</text>"#, WIDTH - MARGIN);
}

/// Draws the steps with the roles' lines through them, and gives the baseline under them.
fn steps(out: &mut String, schema: &Schema, top: usize) -> usize {
    let row = |verb: usize| top + verb * ROW;
    let lanes = schema.roles.iter().take(COLOURS.len()).take_while(|role| role.slots.len() > 1).count();
    let left = MARGIN + 30 + lanes * LANE;
    for (at, verb) in schema.verbs.iter().enumerate() {
        let y = row(at);
        _ = writeln!(out, r##"<path d="M{} {y}H{}" stroke="#e2e2de"/>"##, MARGIN + 16, left - 6);
        text(out, MARGIN, y + 5, GREY, &(at + 1).to_string());
        let pieces = schema.step(verb).into_iter().map(|piece| match piece {
            Piece::Role(role) => tinted(schema, role),
            Piece::Verb(verb) => format!("<tspan font-weight=\"700\">{}</tspan>", escaped(&verb, 20)),
            Piece::Word(word) => format!("<tspan fill=\"{GREY}\">{}</tspan>", escaped(&word, 14)),
        });
        let step = pieces.collect::<Vec<_>>().join(" ");
        text(out, left, y + 5, BLACK, &format!("<tspan font-size=\"15\">{step}</tspan>"));
    }
    for (lane, role) in schema.roles[..lanes].iter().enumerate() {
        let (x, colour) = (MARGIN + 34 + lane * LANE, COLOURS[lane]);
        let stops: Vec<_> = role.slots.iter().filter_map(|it| Some((row(schema.place(&it.verb)?), it))).collect();
        if let (Some((from, _)), Some((to, _))) = (stops.first(), stops.last()) {
            _ = writeln!(out, r#"<path d="M{x} {from}V{to}" stroke="{colour}" stroke-width="3"/>"#);
        }
        for (y, slot) in stops {
            let (fill, title) = (if slot.role == Role::Subj { colour } else { "#fff" }, escaped(&slot.to_string(), 60));
            _ = write!(out, r#"<circle cx="{x}" cy="{y}" r="6.5" fill="{fill}" stroke="{colour}" stroke-width="2.5">"#);
            _ = writeln!(out, "<title>{title}</title></circle>");
        }
    }
    row(schema.verbs.len()) - 4
}

/// Lists each role's fillers, and gives the last baseline.
fn legend(out: &mut String, schema: &Schema, top: usize) -> usize {
    for (at, role) in schema.roles.iter().enumerate() {
        let room = 48 - role.name.chars().count().min(16);
        let mut fillers = role.fillers.clone();
        while fillers.len() > 1 && fillers.join(", ").chars().count() > room {
            fillers.pop();
        }
        let line = format!("{}: {}", tinted(schema, at), escaped(&fillers.join(", "), room));
        text(out, 530, top + at * LINE, GREY, &line);
    }
    top + schema.roles.len() * LINE - LINE
}

/// Quotes an example under the baseline `y`, and gives the last one.
fn example(out: &mut String, example: &Example, mut y: usize) -> usize {
    let passages: Vec<&str> = example.passages.iter().map(|passage| passage.text.as_str()).collect();
    for line in wrapped(&format!("“{}”", passages.join(" … ")), 120) {
        y += LINE - 2;
        text(out, MARGIN, y, "#33383f", &escaped(&line, 125));
    }
    y += LINE - 2;
    text(out, MARGIN, y, GREY, &format!("— {}", escaped(example.title.as_ref().unwrap_or(&example.document), 110)));
    y
}

fn tinted(schema: &Schema, role: usize) -> String {
    let colour = COLOURS.get(role).unwrap_or(&GREY);
    format!("<tspan fill=\"{colour}\" font-weight=\"600\">{}</tspan>", escaped(&schema.roles[role].name, 16))
}

fn text(out: &mut String, x: usize, y: usize, colour: &str, markup: &str) {
    _ = writeln!(out, r#"<text x="{x}" y="{y}" fill="{colour}">{markup}</text>"#);
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.chars().count() + word.chars().count() < width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// The start of a text, as XML.
fn escaped(text: &str, most: usize) -> String {
    let rest = text.chars().nth(most).map(|_| '…');
    escape_xml(&text.chars().take(most).chain(rest).collect::<String>())
}
