//! Joins mentions into entities, from the sure links to the doubtful ones.

mod antecedents;
mod features;
mod priors;
mod salience;
mod sieves;
mod speech;

use rustc_hash::FxHashMap;
use taleweft_document::EntityType;
use taleweft_lexicon::words::title;

use self::antecedents::Choice;
use self::features::{GRAMMAR_SCORES, Traits};
use self::priors::Meanings;
use crate::clusters::{Clusters, Join};
use crate::kind::Kind;
use crate::mentions::{Antecedents, Mentions};
use crate::name_clusters::{NameCluster, name_clusters};
use crate::narrators;
use crate::scorer::{Decision, Judge, Question, likeliest, log_sum, probabilities};
use crate::speakers::{self, Exchange, OpenTags, Turn};

/// A predicate's noun is taken up again within so many mentions.
const TAKEN_UP: usize = 32;
/// A pronoun looks back for an animal over so many mentions.
const LAST_ANIMAL: usize = 8;

pub(crate) struct Linking<'a> {
    pub(crate) mentions: &'a Mentions<'a>,
    pub(crate) clusters: Clusters<'a>,
    /// For each mention that a scorer has decided, what it might have joined.
    pub(crate) antecedents: Vec<Antecedents>,
    /// Who speaks each quotation, and to whom, once that is known.
    pub(crate) exchanges: Vec<Exchange>,
    turns: Vec<Turn>,
    open_tags: OpenTags,
    /// For the speaker of each turn's tag, that turn.
    turn_of_tag: FxHashMap<usize, usize>,
    /// For each mention, the later ones that the model links to it, each with the link's probability.
    anaphors: Vec<Antecedents>,
    names: Vec<NameCluster<'a>>,
    /// Each name's place in `names`.
    name_of: FxHashMap<usize, usize>,
    /// For each noun or name, the one before it that has the same lemma.
    repeats: Vec<Option<usize>>,
    /// For each noun, the last name before it that has it as a title: "Dr. Reed" for "the doctor". For each such name,
    /// the one before that.
    titled: Vec<Option<usize>>,
    traits: Vec<Traits>,
    meanings: Meanings<'a>,
}

impl<'a> Linking<'a> {
    /// Starts from the links that need no scorer.
    pub(crate) fn new(mentions: &'a Mentions<'a>) -> Self {
        let (mut clusters, names) = (Clusters::new(mentions), name_clusters(mentions));
        names.iter().for_each(|cluster| clusters.join_names(cluster));
        sieves::join(mentions, &mut clusters);
        let turns = speakers::turns(mentions, &clusters);
        narrators::join(mentions, &turns, &mut clusters);
        for pair in turns.windows(2).filter(|pair| pair[1].gap == 1 && pair[0].is_lively && pair[1].is_lively) {
            let nominal =
                |turn: &Turn| turn.tag().map(|tag| tag.speaker).filter(|&at| !mentions.phrases[at].kind.is_pronoun());
            // Whoever answers is not the one who has just spoken.
            if let Some((a, b)) = nominal(&pair[0]).zip(nominal(&pair[1]))
                && mentions.phrases[a].lemma != mentions.phrases[b].lemma
            {
                clusters.keep_apart(a, b);
            }
        }
        let open_tags: OpenTags =
            turns.iter().flat_map(|turn| turn.open_tags(mentions)).map(|at| (at, vec![])).collect();
        open_tags.keys().for_each(|&tag| clusters.profile_mut(tag).awaits_turn = true);

        let (mut last, mut holders) = (FxHashMap::default(), FxHashMap::default());
        let repeats = mentions.phrases.iter().enumerate().map(|(mention, phrase)| {
            (phrase.kind.is_noun() || phrase.kind == Kind::Name).then(|| last.insert(&phrase.lemma, mention))?
        });
        let titled = mentions.phrases.iter().enumerate().map(|(mention, phrase)| match &phrase.name {
            Some(name) => holders.insert(name.title?, mention),
            None => holders.get(phrase.kind.is_noun().then(|| title(&phrase.lemma))??).copied(),
        });
        let name_of = names.iter().enumerate().flat_map(|(at, it)| it.mentions.iter().map(move |own| (own.0, at)));
        let tags = turns.iter().enumerate().filter_map(|(at, turn)| Some((turn.tag()?.speaker, at)));
        let mut anaphors = vec![Vec::new(); mentions.len()];
        for (mention, shares) in mentions.shares.iter().enumerate() {
            for &(antecedent, share) in shares.iter().filter(|link| link.1 > 0.1) {
                anaphors[antecedent].push((mention, share));
            }
        }
        Self {
            mentions,
            clusters,
            turn_of_tag: tags.collect(),
            anaphors,
            antecedents: vec![Vec::new(); mentions.len()],
            exchanges: Vec::new(),
            turns,
            open_tags,
            name_of: name_of.collect(),
            names,
            repeats: repeats.collect(),
            titled: titled.collect(),
            traits: (0..mentions.len()).map(|mention| Traits::of(mentions, mention)).collect(),
            meanings: Meanings::default(),
        }
    }

    /// Decides every mention whose meaning does not depend on a speaker.
    pub(crate) fn link_narration(&mut self, judge: &mut Judge) {
        let mentions = self.mentions;
        // By best links alone, as a first idea of which antecedents are rivals.
        let mut firsts: Vec<usize> = (0..mentions.len()).collect();
        (0..mentions.len()).for_each(|at| firsts[at] = mentions.best(at).map_or(at, |best| firsts[best]));
        let sureness = |mention: usize| match mentions.best(mention) {
            // A short form of a name waits until pronouns have told who is a man and who a woman.
            _ if self.name_of.get(&mention).is_some_and(|&cluster| !self.names[cluster].rivals.is_empty()) => 0.0,
            Some(_) => mentions.share(mention, |antecedent| firsts[antecedent] == firsts[mention]),
            None => 0.5 - mentions.share(mention, |_| true) / 2.0,
        };
        let own = (0..mentions.len()).filter(|&at| !self.is_addressing(at) && !self.open_tags.contains_key(&at));
        let mut order: Vec<(u8, usize)> = own.map(|at| (((1.0 - sureness(at)) * 20.0) as u8, at)).collect();
        order.sort_unstable();
        order.into_iter().for_each(|(_, mention)| self.decide(mention, judge));
        self.link_animals();
    }

    /// The model seldom takes "he" or "she" for an animal, as tales do. One that has found nobody else means the last.
    fn link_animals(&mut self) {
        let mentions = self.mentions;
        for mention in 0..mentions.len() {
            let profile = self.clusters.profile(mention);
            if profile.first != mention || profile.kinds[Kind::HeOrShe as usize] != profile.size {
                continue;
            }
            let is_animal = |&other: &usize| {
                let phrase = &mentions.phrases[other];
                phrase.r#type == EntityType::Animal
                    && !phrase.is_plural
                    && mentions.word(other).head != mentions.word(mention).head
                    && self.clusters.may_join(mention, other)
            };
            if let Some(animal) =
                (mention.saturating_sub(LAST_ANIMAL)..mention).rfind(is_animal).filter(|_| !profile.awaits_turn)
            {
                self.clusters.join(mention, animal, 0.5);
            }
        }
    }

    /// Joins "Ada was the pilot". In "Ada was a pilot" the noun only describes her, unless the text takes it up.
    pub(crate) fn link_predicates(&mut self) {
        for (mention, phrase) in self.mentions.phrases.iter().enumerate().filter(|(_, it)| it.is_one_person()) {
            let Some(subject) = self.mentions.predicated(mention) else { continue };
            let other = &self.mentions.phrases[subject];
            let profile = self.clusters.profile(mention);
            let mut next = (mention + 1..self.mentions.len()).take(TAKEN_UP);
            let is_repeated = next.any(|at| self.repeats[at] == Some(mention) && self.clusters.are_one(at, subject));
            let is_taken_up = phrase.kind.is_noun() && (is_repeated || profile.size > 1 && profile.first == mention);
            let identifies = is_taken_up || matches!(phrase.kind, Kind::Definite | Kind::Possessed | Kind::Name);
            if identifies
                && other.is_one_person()
                && !matches!(other.kind, Kind::It | Kind::Demonstrative | Kind::Other)
            {
                self.clusters.join_if_allowed(mention, subject, 0.9);
            }
        }
    }

    /// The groups that a mention might join, each with its probability. The rest is that it stays where it is.
    fn weigh(&self, mention: usize, judge: &mut Judge) -> (Vec<Choice>, Vec<f32>) {
        let focus = self.focus(mention);
        let options = self.options(mention, &focus);
        let mut decision = Decision::new(Question::Grammar, self.mentions.phrases[mention].head);
        decision.features.reserve(256 * options.len());
        for option in &options {
            decision.options.push(self.mentions.phrases[option.antecedent].head);
            self.describe(mention, option, &options, &mut decision);
            self.describe_focus(mention, option.root, &focus, &mut decision);
        }
        let (grammar, width) = (judge.scores(&decision), decision.width());
        for (at, score) in grammar.iter().enumerate() {
            let others = grammar.iter().enumerate().filter(|other| other.0 != at).map(|other| *other.1);
            let scores = [*score, score - log_sum(others.chain([0.0]))].map(|score| score.clamp(-12.0, 12.0) / 4.0);
            decision.features[at * width..][GRAMMAR_SCORES].copy_from_slice(&scores);
        }
        decision.question = Question::Entity;
        let scores = judge.scores(&decision).into_iter().zip(&options);
        let probabilities =
            probabilities(scores.map(|(score, it)| it.unseen_score(mention).unwrap_or(score)).collect());
        (options, probabilities)
    }

    fn decide(&mut self, mention: usize, judge: &mut Judge) {
        let (options, probabilities) = self.weigh(mention, judge);
        self.antecedents[mention] = self.shared_out(mention, &options, &probabilities);
        let chosen = likeliest(&probabilities[..options.len()]);
        // Several options may turn out to be one entity, and a pronoun nearly always has an antecedent. To
        // take two people for one costs most, since all their later mentions follow.
        let phrase = &self.mentions.phrases[mention];
        let (best, none) = (probabilities[chosen], probabilities[options.len()]);
        let most_for_none = match phrase.kind {
            kind if kind.is_pronoun() => 0.65,
            _ if phrase.is_thing() => 0.8,
            Kind::Name if phrase.r#type == EntityType::Person => best.max(0.35),
            _ if phrase.r#type == EntityType::Person => best / 2.0,
            _ => 0.55,
        };
        if let Some(option) = options.get(chosen).filter(|_| none < most_for_none) {
            self.clusters.make(Join { mention, other: option.antecedent, probability: best, is_by_rule: false });
        }
    }

    /// Shares each option's probability among its mentions, as the model's links do.
    fn shared_out(&self, mention: usize, options: &[Choice], probabilities: &[f32]) -> Antecedents {
        let mut shares = Antecedents::new();
        for (option, &probability) in options.iter().zip(probabilities).filter(|it| *it.1 > 1e-4) {
            let links =
                || self.mentions.shares[mention].iter().filter(|link| self.clusters.root(link.0) == option.root);
            let all: f32 = links().map(|link| link.1).sum();
            if option.links > 0 && all > 0.0 {
                shares.extend(links().map(|&(other, share)| (other, probability * share / all)));
            } else {
                shares.push((option.antecedent, probability));
            }
        }
        shares
    }
}
