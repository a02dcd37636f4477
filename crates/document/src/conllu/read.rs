//! One document's CoNLL-U, from any parser, to a document.

use smol_str::SmolStr;

use super::escape::{read_id, read_value, unescape_name, unescape_spaces};
use super::read_brackets::Brackets;
use super::{ConlluError, labels};
use crate::validate::find_cycle;
use crate::{Document, OrderScore, Span, Word, rename_clashes};

impl Document {
    /// Reads one document's CoNLL-U. The id and the entities' names are empty unless the file gives them.
    ///
    /// Tokens that have no heads at all give only a text, which is still to be read.
    pub fn from_conllu(conllu: &str) -> Result<Self, ConlluError> {
        let mut builder = Builder::default();
        let mut rows = Vec::new();
        for (line, content) in (1..).zip(conllu.lines().chain([""])) {
            if content.trim().is_empty() {
                builder.add_sentence(&rows)?;
                rows.clear();
            } else if let Some(comment) = content.strip_prefix('#') {
                builder.add_comment(comment);
            } else {
                rows.push(Row::new(line, content)?);
            }
        }
        builder.finish()
    }
}

enum Id {
    Word(usize),
    /// A token of several words, up to this one.
    Token(usize),
    EmptyNode,
}

struct Row<'a> {
    line: usize,
    id: Id,
    columns: [&'a str; 10],
}

impl<'a> Row<'a> {
    fn new(line: usize, content: &'a str) -> Result<Self, ConlluError> {
        let count = content.trim_end().split('\t').count();
        if count < 8 {
            let fault = format!("a word needs 10 columns with tabs between them, and this line has {count}");
            return Err(ConlluError { line, fault });
        }
        let mut cells = content.split('\t');
        let columns = std::array::from_fn(|_| cells.next().filter(|cell| !cell.is_empty()).unwrap_or("_"));
        let id = match columns[0].trim().split_once('-') {
            Some((_, last)) => last.parse().map(Id::Token),
            None if columns[0].contains('.') => Ok(Id::EmptyNode),
            None => columns[0].trim().parse().map(Id::Word),
        };
        let id = id.map_err(|_| ConlluError { line, fault: format!("{:?} is no word number", columns[0]) })?;
        Ok(Self { line, id, columns })
    }

    fn form(&self) -> &'a str {
        self.columns[1]
    }

    fn label(&self, column: usize) -> SmolStr {
        if self.columns[column] == "_" { SmolStr::default() } else { self.columns[column].into() }
    }

    fn misc(&self, name: &str) -> Option<&'a str> {
        self.columns[9].trim_end().split('|').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
    }

    /// Each is written as the distance to the second word, and the score.
    fn order_scores(&self, first: usize) -> impl Iterator<Item = OrderScore> {
        self.misc("OrderScores").into_iter().flat_map(|scores| scores.split(',')).filter_map(move |score| {
            let (distance, backwards) = score.split_once(':')?;
            Some(OrderScore {
                first,
                second: first.checked_add(distance.parse().ok()?)?,
                backwards: backwards.parse().ok()?,
            })
        })
    }

    fn error(&self, fault: impl Into<String>) -> ConlluError {
        ConlluError { line: self.line, fault: fault.into() }
    }
}

#[derive(Default)]
struct Builder<'a> {
    document: Document,
    text: String,
    /// The length of `text` in code points.
    length: usize,
    /// What comes before the next token, unless the file has spelled that out.
    gap: Option<&'static str>,
    /// What is left of the sentence's `# text`, which shows the spaces where a parser writes no `SpaceAfter`.
    unmatched: Option<&'a str>,
    brackets: Brackets<'a>,
    first_line_without_head: Option<usize>,
    has_heads: bool,
}

impl<'a> Builder<'a> {
    fn add_comment(&mut self, comment: &'a str) {
        let (name, value) = comment.split_once('=').unwrap_or((comment, ""));
        match name.trim() {
            "newdoc id" | "newdoc_id" => self.document.id = read_id(value),
            "newpar" | "newpar id" => self.gap = self.gap.and(Some("\n\n")),
            "text" => self.unmatched = Some(value),
            "locators" => self.document.locators = serde_json::from_str(value).unwrap_or_default(),
            "quoted_mail" => self.document.quoted_mail = serde_json::from_str(value).unwrap_or_default(),
            "global.Entity" => self.brackets.declare(value.trim()),
            name => {
                if let Some(field) = name.strip_prefix("meta::") {
                    self.document.fields.insert(unescape_name(field), read_value(value));
                }
            }
        }
    }

    fn add_sentence(&mut self, rows: &[Row<'a>]) -> Result<(), ConlluError> {
        let word_rows: Vec<&Row> = rows.iter().filter(|row| matches!(row.id, Id::Word(_))).collect();
        if word_rows.is_empty() {
            return Ok(());
        }
        let first = self.document.words.len();
        let (mut spans, mut words) = (Vec::new(), Vec::with_capacity(word_rows.len()));
        for row in rows {
            let next = words.len();
            match row.id {
                Id::Token(last) if spans.len() == next && next < last && last <= word_rows.len() => {
                    self.add_token(row, &word_rows[next..last], &mut spans);
                }
                Id::Token(_) => return Err(row.error("this token's range is not that of the words after it")),
                Id::Word(number) if number == next + 1 => {
                    if spans.len() == next {
                        self.add_token(row, &[row], &mut spans);
                    }
                    words.push(self.word(row, spans[next], word_rows.len())?);
                    self.document.order_scores.extend(row.order_scores(first + next));
                    self.brackets.read_quote(
                        first + next,
                        row.misc("QuoteWords"),
                        ["QuoteSpeaker", "QuoteAddressee"].map(|name| row.misc(name)),
                    );
                }
                Id::Word(number) => {
                    let fault = format!("word {} should come here, not {number}; is a blank line missing?", next + 1);
                    return Err(row.error(fault));
                }
                Id::EmptyNode => {}
            }
            // An empty node has no words of its own, so its brackets open on the next word and close on the last.
            self.brackets.read(row.misc("Entity"), row.misc("SplitAnte"), first + next..first + words.len());
        }
        if let Some(word) = find_cycle(&words) {
            return Err(word_rows[word].error("this word is under itself in the tree"));
        }
        labels::to_universal(&mut words);
        words.iter_mut().for_each(|word| word.head = word.head.map(|head| first + head));
        self.document.words.append(&mut words);
        self.document.sentences.push(self.document.span_of(first..self.document.words.len()));
        self.unmatched = None;
        Ok(())
    }

    /// Adds a token to the text, and shares its characters out among its words.
    fn add_token(&mut self, token: &Row, words: &[&Row], spans: &mut Vec<Span>) {
        if let Some(gap) = self.gap {
            self.push(gap);
        }
        if let Some(spaces) = token.misc("SpacesBefore") {
            self.push(&unescape_spaces(spaces));
        }
        let mut start = self.length;
        if token.form().chars().count() < words.len() {
            words.iter().for_each(|word| self.push(word.form()));
        } else {
            self.push(token.form());
        }
        for (word, later) in words.iter().zip((0..words.len()).rev()) {
            let end = match later {
                0 => self.length,
                _ => (start + word.form().chars().count()).min(self.length - later),
            };
            spans.push(Span { start, end });
            start = end;
        }

        self.unmatched = self.unmatched.and_then(|text| text.trim_start().strip_prefix(token.form()));
        let is_glued = token.misc("SpaceAfter") == Some("No")
            || self.unmatched.is_some_and(|text| text.starts_with(|c: char| !c.is_whitespace()));
        self.gap = Some(if is_glued { "" } else { " " });
        if let Some(spaces) = token.misc("SpacesAfter") {
            self.push(&unescape_spaces(spaces));
            self.gap = None;
        }
    }

    fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.length += text.chars().count();
    }

    /// A word whose head is counted within its sentence of `count` words.
    fn word(&mut self, row: &Row, span: Span, count: usize) -> Result<Word, ConlluError> {
        let head = match row.columns[6].trim() {
            "_" => {
                self.first_line_without_head.get_or_insert(row.line);
                None
            }
            head => {
                self.has_heads = true;
                let number = head.parse::<usize>().ok().filter(|&number| number <= count);
                let fault = || row.error(format!("the head {head:?} is none of the sentence's {count} words"));
                number.ok_or_else(fault)?.checked_sub(1)
            }
        };
        let upos = labels::upos(row.columns[3]);
        Ok(Word {
            start: span.start,
            end: span.end,
            lemma: if row.form() == "_" { row.columns[2].into() } else { row.label(2) },
            upos: upos.or_else(|| labels::upos(row.columns[4])).unwrap_or_default(),
            xpos: row.label(4),
            features: row.label(5),
            head,
            relation: row.label(7),
            supersense: row.misc("Supersense").map(|supersense| unescape_name(supersense).into()),
            realis: row.misc("Realis") == Some("Yes"),
        })
    }

    fn finish(self) -> Result<Document, ConlluError> {
        let mut document = self.document;
        document.text = self.text.into();
        document.fields = rename_clashes(document.fields, |name| Document::OWN_NAMES.contains(&name));
        match self.first_line_without_head {
            None => (document.entities, document.quotes) = self.brackets.into_entities(&document),
            Some(line) if self.has_heads => {
                return Err(ConlluError { line, fault: "this word has no head, though others have".into() });
            }
            Some(_) => (document.sentences, document.words) = Default::default(),
        }
        // A file may have been cut short since it was written.
        document.order_scores.retain(|score| score.first < score.second && score.second < document.words.len());
        Ok(document)
    }
}
