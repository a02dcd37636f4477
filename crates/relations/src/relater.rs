//! Joins the model with what else is known of two passages.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use taleweft_document::Vector;
use taleweft_reader::{FormatError, Reader};
use taleweft_schemas::Schemas;

use crate::model::Model;
use crate::nonadjacent;
use crate::senses::Probabilities;
use crate::temporal_order::Order;
use crate::{Ground, Passage, Relation, Verdict};

/// No more of a passage is looked at. The model's window is full long before.
const CHARACTERS: usize = 2000;

/// Tells how passages are related. Make one and share it among any number of threads.
pub struct Relater {
    reader: Arc<Reader>,
    model: OnceLock<Model>,
    /// Whether the vectors that passages bring are in another space than this reader's.
    has_foreign_vectors: bool,
}

impl Relater {
    /// With the models inside the binary, which are loaded when they are first needed.
    pub fn embedded() -> Self {
        Self::unloaded(Reader::embedded().into())
    }

    /// For the passages that a reader has read: with its own relation model, or the built-in one if it is a bare
    /// encoder.
    pub fn of(reader: &Arc<Reader>) -> Result<Self, FormatError> {
        let bundle = reader.bundle();
        Ok(match &bundle.relations {
            _ if reader.is_embedded() => Self::unloaded(reader.clone()),
            Some(file) => Self { model: Model::load(file, reader)?.into(), ..Self::unloaded(reader.clone()) },
            None => Self { has_foreign_vectors: bundle.has_foreign_vectors, ..Self::embedded() },
        })
    }

    fn unloaded(reader: Arc<Reader>) -> Self {
        Self { reader, model: OnceLock::new(), has_foreign_vectors: false }
    }

    fn model(&self) -> &Model {
        self.model.get_or_init(|| {
            let file = self.reader.bundle().relations.as_ref().expect("the embedded reader has every model");
            Model::load(file, &self.reader).expect("the embedded model is whole, and fits the reader")
        })
    }

    /// Two plain texts, of which the second may have followed the first.
    pub fn relate_texts(&self, first: &str, second: &str) -> Verdict {
        self.relate(&Passage::plain(first), &Passage::plain(second))
    }

    /// Two passages of one document or of two, or a plain text and a passage.
    pub fn relate(&self, first: &Passage, second: &Passage) -> Verdict {
        self.relate_with(first, second, None)
    }

    /// The same, where schemas may order passages that stand apart and share a name.
    pub fn relate_with(&self, first: &Passage, second: &Passage, schemas: Option<&Schemas>) -> Verdict {
        let texts = [first, second].map(|passage| start_of(&passage.text));
        if !texts.iter().all(|text| text.contains(char::is_alphanumeric)) {
            return Verdict::none(1.0);
        }
        let cosine = self.vector(first, &texts[0]).cosine(&self.vector(second, &texts[1]).0);
        let (names, dates) = (first.shared_names(second), Order::of_dates(first, second));
        if first.leads_to(second) {
            let probabilities = self.model().probabilities(&self.reader, &texts[0], &texts[1], cosine);
            return self.neighbours(probabilities, &texts[1], names, dates.filter(Order::is_firm));
        }
        let schema = schemas.filter(|_| !names.is_empty()).and_then(|all| Order::of_schemas(first, second, all));
        nonadjacent::relate(names, cosine, Order::joined(dates, schema), || {
            // A connective ties a passage to its own neighbour, and says nothing of this one.
            let [one, other] = texts.map(|text| self.model().connectives.without(&text));
            self.model().probabilities(&self.reader, &one, &other, cosine)
        })
    }

    /// Many pairs, on the threads of the current rayon pool. The results are in order, and do not depend on them.
    pub fn relate_all(&self, pairs: &[(&Passage, &Passage)]) -> Vec<Verdict> {
        pairs.par_iter().map(|(first, second)| self.relate(first, second)).collect()
    }

    fn neighbours(
        &self,
        mut probabilities: Probabilities,
        second: &str,
        names: Vec<String>,
        dates: Option<Order>,
    ) -> Verdict {
        let opening = self.model().connectives.opening(second).map(|(connective, _)| connective);
        let by_model = probabilities.verdict().relation;
        // The author's own word for the relation goes before the dates.
        let dates = dates.filter(|_| opening.is_none_or(|own| own.sense.relation == Relation::Temporal));
        dates.iter().for_each(|dates| dates.weigh(&mut probabilities));
        let mut verdict = probabilities.verdict();
        if let Some(connective) = opening.filter(|connective| connective.sense.relation == verdict.relation) {
            verdict.grounds.push(Ground::Connective(connective.words.clone()));
            if dates.is_none() {
                verdict.direction = connective.sense.direction;
            }
        }
        verdict.grounds.extend(dates.filter(|_| verdict.direction.is_some()).map(Order::into_ground));
        verdict.grounds.extend((by_model == verdict.relation).then_some(Ground::Model));
        if verdict.relation != Relation::None && !names.is_empty() {
            verdict.grounds.push(Ground::Entities(names));
        }
        verdict
    }

    fn vector<'a>(&self, passage: &'a Passage, text: &str) -> Cow<'a, Vector> {
        match passage.vector.0.is_empty() || self.has_foreign_vectors {
            true => Cow::Owned(self.reader.vector(text)),
            false => Cow::Borrowed(&passage.vector),
        }
    }
}

/// With each run of white space as one space, so that the wrapping of lines changes nothing.
fn start_of(text: &str) -> String {
    text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1).take(CHARACTERS).collect()
}
