//! A document to CoNLL-U that reads back to the same text, fields, words, entities and quotes.

use std::borrow::Cow;
use std::fmt::{self, Write};

use super::escape::{escape_name, escape_spaces, write_id, write_value};
use super::write_brackets;
use crate::Document;

impl Document {
    /// The document as CoNLL-U. That format cannot hold a document without words, which gives nothing.
    pub fn to_conllu(&self) -> String {
        let mut conllu = String::new();
        if !self.words.is_empty() {
            self.write_conllu(&mut conllu).expect("a string takes any text");
        }
        conllu
    }

    fn write_conllu(&self, out: &mut String) -> fmt::Result {
        writeln!(out, "# newdoc id = {}\n# global.Entity = {}", write_id(&self.id), write_brackets::ATTRIBUTES)?;
        for (name, value) in &self.fields {
            writeln!(out, "# meta::{} = {}", escape_name(name), write_value(value))?;
        }
        if !self.locators.is_empty() {
            writeln!(out, "# locators = {}", serde_json::json!(self.locators))?;
        }
        if !self.quoted_mail.is_empty() {
            writeln!(out, "# quoted_mail = {}", serde_json::json!(self.quoted_mail))?;
        }
        let entities = write_brackets::write(self);
        let stem = self.id.replace(|c: char| c.is_whitespace() || c.is_control() || c == '/', "_");
        for (number, &sentence) in self.sentences.iter().enumerate() {
            let words = self.words_in(sentence);
            if number == 0 || self.gap_before(words.start).matches('\n').nth(1).is_some() {
                writeln!(out, "# newpar")?;
            }
            write!(out, "# sent_id = {stem}-{}\n# text =", number + 1)?;
            for word in words.clone() {
                let is_glued = word > words.start && self.gap_before(word).is_empty();
                write!(out, "{}{}", if is_glued { "" } else { " " }, column(self.form(word)))?;
            }
            writeln!(out)?;
            for word in words.clone() {
                self.write_word(out, word, words.start, &entities[word])?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_word(&self, out: &mut String, at: usize, first: usize, entities: &str) -> fmt::Result {
        let word = &self.words[at];
        let mut misc = Vec::new();
        if !entities.is_empty() {
            misc.push(entities.to_owned());
        }
        let scores = &self.order_scores[self.order_scores.partition_point(|score| score.first < at)..];
        let own = scores.iter().take_while(|score| score.first == at);
        let scores: Vec<_> = own.map(|score| format!("{}:{}", score.second - at, score.backwards)).collect();
        if !scores.is_empty() {
            misc.push(format!("OrderScores={}", scores.join(",")));
        }
        if word.realis {
            misc.push("Realis=Yes".to_owned());
        }
        match self.gap_before(at + 1) {
            "" => misc.push("SpaceAfter=No".to_owned()),
            " " if at + 1 < self.words.len() => {}
            gap => misc.push(format!("SpacesAfter={}", escape_spaces(gap))),
        }
        if at == 0 && word.start > 0 {
            misc.push(format!("SpacesBefore={}", escape_spaces(self.gap_before(0))));
        }
        misc.extend(word.supersense.iter().map(|supersense| format!("Supersense={}", escape_name(supersense))));

        let [form, lemma, xpos, features, relation] =
            [self.form(at), &word.lemma, &word.xpos, &word.features, &word.relation].map(column);
        let (id, head) = (at - first + 1, word.head.map_or(0, |head| head - first + 1));
        write!(out, "{id}\t{form}\t{lemma}\t{}\t{xpos}\t{features}\t{head}\t{relation}\t_\t", word.upos)?;
        writeln!(out, "{}", column(&misc.join("|")))
    }
}

fn column(value: &str) -> Cow<'_, str> {
    const SEPARATORS: [char; 3] = ['\t', '\n', '\r'];
    match value {
        "" => "_".into(),
        _ if value.contains(SEPARATORS) => value.replace(SEPARATORS, " ").into(),
        _ => value.into(),
    }
}
