//! What the scorers see of a mention and a group that it might join. Any change here needs a new training.

use std::ops::Range;

use taleweft_document::{EntityType, Upos};
use taleweft_lexicon::words::CONTRASTIVES;

use super::Linking;
use super::antecedents::{Choice, RECENT};
use crate::kind::Kind;
use crate::mentions::Mentions;
use crate::scorer::{Decision, log_sum};
use crate::speakers::Exchange;

/// The features that hold the grammar's own score, and its lead over the other options.
pub(super) const GRAMMAR_SCORES: Range<usize> = 1..3;

/// What a mention is by itself, which is worked out once.
pub(super) struct Traits {
    flags: [bool; 25],
    pub(super) is_subject: bool,
    pub(super) is_main_subject: bool,
    pub(super) is_object: bool,
    /// Whether it is "another", "the new one" or the like.
    pub(super) is_contrasted: bool,
    pub(super) owner: Option<usize>,
    pub(super) predicated: Option<usize>,
    /// The mentions that it is tied to: its clause's subject, and what it is an apposition to, joined with or said of.
    ties: [Option<usize>; 5],
}

impl Traits {
    pub(super) fn of(mentions: &Mentions, mention: usize) -> Self {
        let (layout, phrase, word) = (&mentions.layout, &mentions.phrases[mention], mentions.word(mention));
        let (words, children) = (&layout.document.words, layout.tree.children(phrase.head));
        let has = |relation: &str| children.iter().take(12).any(|&child| words[child].base_relation() == relation);
        let is_contrasted = children.iter().take(6).any(|&child| CONTRASTIVES.has(&words[child].lemma));
        let (is_subject, is_main_subject) = (mentions.is_subject(mention), mentions.is_main_subject(mention));
        let (relation, name) = (word.base_relation(), phrase.name.as_ref());
        let is_predicate = has("cop") && !has("case");
        let flags = [
            phrase.r#type == EntityType::Person,
            phrase.r#type == EntityType::Place,
            phrase.r#type == EntityType::Time,
            phrase.r#type == EntityType::Organization,
            matches!(phrase.r#type, EntityType::Abstract | EntityType::Event),
            phrase.is_plural,
            phrase.is_reflexive,
            is_subject,
            is_main_subject,
            relation == "vocative",
            word.relation == "nmod:poss",
            relation == "compound" || word.relation == "nmod:desc",
            relation == "expl",
            matches!(relation, "obj" | "iobj"),
            relation == "obl",
            word.relation == "nmod",
            matches!(relation, "conj" | "appos"),
            is_predicate,
            has("acl") || has("nmod") && phrase.kind != Kind::Possessed,
            has("amod") || has("compound"),
            has("nummod"),
            is_contrasted,
            mentions.quote(mention).is_some(),
            name.is_some_and(|name| name.parts.len() > 1),
            name.is_some_and(|name| name.title.is_some()),
        ];
        let subject_of = |word: usize| mentions.at(layout.subject(word)?).filter(|&subject| subject != mention);
        let clauses = std::iter::successors(Some(phrase.head), |&word| words[word].head);
        let predicated = (is_predicate || relation == "xcomp").then(|| mentions.predicated(mention)).flatten();
        let ties = [
            clauses.take(4).find_map(subject_of),
            mentions.governor(mention, "appos"),
            mentions.governor(mention, "conj"),
            is_predicate.then(|| mentions.dependent(mention, "nsubj")).flatten(),
            predicated,
        ];
        let owner = (phrase.kind == Kind::Possessed).then(|| mentions.dependent(mention, "nmod:poss")).flatten();
        Self {
            flags,
            is_subject,
            is_main_subject,
            is_object: relation == "obj",
            is_contrasted,
            owner,
            predicated,
            ties,
        }
    }
}

impl Linking<'_> {
    pub(super) fn describe(&self, mention: usize, option: &Choice, all: &[Choice], row: &mut Decision) {
        self.describe_scores(mention, option, all, row);
        row.features.push(1.0);
        for at in [mention, option.antecedent] {
            row.one_of(self.mentions.phrases[at].kind as usize, Kind::COUNT);
            row.flags(self.traits[at].flags);
        }
        self.describe_groups(mention, option, row);
        self.describe_names(mention, option, row);
        self.describe_places(mention, option, row);
        self.describe_words(mention, option.antecedent, row);
        self.describe_speech(mention, option, row);
    }

    /// These fourteen are hidden from the grammar's network, since the reader is too sure of the texts that train it.
    fn describe_scores(&self, mention: usize, option: &Choice, all: &[Choice], row: &mut Decision) {
        let rivals =
            log_sum(all.iter().filter(|other| other.root != option.root).map(|other| other.score).chain([0.0]));
        let scaled = |score: f32| score.clamp(-8.0, 8.0) / 2.0;
        row.features.extend([option.score + option.prior, 0.0, 0.0]);
        row.features.extend([scaled(option.best), scaled(option.score - rivals)]);
        // A later mention that links to this one speaks for its own group, and for the others that it links to.
        let is_in_group = |other: usize| self.clusters.root(other) == option.root;
        let (mut members, mut siblings, mut all) = (0.0, 0.0, 0.0);
        for &(anaphor, share) in self.anaphors[mention].iter().take(4) {
            members += if is_in_group(anaphor) { share } else { 0.0 };
            siblings += share * self.mentions.share(anaphor, is_in_group);
            all += share;
        }
        row.features.extend([members, 4.0 * siblings, all].map(|sum: f32| sum.min(2.0)));
        row.features.extend([mention, option.antecedent].map(|at| 1.0 - self.mentions.candidates[at].probability));
        row.amount(option.links, 16);
        row.flags([option.links == 0]);
        // How strongly pronouns of the other gender want either group.
        let (own, other) = (self.clusters.profile(mention), self.clusters.profile(option.root));
        for (sure, unsure) in [(own, other), (other, own)] {
            let against = sure.gender.filter(|_| unsure.gender.is_none()).map(|it| unsure.votes[1 - it as usize]);
            row.features.push(against.unwrap_or(0.0).min(2.0));
        }
    }

    fn describe_groups(&self, mention: usize, option: &Choice, row: &mut Decision) {
        let (own, other) = (self.clusters.profile(mention), self.clusters.profile(option.root));
        let [own_person, other_person] = [own, other].map(|profile| profile.share_of(EntityType::Person));
        row.features.extend([other.share_of(self.mentions.phrases[mention].r#type), (own_person - other_person).abs()]);
        row.amount(own.size as usize - 1, 16);
        row.amount(other.size as usize - 1, 32);
        row.amount(other.names() as usize, 8);
        let kinds = [Kind::I, Kind::We, Kind::You, Kind::HeOrShe, Kind::It, Kind::They, Kind::Name];
        row.flags(kinds.map(|kind| other.has(kind)));
        row.flags([
            own.first < mention,
            own.name.is_some() && self.mentions.phrases[mention].kind != Kind::Name,
            own.gender.is_some() && other.gender.is_some(),
            own.gender.is_some() && other.gender.is_none(),
            own.is_plural() != other.is_plural(),
            own.has(Kind::HeOrShe) && other.has(Kind::It) || own.has(Kind::It) && other.has(Kind::HeOrShe),
            own.has(Kind::We) && other.has(Kind::They) || own.has(Kind::They) && other.has(Kind::We),
            own.is_narrator != other.is_narrator,
        ]);
    }

    fn describe_names(&self, mention: usize, option: &Choice, row: &mut Decision) {
        let names = self.clusters.profile(mention).name.zip(self.clusters.profile(option.root).name);
        let Some(((a, _), (b, _))) = names else { return row.flags([false; 9]) };
        let (short, full) = if a.parts.len() <= b.parts.len() { (a, b) } else { (b, a) };
        let fits = short.shortens(full) || full.shortens(short);
        row.flags([
            true,
            fits,
            fits && short.is_only_similar(full),
            fits && short.title.is_some() && short.title != full.title,
            fits && a.parts.len() > b.parts.len(),
            a.parts == b.parts,
            a.last() == b.last(),
            !short.is_only_similar(full),
            self.name_of.get(&mention).is_some_and(|&cluster| self.names[cluster].rivals.len() > 1),
        ]);
    }

    fn describe_places(&self, mention: usize, option: &Choice, row: &mut Decision) {
        let (mentions, layout) = (self.mentions, &self.mentions.layout);
        let (phrase, nearest) = (&mentions.phrases[mention], &mentions.phrases[option.nearest]);
        let sentences = mentions.sentence(mention).abs_diff(mentions.sentence(option.nearest));
        row.one_of(sentences, 3);
        row.amount(sentences, 64);
        row.amount(mention.abs_diff(option.nearest), 128);
        row.amount(option.recent, RECENT / 2);
        row.amount(option.subjects, RECENT / 4);
        let is_in_group = |other: usize| self.clusters.root(other) == option.root;
        let holds = |a: usize, b: usize| mentions.phrases[a].words.contains(&mentions.phrases[b].head);
        let (mut is_coargument, mut is_nested, mut follows) = (false, false, false);
        for other in mention.saturating_sub(6)..mentions.len().min(mention + 5) {
            if other != mention && mentions.sentence(other) == mentions.sentence(mention) && is_in_group(other) {
                is_coargument |= mentions.are_coarguments(phrase.head, mentions.phrases[other].head);
                is_nested |= holds(mention, other) || holds(other, mention);
                follows |= other > mention && !mentions.phrases[other].kind.is_pronoun();
            }
        }
        let governor = |at: usize| mentions.word(at).head.map(|head| &layout.document.words[head].lemma);
        row.flags([
            layout.paragraph(phrase.head) == layout.paragraph(nearest.head),
            self.traits[option.nearest].is_subject,
            self.traits[option.nearest].is_main_subject,
            nearest.kind.is_pronoun(),
            option.nearest > mention,
            mentions.word(mention).relation == mentions.word(option.nearest).relation,
            governor(mention) == governor(option.antecedent),
            is_coargument,
            is_nested,
            follows,
            self.holders(mention).any(is_in_group),
        ]);
        row.flags(self.traits[mention].ties.map(|tie| tie.is_some_and(is_in_group)));
    }

    fn describe_words(&self, mention: usize, antecedent: usize, row: &mut Decision) {
        let (mentions, words) = (self.mentions, &self.mentions.layout.document.words);
        let (own, other) = (&mentions.phrases[mention], &mentions.phrases[antecedent]);
        row.flags([own.lemma == other.lemma]);
        if own.kind.is_pronoun() {
            return row.flags([false; 18]);
        }
        let are_nouns = !other.kind.is_pronoun();
        let modifiers = |at: usize| {
            let phrase = &mentions.phrases[at];
            let is_content = move |&word: &usize| {
                word != phrase.head && matches!(words[word].upos, Upos::Noun | Upos::Propn | Upos::Adj | Upos::Num)
            };
            phrase.words.clone().take(if are_nouns { 10 } else { 0 }).filter(is_content).map(|word| &words[word].lemma)
        };
        let has_new = |a: usize, b: usize| modifiers(a).any(|word| modifiers(b).all(|known| word != known));
        let owners = self.traits[mention].owner.zip(self.traits[antecedent].owner);
        let has_same_owner = owners.map(|(a, b)| self.clusters.are_one(a, b));
        let is_other_noun = own.kind.is_noun() && other.kind.is_noun() && own.lemma != other.lemma;
        let earlier = || std::iter::successors(self.repeats[mention], |&other| self.repeats[other]).take(6);
        let is_in_group = |&other: &usize| self.clusters.are_one(other, antecedent);
        let repeats = earlier().filter(is_in_group).count();
        row.amount(repeats, 6);
        row.amount(earlier().count() - repeats, 6);
        let is_last = self.repeats[mention].as_ref().is_some_and(is_in_group);
        let is_known = matches!(own.kind, Kind::Definite | Kind::Possessed);
        row.flags([
            is_last && is_known && own.is_thing() && own.is_plural == other.is_plural,
            is_other_noun && repeats == 0,
            are_nouns && own.lemma == other.lemma,
            are_nouns && mentions.text(own.words.clone()).eq_ignore_ascii_case(mentions.text(other.words.clone())),
            is_last,
            repeats > 0,
            self.repeats[mention].is_some(),
            has_new(mention, antecedent),
            has_new(antecedent, mention),
            modifiers(mention).any(|word| modifiers(antecedent).any(|known| word == known)),
            has_same_owner == Some(true),
            has_same_owner == Some(false),
            is_other_noun && is_known && self.meanings.is_kind_of(&other.lemma, &own.lemma),
            is_other_noun && is_known && self.meanings.is_kind_of(&own.lemma, &other.lemma),
            modifiers(mention).any(|word| *word == other.lemma) || modifiers(antecedent).any(|word| *word == own.lemma),
            are_nouns && mentions.word(mention).supersense == mentions.word(antecedent).supersense,
        ]);
    }

    fn describe_speech(&self, mention: usize, option: &Choice, row: &mut Decision) {
        let mentions = self.mentions;
        let (quote, nearest) = (mentions.quote(mention), mentions.quote(option.nearest));
        let is_in_group = |other: Option<usize>| other.is_some_and(|other| self.clusters.root(other) == option.root);
        let exchange = self.exchange(mention);
        let hearers = exchange.map(Exchange::hearers).unwrap_or_default();
        row.flags(hearers.map(is_in_group));
        row.flags(hearers.map(|hearer| hearer.is_some() && !is_in_group(hearer)));
        // Whoever speaks a turn or is called in it is seldom its "he".
        let turn = quote.and_then(|_| {
            let head = mentions.phrases[mention].head;
            self.turns.get(self.turns.partition_point(|turn| turn.words.end <= head))
        });
        let around = self.turns_around(mention);
        row.flags([around.is_some()]);
        around.unwrap_or_default().into_iter().for_each(|mentions| row.flags(mentions.map(is_in_group)));
        let is_same_quote = quote.is_some() && quote == nearest;
        row.flags([
            is_in_group(exchange.and_then(Exchange::addressee)),
            is_in_group(turn.and_then(|turn| turn.tag()).map(|tag| tag.speaker)),
            is_in_group(turn.and_then(|turn| turn.called)),
            is_same_quote,
            is_same_quote && mentions.phrases[option.nearest].kind == Kind::You,
            quote.is_some() != nearest.is_some(),
        ]);
    }
}
