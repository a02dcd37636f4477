//! Checks on a document that comes from outside, so that no later stage has to doubt an index.

use crate::{Document, Quote, Span, Word};

/// What is wrong with a document that came from a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{list}[{index}] {fault}")]
pub struct InvalidDocument {
    /// The list that holds the fault: `words`, `entities`.
    pub list: &'static str,
    /// The place in that list.
    pub index: usize,
    /// What is wrong there.
    pub fault: &'static str,
}

type Checked = Result<(), InvalidDocument>;

impl Document {
    /// Checks that every span lies in the text, every index in its list, and that each sentence's heads form trees.
    pub fn validate(&self) -> Checked {
        let unsorted = self.locators.windows(2).position(|pair| pair[0].start > pair[1].start);
        unsorted.map_or(Ok(()), |at| requirement("locators", at + 1)(false, "starts before the one before it"))?;
        self.validate_words()?;
        self.validate_entities()?;
        self.validate_times()?;
        self.validate_quotes("quotes", &self.quotes)?;
        self.validate_quotes("reported_speech", &self.reported_speech)?;
        self.validate_events()
    }

    fn validate_words(&self) -> Checked {
        let (length, mut end) = (self.text.len(), 0);
        for (index, word) in self.words.iter().enumerate() {
            let require = requirement("words", index);
            require(word.start < word.end && word.end <= length, "is empty or lies outside the text")?;
            require(end <= word.start, "starts before the end of the word before it")?;
            end = word.end;
        }
        let mut first = 0;
        for (index, sentence) in self.sentences.iter().enumerate() {
            let count = self.words[first..].iter().take_while(|word| word.start < sentence.end).count();
            let words = first..first + count;
            let fits = count > 0 && self.span_of(words.clone()) == *sentence;
            requirement("sentences", index)(fits, "does not run from the next word's start to a word's end")?;
            for word in words.clone() {
                let is_inside = self.words[word].head.is_none_or(|head| words.contains(&head));
                requirement("words", word)(is_inside, "has a head outside its sentence")?;
            }
            first = words.end;
        }
        requirement("words", first)(first == self.words.len(), "is in no sentence")?;
        find_cycle(&self.words).map_or(Ok(()), |word| requirement("words", word)(false, "is under itself in the tree"))
    }

    fn validate_entities(&self) -> Checked {
        let length = self.text.len();
        for (index, entity) in self.entities.iter().enumerate() {
            let require = requirement("entities", index);
            require(!entity.mentions.is_empty(), "has no mention")?;
            for mention in &entity.mentions {
                require(is_within(mention.span(), length), "has a mention outside the text")?;
                let holds_head = self.words.get(mention.head).is_some_and(|head| mention.span().contains(head.span()));
                require(holds_head, "has a mention whose head is not one of its words")?;
                require((0.0..=1.0).contains(&mention.confidence), "has a confidence that is not from 0 to 1")?;
            }
            let is_other = |&member: &usize| member < self.entities.len() && member != index;
            require(entity.members.iter().all(is_other), "has a member that is no other entity")?;
        }
        Ok(())
    }

    fn validate_times(&self) -> Checked {
        for (index, time) in self.times.iter().enumerate() {
            requirement("times", index)(is_within(time.span(), self.text.len()), "lies outside the text")?;
        }
        for (index, score) in self.order_scores.iter().enumerate() {
            let is_pair = score.first < score.second && score.second < self.words.len();
            requirement("order_scores", index)(is_pair, "does not name a word and a later one")?;
        }
        Ok(())
    }

    fn validate_quotes(&self, list: &'static str, quotes: &[Quote]) -> Checked {
        for (index, quote) in quotes.iter().enumerate() {
            let (require, words) = (requirement(list, index), self.words_in(quote.span()));
            let fits = !words.is_empty() && self.span_of(words) == quote.span();
            require(fits, "does not run from a word's start to a word's end")?;
            require(index == 0 || quotes[index - 1].start < quote.start, "does not start after the one before")?;
            let has_speaker = quote.speaker.is_none_or(|speaker| speaker < self.entities.len());
            require(has_speaker, "has a speaker that does not exist")?;
            let has_addressee = quote.addressee.is_none_or(|addressee| addressee < self.entities.len());
            require(has_addressee, "has an addressee that does not exist")?;
        }
        Ok(())
    }

    fn validate_events(&self) -> Checked {
        let length = self.text.len();
        for (index, event) in self.events.iter().enumerate() {
            let require = requirement("events", index);
            require(event.word < self.words.len(), "has a word that does not exist")?;
            require(event.noun.is_none_or(|noun| noun < self.words.len()), "has a noun that does not exist")?;
            require(event.source.is_none_or(|it| it < self.entities.len()), "has a source that does not exist")?;
            let expression = event.date.and_then(|date| date.expression);
            require(expression.is_none_or(|time| time < self.times.len()), "has a time that does not exist")?;
            for argument in &event.arguments {
                require(argument.word < self.words.len(), "has an argument whose word does not exist")?;
                let has_entity = argument.entity.is_none_or(|entity| entity < self.entities.len());
                require(has_entity, "has an argument whose entity does not exist")?;
                require(is_within(argument.phrase, length), "has an argument outside the text")?;
            }
        }
        for (index, chain) in self.chains.iter().enumerate() {
            let require = requirement("chains", index);
            require(chain.entity < self.entities.len(), "has an entity that does not exist")?;
            let has_events = chain.steps.iter().all(|step| step.event < self.events.len());
            require(has_events, "has a step whose event does not exist")?;
        }
        Ok(())
    }
}

fn requirement(list: &'static str, index: usize) -> impl Fn(bool, &'static str) -> Checked {
    move |holds, fault| if holds { Ok(()) } else { Err(InvalidDocument { list, index, fault }) }
}

fn is_within(span: Span, length: usize) -> bool {
    span.start <= span.end && span.end <= length
}

/// A word that is its own ancestor. Every head must be an index into `words`.
pub(crate) fn find_cycle(words: &[Word]) -> Option<usize> {
    let mut first_reached_from = vec![usize::MAX; words.len()];
    for start in 0..words.len() {
        let mut next = Some(start);
        while let Some(word) = next.filter(|&word| first_reached_from[word] >= start) {
            if first_reached_from[word] == start {
                return Some(word);
            }
            first_reached_from[word] = start;
            next = words[word].head;
        }
    }
    None
}
