//! Relations between passages: of given pairs, and across documents.

use serde::Serialize;
use taleweft_document::Fields;
use taleweft_relations::{Origin, Passage, Reach, Relater, Relation, Verdict};
use taleweft_schemas::Schemas;
use taleweft_tables::{Encoded, Encoder, Ink, Kind, Page, Row, Rows};

/// The field that holds a pair's first text. Read the pairs with it as their `text_field`.
pub const FIRST: &str = "first";
/// The field that holds its second.
pub const SECOND: &str = "second";

/// A pair of texts with its verdict.
#[derive(Serialize)]
pub struct PairRow<'a> {
    #[serde(flatten)]
    verdict: Verdict,
    id: &'a str,
    first: &'a str,
    second: &'a str,
}

impl Row for PairRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("relation", Kind::Text),
        ("direction", Kind::Text),
        ("score", Kind::Number),
        ("grounds", Kind::Texts),
        ("id", Kind::Text),
        (FIRST, Kind::Text),
        (SECOND, Kind::Text),
    ];
}

impl<'a> PairRow<'a> {
    /// Relates two texts.
    pub fn new(relater: &Relater, id: &'a str, [first, second]: [&'a str; 2]) -> Self {
        Self { verdict: rounded(relater.relate_texts(first, second)), id, first, second }
    }

    /// The pair with the other `fields` of its input.
    pub fn encode(&self, fields: &Fields, encoder: Encoder) -> Encoded {
        let rows = |format| Rows::new(format, std::slice::from_ref(self), fields);
        encoder.encode(rows, |page| show(page, 0, &self.verdict, [self.first, self.second]))
    }
}

/// What to look for across documents.
#[derive(Clone, Debug, Default)]
pub struct Across {
    /// How far to look.
    pub reach: Reach,
    /// The relations to keep. With none named, all but [`Relation::None`] are kept.
    pub relations: Vec<Relation>,
    /// The lowest score to keep.
    pub min_score: f32,
    /// Schemas, which tell the usual order of events.
    pub schemas: Option<Schemas>,
}

/// Two related sentences.
#[derive(Serialize)]
pub struct AcrossRow<'a> {
    #[serde(flatten)]
    verdict: Verdict,
    first_document: &'a str,
    first_start: usize,
    first_end: usize,
    first: &'a str,
    second_document: &'a str,
    second_start: usize,
    second_end: usize,
    second: &'a str,
}

impl Row for AcrossRow<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("relation", Kind::Text),
        ("direction", Kind::Text),
        ("score", Kind::Number),
        ("grounds", Kind::Texts),
        ("first_document", Kind::Text),
        ("first_start", Kind::Integer),
        ("first_end", Kind::Integer),
        ("first", Kind::Text),
        ("second_document", Kind::Text),
        ("second_start", Kind::Integer),
        ("second_end", Kind::Integer),
        ("second", Kind::Text),
    ];
}

impl Across {
    fn row<'a>(&self, relater: &Relater, (first, second): (&'a Passage, &'a Passage)) -> Option<AcrossRow<'a>> {
        let verdict = rounded(relater.relate_with(first, second, self.schemas.as_ref()));
        let is_wanted = match self.relations.as_slice() {
            [] => verdict.relation != Relation::None,
            named => named.contains(&verdict.relation),
        };
        let (one, other): (&Origin, &Origin) = (first.origin.as_ref()?, second.origin.as_ref()?);
        (is_wanted && verdict.score >= self.min_score).then(|| AcrossRow {
            verdict,
            first_document: &one.document,
            first_start: one.span.start,
            first_end: one.span.end,
            first: &first.text,
            second_document: &other.document,
            second_start: other.span.start,
            second_end: other.span.end,
            second: &second.text,
        })
    }

    /// Those of two documents' pairs that are wanted.
    pub fn encode(&self, relater: &Relater, pairs: Vec<(&Passage, &Passage)>, encoder: Encoder) -> Encoded {
        let rows: Vec<_> = pairs.into_iter().filter_map(|pair| self.row(relater, pair)).collect();
        encoder.encode(
            |format| Rows::new(format, &rows, &Fields::new()),
            |page| {
                if let Some(row) = rows.first() {
                    page.line(0, 2).put(&[(Ink::Heading, row.first_document)]).put(&[(Ink::Faint, "and")]);
                    page.put(&[(Ink::Heading, row.second_document)]);
                }
                rows.iter().for_each(|row| show(page, 2, &row.verdict, [row.first, row.second]));
            },
        )
    }
}

/// To three places, which is all that a score can claim.
fn rounded(verdict: Verdict) -> Verdict {
    Verdict { score: (verdict.score * 1000.0).round() / 1000.0, ..verdict }
}

fn show(page: &mut Page, indent: usize, verdict: &Verdict, texts: [&str; 2]) {
    page.line(indent, indent + 4).put(&[(Ink::Verb, verdict.relation.as_str())]);
    if let Some(direction) = verdict.direction {
        page.put(&[(Ink::Verb, &format!("({direction})"))]);
    }
    page.put(&[(Ink::Plain, &format!("{:.2}", verdict.score))]);
    for ground in &verdict.grounds {
        page.words(Ink::Faint, &format!("· {ground}"));
    }
    for (label, text) in ["1", "2"].into_iter().zip(texts) {
        page.line(indent + 2, indent + 4).put(&[(Ink::Faint, label)]).words(Ink::Plain, text);
    }
}
