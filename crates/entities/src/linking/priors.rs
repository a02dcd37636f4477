//! What the training texts cannot teach, since the reader knows them by heart. The sizes are log odds, chosen on the
//! development splits.

use taleweft_document::EntityType;
use taleweft_lexicon::words::CONTRASTIVES;
use taleweft_lexicon::{Pos, is_kind_of};

use super::Linking;
use super::antecedents::Choice;
use crate::kind::Kind;
use crate::phrase::Phrase;

/// A noun repeats another within so many mentions.
const NEAR: usize = 96;
/// For a link that the words all but rule out.
const RULED_OUT: f32 = -12.0;

impl Linking<'_> {
    pub(super) fn prior(&self, mention: usize, option: &Choice) -> f32 {
        let mentions = self.mentions;
        let is_in_group = |&other: &usize| self.clusters.root(other) == option.root;
        let is_stranger = self.strangers.get(&mention).is_some_and(|others| others.iter().any(is_in_group));
        let is_doubtful = !mentions.is_likely(mention) || !mentions.is_likely(option.antecedent);
        let own = match mentions.phrases[mention].kind {
            Kind::Name => -1.0,
            kind if !kind.is_noun() => 2.5,
            _ if mentions.word(mention).relation == "compound" => 0.0,
            _ => match self.repeats[mention].filter(|other| is_in_group(other) && mention - other <= NEAR) {
                Some(repeated) => self.prior_to_repeat(mention, repeated),
                None => {
                    let linked = mentions.candidates[mention].links.iter().map(|link| link.antecedent);
                    let noun = linked.filter(is_in_group).find(|&other| mentions.phrases[other].kind.is_noun());
                    prior_to_other(&mentions.phrases[mention], &mentions.phrases[noun.unwrap_or(option.antecedent)])
                }
            },
        };
        // "Said his companion" is whoever's turn it is.
        let is_role = matches!(&*mentions.phrases[mention].lemma, "companion" | "interlocutor" | "other" | "speaker");
        let has_turn =
            is_role && self.cues.get(&mention).is_some_and(|cues| cues.likely.iter().flatten().any(is_in_group));
        own + 8.0 * f32::from(has_turn) - 6.0 * f32::from(is_stranger) - 3.0 * f32::from(is_doubtful)
    }

    /// "The pan" is nearly always the last pan, but "his car" is not "her car", nor the blue bike the red one.
    fn prior_to_repeat(&self, mention: usize, repeated: usize) -> f32 {
        let (mentions, words) = (self.mentions, &self.mentions.layout.document.words);
        let (phrase, other) = (&mentions.phrases[mention], &mentions.phrases[repeated]);
        let lemmas = |head: usize| mentions.layout.tree.children(head).iter().map(|&word| &*words[word].lemma);
        let colour = |head: usize| {
            let mut adjectives = mentions.layout.tree.children_by(head, "amod").map(|word| &*words[word].lemma);
            adjectives.find(|lemma| is_kind_of(lemma, "color", Pos::Noun))
        };
        let owners = mentions.dependent(mention, "nmod:poss").zip(mentions.dependent(repeated, "nmod:poss"));
        if owners.is_some_and(|(a, b)| !self.clusters.may_join(a, b))
            || colour(phrase.head).is_some_and(|own| colour(other.head).is_some_and(|other| own != other))
        {
            return RULED_OUT;
        }
        let differs = phrase.is_plural != other.is_plural
            || owners.is_some_and(|(a, b)| !self.clusters.are_one(a, b))
            || lemmas(phrase.head).any(|lemma| CONTRASTIVES.has(lemma));
        match (phrase.is_thing(), matches!(phrase.kind, Kind::Definite | Kind::Possessed)) {
            _ if differs || phrase.r#type == EntityType::Person => 2.0,
            (true, true) => 8.0,
            (true, false) => 6.0,
            (false, true) => 4.5,
            (false, false) => 2.0,
        }
    }
}

/// "The tools" may be the hammers, but "the bags" are not the tickets.
fn prior_to_other(phrase: &Phrase, other: &Phrase) -> f32 {
    let is_kind = |a: &Phrase, b: &Phrase| is_kind_of(&a.lemma, &b.lemma, Pos::Noun);
    let is_vague =
        |it: &Phrase| matches!(&*it.lemma, "thing" | "item" | "stuff" | "one" | "piece" | "supply" | "purchase");
    let are_things = [phrase, other].iter().all(|it| it.kind.is_noun() && it.is_thing() && !is_vague(it));
    if are_things && phrase.lemma != other.lemma && !is_kind(phrase, other) && !is_kind(other, phrase) {
        return if phrase.is_plural || other.is_plural { RULED_OUT } else { -4.0 };
    }
    if phrase.is_thing() { 3.0 } else { 2.0 }
}
