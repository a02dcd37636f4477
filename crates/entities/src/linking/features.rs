//! What the scorer sees of a mention and a group that it might join. Any change here needs a new training.

use taleweft_document::{EntityType, Upos};
use taleweft_lexicon::words::CONTRASTIVES;
use taleweft_lexicon::{Pos, senses};

use super::Linking;
use super::antecedents::{Choice, RECENT};
use crate::kind::Kind;
use crate::scorer::{Decision, log_sum};
use crate::speakers::Exchange;

impl Linking<'_> {
    pub(super) fn exchange(&self, mention: usize) -> Option<&Exchange> {
        self.exchanges.get(self.mentions.quote(mention)?)
    }

    pub(super) fn describe(&self, mention: usize, option: &Choice, all: &[Choice], row: &mut Decision) {
        let rivals = log_sum(all.iter().filter(|other| other.root != option.root).map(|other| other.score));
        let [own, other] = [mention, option.antecedent].map(|at| self.mentions.candidates[at].probability);
        let scaled = |score: f32| score.clamp(-12.0, 12.0) / 4.0;
        let cues = self.cues.get(&mention).copied().unwrap_or_default();
        let is_cued = |cues: &[Option<usize>]| cues.iter().flatten().any(|&cue| self.clusters.root(cue) == option.root);
        let score = option.score + f32::from(is_cued(&cues.likely)) - 2.0 * f32::from(is_cued(&cues.unlikely));
        // Training hides these six, which come from the model, from a part of the network.
        row.features.extend([score, scaled(option.best), scaled(option.score - rivals.max(0.0)), own, other]);
        row.amount(option.links, 16);
        self.describe_mention(mention, row);
        self.describe_mention(option.antecedent, row);
        self.describe_groups(mention, option, row);
        self.describe_places(mention, option, row);
        self.describe_words(mention, option.antecedent, row);
        self.describe_speech(mention, option, row);
    }

    fn describe_mention(&self, mention: usize, row: &mut Decision) {
        let (mentions, tree) = (self.mentions, &self.mentions.layout.tree);
        let (phrase, word) = (&mentions.phrases[mention], mentions.word(mention));
        let words = &mentions.layout.document.words;
        let has = |relation: &str| tree.child_by(phrase.head, relation).is_some();
        row.one_of(phrase.kind as usize, Kind::COUNT);
        row.flags([EntityType::Person, EntityType::Place, EntityType::Time].map(|each| phrase.r#type == each));
        row.flags([
            matches!(phrase.r#type, EntityType::Abstract | EntityType::Event),
            phrase.is_plural,
            phrase.is_reflexive,
            mentions.is_subject(mention),
            mentions.is_vocative(mention),
            word.relation == "nmod:poss",
            word.relation == "compound",
            word.relation == "expl",
            has("cop") && !has("case"),
            has("acl") || has("nmod") && phrase.kind != Kind::Possessed,
            mentions.quote(mention).is_some(),
            phrase.is_thing() || phrase.r#type == EntityType::Animal,
            phrase.r#type == EntityType::Organization,
            word.relation == "obj",
            word.base_relation() == "obl",
            word.relation == "nmod",
            has("amod") || has("compound"),
            has("nummod"),
            tree.children(phrase.head).iter().take(6).any(|&child| CONTRASTIVES.has(&words[child].lemma)),
            mentions.is_main_subject(mention),
            self.cues.contains_key(&mention),
        ]);
    }

    fn describe_groups(&self, mention: usize, option: &Choice, row: &mut Decision) {
        let (own, other) = (self.clusters.profile(mention), self.clusters.profile(option.root));
        let is_own = self.clusters.are_one(mention, option.root);
        let [own_person, other_person] = [own, other].map(|profile| profile.share_of(EntityType::Person));
        row.features.extend([other.share_of(self.mentions.phrases[mention].r#type), (own_person - other_person).abs()]);
        row.amount(own.size as usize - 1, 16);
        row.amount(other.size as usize - 1, 32);
        let kinds = [Kind::I, Kind::We, Kind::You, Kind::HeOrShe, Kind::It, Kind::They, Kind::Name];
        row.flags(kinds.map(|kind| other.has(kind)));
        let names = own.name.zip(other.name).filter(|_| !is_own);
        row.flags([
            is_own,
            own.first < mention,
            own.gender.is_some() && other.gender.is_some(),
            own.gender.is_some() && other.gender.is_none(),
            own.is_plural() != other.is_plural(),
            own.has(Kind::HeOrShe) && other.has(Kind::It) || own.has(Kind::It) && other.has(Kind::HeOrShe),
            own.has(Kind::We) && other.has(Kind::They) || own.has(Kind::They) && other.has(Kind::We),
            own.is_narrator != other.is_narrator,
            names.is_some(),
            names.is_some_and(|(a, b)| a.parts.iter().all(|part| b.parts.contains(part))),
            names.is_some_and(|(a, b)| b.parts.iter().all(|part| a.parts.contains(part))),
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
        row.amount(mention, 64);
        let is_in_group = |other: usize| self.clusters.root(other) == option.root;
        let neighbours = || {
            let near = mention.saturating_sub(6)..mentions.len().min(mention + 5);
            near.filter(|&at| at != mention && mentions.sentence(at) == mentions.sentence(mention) && is_in_group(at))
        };
        let holds = |a: usize, b: usize| mentions.phrases[a].words.contains(&mentions.phrases[b].head);
        let subject_of = |word: usize| mentions.at(layout.subject(word)?).filter(|&subject| subject != mention);
        let clause = std::iter::successors(Some(phrase.head), |&word| layout.document.words[word].head);
        let word = mentions.word(mention);
        let governor = |at: usize| mentions.word(at).head.map(|head| &layout.document.words[head].lemma);
        row.flags([
            layout.paragraph(phrase.head) == layout.paragraph(nearest.head),
            mentions.is_subject(option.nearest),
            nearest.kind.is_pronoun(),
            word.relation == mentions.word(option.nearest).relation,
            governor(mention) == governor(option.antecedent),
            neighbours().any(|other| mentions.are_coarguments(phrase.head, mentions.phrases[other].head)),
            neighbours().any(|other| holds(mention, other) || holds(other, mention)),
            clause.take(4).find_map(subject_of).is_some_and(is_in_group),
            mentions.governor(mention, "appos").is_some_and(is_in_group),
            mentions.governor(mention, "conj").is_some_and(is_in_group),
            mentions.dependent(mention, "nsubj").is_some_and(is_in_group),
            mentions.predicated(mention).is_some_and(is_in_group),
            self.titled[mention].is_some_and(is_in_group),
        ]);
    }

    fn describe_words(&self, mention: usize, antecedent: usize, row: &mut Decision) {
        let (mentions, words) = (self.mentions, &self.mentions.layout.document.words);
        let (own, other) = (&mentions.phrases[mention], &mentions.phrases[antecedent]);
        let are_nouns = !own.kind.is_pronoun() && !other.kind.is_pronoun();
        let modifiers = |at: usize| {
            let phrase = &mentions.phrases[at];
            let is_content = move |&word: &usize| {
                word != phrase.head && matches!(words[word].upos, Upos::Noun | Upos::Propn | Upos::Adj | Upos::Num)
            };
            phrase.words.clone().take(if are_nouns { 10 } else { 0 }).filter(is_content).map(|word| &words[word].lemma)
        };
        let has_new = |a: usize, b: usize| modifiers(a).any(|word| modifiers(b).all(|known| word != known));
        let owners = mentions.dependent(mention, "nmod:poss").zip(mentions.dependent(antecedent, "nmod:poss"));
        let has_same_owner = owners.map(|(a, b)| self.clusters.are_one(a, b));
        let is_other_noun = own.kind.is_noun() && other.kind.is_noun() && own.lemma != other.lemma;
        let meanings = |lemma: &str| senses(lemma, Pos::Noun).take(2);
        let includes =
            |wide: &str, narrow: &str| meanings(wide).any(|kind| meanings(narrow).any(|it| it.is_kind_of(kind)));
        let earlier = || std::iter::successors(self.repeats[mention], |&other| self.repeats[other]).take(6);
        let is_in_group = |&other: &usize| self.clusters.are_one(other, antecedent);
        row.amount(earlier().filter(is_in_group).count(), 6);
        row.amount(earlier().filter(|other| !is_in_group(other)).count(), 6);
        let repeat = earlier().position(|other| is_in_group(&other));
        let is_known = matches!(own.kind, Kind::Definite | Kind::Possessed);

        row.flags([
            repeat == Some(0) && is_known && own.is_thing() && own.is_plural == other.is_plural,
            is_other_noun && repeat.is_none(),
            own.lemma == other.lemma,
            are_nouns && own.lemma == other.lemma,
            are_nouns && mentions.text(own.words.clone()).eq_ignore_ascii_case(mentions.text(other.words.clone())),
            repeat == Some(0),
            repeat.is_some(),
            self.repeats[mention].is_some(),
            has_new(mention, antecedent),
            has_new(antecedent, mention),
            modifiers(mention).any(|word| modifiers(antecedent).any(|known| word == known)),
            has_same_owner == Some(true),
            has_same_owner == Some(false),
            is_other_noun && is_known && includes(&own.lemma, &other.lemma),
            is_other_noun && is_known && includes(&other.lemma, &own.lemma),
            modifiers(mention).any(|word| *word == other.lemma) || modifiers(antecedent).any(|word| *word == own.lemma),
            are_nouns && mentions.word(mention).supersense == mentions.word(antecedent).supersense,
        ]);
    }

    fn describe_speech(&self, mention: usize, option: &Choice, row: &mut Decision) {
        let mentions = self.mentions;
        let (quote, nearest) = (mentions.quote(mention), mentions.quote(option.nearest));
        let is_in_group = |other: Option<usize>| other.is_some_and(|other| self.clusters.root(other) == option.root);
        let hearers = self.exchange(mention).map(Exchange::hearers).unwrap_or_default();
        row.flags(hearers.map(is_in_group));
        row.flags(hearers.map(|hearer| hearer.is_some() && !is_in_group(hearer)));
        let cues = self.cues.get(&mention).copied().unwrap_or_default();
        row.flags(cues.likely.map(is_in_group));
        row.flags(cues.unlikely.map(is_in_group));
        // Speech tags are few among mentions, so the cues for and against are also summed.
        let count = |cues: &[Option<usize>]| cues.iter().filter(|&&cue| is_in_group(cue)).count() as f32;
        row.features.extend([2.0 * count(&cues.likely), 2.0 * count(&cues.unlikely)]);
        let is_same_quote = quote.is_some() && quote == nearest;
        row.flags([
            is_same_quote,
            is_same_quote && mentions.phrases[option.nearest].kind == Kind::You,
            quote.is_some() != nearest.is_some(),
        ]);
    }
}
