//! Who claims what a clause or a noun tells, and how firmly. A claim passes down the tree until another takes over.

use taleweft_document::{Document, EntityType, Role, Stance, Upos};
use taleweft_lexicon::words::{
    ACCUSERS, ACCUSING, ACQUITTING, ALLEGEDLY, ALLEGING, BELIEVING, CLAIMING, CONFIRMING, COURTS, DISMISSING, DOUBTING,
    FALSELY, FEIGNING, FINDERS, OCCURRING, PROOFS, REPORTEDLY, RUMOURING, RUMOURS, TALES, WANTING, WordList,
    verb_of_light_verb,
};

use super::Clauses;
use super::clause::{Clause, Link};
use crate::syntax::{Form, Relation, Syntax};

#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub source: Option<usize>,
    /// What the claim makes of something that is worded as a fact.
    pub stance: Stance,
}

impl Claim {
    pub const OWN: Self = Self { source: None, stance: Stance::Stated };

    /// A claim inside this one. What someone is only rumoured to have said is no firmer than the rumour.
    fn then(self, stance: Stance, source: Option<usize>) -> Self {
        Self { source, stance: if stance.is_fact() && !self.stance.is_fact() { self.stance } else { stance } }
    }

    /// Another stance of the same voice.
    fn with(self, stance: Stance) -> Self {
        Self { stance, ..self }
    }

    /// For what a claim takes for granted: to deny stealing "the ring that Ada bought" is not to deny the buying.
    fn granted(self) -> Self {
        match (self.stance, self.source) {
            (Stance::Stated | Stance::Reported, _) => self,
            (_, None) => Self::OWN,
            (_, Some(_)) => self.with(Stance::Reported),
        }
    }
}

/// For each word, the innermost quotation that it lies in.
pub(super) fn quotes_by_word(document: &Document) -> Vec<Option<usize>> {
    let (mut open, mut next) = (Vec::new(), 0);
    let innermost = document.words.iter().map(|word| {
        while document.quotes.get(next).is_some_and(|quote| quote.start <= word.start) {
            open.push(next);
            next += 1;
        }
        while open.pop_if(|quote| document.quotes[*quote].end <= word.start).is_some() {}
        open.last().copied()
    });
    innermost.collect()
}

pub(super) fn attribute(clauses: &Clauses, clause: &mut Clause) {
    let syntax = clauses.syntax;
    let mut claim = inherited(clauses, clause);
    let speaker = entered_quote(clauses, clause.word, clauses.governor(clause));
    if let Some(speaker) = speaker {
        claim = claim.then(Stance::Reported, speaker.or(claim.source));
    }
    let attributed = by_governor(clauses, clause, claim).or_else(|| by_tag(syntax, clause, claim));
    // The speakers of quotations are found by a model, which also knows whose turn it is.
    clause.surrounding = attributed.map_or(claim, |it| Claim { source: speaker.flatten().or(it.source), ..it });
    clause.claim = by_modifiers(syntax, clause.children_by(syntax, Relation::Adverb), clause.surrounding);
    // "The alleged attack took place in May"
    let subject = clause.doer_word(syntax).filter(|&subject| syntax.entity_type(subject) == Some(EntityType::Event));
    if let Some(subject) = subject.filter(|_| OCCURRING.has(syntax.lemma(clause.word))) {
        clause.claim = by_modifiers(syntax, syntax.children_by(subject, Relation::Adjective), clause.claim);
    }
}

/// The claim on what a noun names.
pub(super) fn on_noun(clauses: &Clauses, noun: usize) -> Claim {
    let syntax = clauses.syntax;
    let governor = clauses.within[noun].map(|clause| &clauses.list[clause]);
    let is_definite = is_definite(syntax, noun);
    let around = governor.map_or(Claim::OWN, |governor| governor.claim);
    let mut claim = if is_definite { around.granted() } else { around };
    if let Some(speaker) = entered_quote(clauses, noun, governor) {
        claim = claim.then(Stance::Reported, speaker.or(claim.source));
    }
    let (link, head) = syntax.attachment(noun);
    let attributed = match (head, governor) {
        _ if matches!(link, "of" | "to") && !is_definite && is_not_guilty(syntax, noun) => {
            Some(claim.with(Stance::Denied))
        }
        (Some(head), _) if link == "of" && syntax.upos(head) == Upos::Noun => by_noun(syntax, head, governor, claim),
        (_, Some(governor)) if governor.is_object(noun) && syntax.lemma(governor.word) == "deny" => {
            // To deny a charge or a request is not to deny that it was made.
            let is_deed = [&ALLEGING, &RUMOURS, &WANTING].iter().all(|words| !words.has(syntax.lemma(noun)));
            (is_deed && !governor.truth.negated).then(|| claim.then(Stance::Denied, governor.doer(syntax)))
        }
        // In "charged with the murder of Ada", only the murderer is in doubt.
        (Some(head), Some(governor)) if head == governor.head && !is_definite => {
            by_verdict(syntax, governor, link, claim)
        }
        _ => None,
    };
    by_modifiers(syntax, syntax.children_by(noun, Relation::Adjective), attributed.unwrap_or(claim))
}

pub(super) fn is_definite(syntax: &Syntax, noun: usize) -> bool {
    syntax.has_child(noun, Relation::Determiner, &["the"]) || syntax.child_by(noun, Relation::Possessor).is_some()
}

/// If a word is in a quotation that the clause above is not in, its speaker, as far as known.
fn entered_quote(clauses: &Clauses, word: usize, governor: Option<&Clause>) -> Option<Option<usize>> {
    let quote = clauses.quotes[word].filter(|&own| governor.is_none_or(|it| clauses.quotes[it.word] != Some(own)))?;
    Some(clauses.syntax.document.quotes[quote].speaker)
}

fn inherited(clauses: &Clauses, clause: &Clause) -> Claim {
    let syntax = clauses.syntax;
    let Some(above) = clauses.previous(clause).or(clauses.governor(clause)) else { return Claim::OWN };
    let own_voice = || {
        let quote = clauses.quotes[clause.word].map(|quote| syntax.document.quotes[quote]);
        quote.map_or(Claim::OWN, |quote| Claim::OWN.then(Stance::Reported, quote.speaker))
    };
    let has_left_quote =
        clauses.quotes[above.word].is_some() && clauses.quotes[clause.word] != clauses.quotes[above.word];
    let is_aside = || {
        syntax
            .tree
            .reach(clause.head)
            .start
            .checked_sub(1)
            .is_some_and(|before| syntax.lemma(before) == "," || syntax.lemma(before + 1) == ",")
    };
    match clause.link {
        Link::Main | Link::Joined if has_left_quote && clause.is_finite() || is_tag(syntax, clause.head) => own_voice(),
        Link::Relative if is_aside() && !above.surrounding.stance.is_fact() => own_voice(),
        Link::Relative | Link::OnNoun => above.surrounding.granted(),
        Link::Adverbial if clause.is_finite() && above.surrounding.stance == Stance::Denied => {
            above.surrounding.granted()
        }
        Link::Joined if clause.is_bare() => above.claim,
        Link::Main | Link::Joined | Link::Adverbial if clause.is_finite() => above.surrounding,
        _ => above.claim,
    }
}

/// "Allegedly fled", "the rumoured sale"
pub(super) fn by_modifiers(syntax: &Syntax, modifiers: impl Iterator<Item = usize>, claim: Claim) -> Claim {
    modifiers.fold(claim, |claim, modifier| match &*syntax.lower_lemma(modifier) {
        word if ALLEGEDLY.has(word) => claim.with(Stance::Alleged),
        word if REPORTEDLY.has(word) => claim.with(Stance::Rumoured),
        _ => claim,
    })
}

/// The stance that a verb of saying or thinking gives to what it introduces.
fn stance_of(verb: &str) -> Option<Stance> {
    let classes: [(&WordList, Stance); 4] = [
        (&DISMISSING, Stance::Denied),
        (&ALLEGING, Stance::Alleged),
        (&BELIEVING, Stance::Believed),
        (&CLAIMING, Stance::Reported),
    ];
    classes.into_iter().find(|(class, _)| class.has(verb)).map(|(_, stance)| stance)
}

/// "The boat leaked, Ada *said*"
fn is_tag(syntax: &Syntax, word: usize) -> bool {
    syntax.relation(word) == Relation::Parataxis
        && syntax.upos(word) == Upos::Verb
        && stance_of(syntax.lemma(word)).is_some()
        && syntax.child_by(word, Relation::ClausalComplement).is_none()
        && syntax.child_by(word, Relation::OpenComplement).is_none()
        && syntax.child_by(word, Relation::Object).is_none_or(|_| syntax.lemma(word) == "tell")
}

fn by_tag(syntax: &Syntax, clause: &Clause, claim: Claim) -> Option<Claim> {
    clause.children.iter().find_map(|&child| {
        if is_tag(syntax, child) {
            let subject = syntax.child_by(child, Relation::Subject);
            let is_passive = subject.is_some_and(|subject| syntax.words[subject].relation.ends_with(":pass"));
            let verb = syntax.lemma(child);
            let stance = if is_passive && RUMOURING.has(verb) { Stance::Rumoured } else { stance_of(verb)? };
            return Some(said_by(syntax, subject.filter(|_| !is_passive), stance, claim));
        }
        let is_according = |case: usize| syntax.lower_form(case) == "according";
        if syntax.relation(child) != Relation::Oblique || !syntax.children_by(child, Relation::Case).any(is_according) {
            return None;
        }
        // "According to plan" names no source.
        let can_tell = syntax.upos(child) != Upos::Noun
            || syntax.words[child].supersense.as_deref() == Some("noun.communication")
            || matches!(syntax.entity_type(child), Some(EntityType::Person | EntityType::Organization));
        match syntax.lemma(child) {
            noun if RUMOURS.has(noun) && noun != "report" => Some(claim.with(Stance::Rumoured)),
            _ => can_tell.then(|| said_by(syntax, Some(child), Stance::Reported, claim)),
        }
    })
}

/// The claim of a teller, whose very noun may weaken it: "prosecutors say", "some say".
fn said_by(syntax: &Syntax, teller: Option<usize>, stance: Stance, claim: Claim) -> Claim {
    let source = teller.and_then(|teller| syntax.entity_of(teller));
    match teller.filter(|_| stance == Stance::Reported).map(|teller| (teller, syntax.lower_lemma(teller))) {
        Some((_, noun)) if ACCUSERS.has(&noun) => claim.then(Stance::Alleged, source),
        Some((teller, noun)) if noun == "some" && syntax.children(teller).is_empty() => claim.with(Stance::Rumoured),
        _ => claim.then(stance, source),
    }
}

fn by_governor(clauses: &Clauses, clause: &Clause, claim: Claim) -> Option<Claim> {
    let (syntax, governor) = (clauses.syntax, clauses.governor(clause));
    let (head, mark) = (syntax.head(clause.head), clause.mark(syntax));
    let is_content = clause.is_finite() && clause.link != Link::Relative || matches!(mark, "of" | "that");
    // "Acquitted the guard of killing", where the tree has the clause on the accused.
    let accused = head.filter(|&head| !clause.is_finite() && syntax.entity_type(head) == Some(EntityType::Person));
    let judge = governor.filter(|governor| accused.is_some_and(|accused| governor.is_object(accused)));
    if let Some(verdict) = judge.and_then(|judge| by_verdict(syntax, judge, mark, claim)) {
        return Some(verdict);
    }
    match (clause.link, governor) {
        (Link::Main | Link::Joined, _) => None,
        _ if matches!(mark, "of" | "to") && is_not_guilty(syntax, clause.head) => Some(claim.with(Stance::Denied)),
        // "The rumour is that he fled"
        (_, Some(governor)) if governor.head == clause.head => {
            by_noun(syntax, governor.filling(Role::Subj).next()?.word, None, claim)
        }
        _ if syntax.upos(head?) == Upos::Noun => {
            let noun = head.filter(|_| is_content)?;
            by_doubt(syntax, noun, clause, governor, claim).or_else(|| by_noun(syntax, noun, governor, claim))
        }
        // "Called reports that it had closed baseless", where the tree has lost the clause's noun.
        (Link::Open, Some(governor)) if mark == "that" => by_complement(syntax, governor, clause, claim),
        (Link::Complement | Link::Argument, Some(governor)) if clause.is_finite() => {
            by_complement(syntax, governor, clause, claim)
        }
        (Link::Open | Link::Complement, Some(governor)) => by_open_complement(syntax, governor, clause, claim),
        (_, Some(governor)) if !clause.is_finite() => by_verdict(syntax, governor, mark, claim),
        _ => None,
    }
}

/// "Alleged that he fled", "it is not true that he fled"
fn by_complement(syntax: &Syntax, governor: &Clause, clause: &Clause, claim: Claim) -> Option<Claim> {
    let verb = syntax.lemma(governor.head);
    if matches!(verb, "true" | "case") && governor.truth.negated || FEIGNING.has(verb) && !governor.truth.negated {
        return Some(claim.with(Stance::Denied));
    }
    // "It was claimed that", but not "that he fled says much".
    let is_subject = clause.link == Link::Argument && clause.head < governor.head;
    if is_subject || matches!(clause.mark(syntax), "if" | "whether") {
        return None;
    }
    // "No doubt that", but "not likely that"
    if DOUBTING.has(verb) && !(governor.truth.negated && verb.starts_with("doubt")) {
        return Some(claim.then(Stance::Possible, governor.doer(syntax).filter(|_| verb == "doubt").or(claim.source)));
    }
    let subject = governor.filling(Role::Subj).next().map_or("".into(), |it| syntax.lower_lemma(it.word));
    match (verb, governor.passive) {
        ("hear", false) | ("tell", true) if COURTS.has(&subject) => return Some(claim.then(Stance::Alleged, None)),
        ("find" | "show" | "determine", false) if FINDERS.has(&subject) => {
            return by_teller(syntax, governor, Stance::Reported, claim);
        }
        _ if TALES.has(&subject) && stance_of(verb).is_none() => return Some(claim.with(Stance::Rumoured)),
        _ => {}
    }
    // The clause is a noun's, though the tree has it on the verb: "rumours spread that", "dismissed reports that".
    let nouns =
        governor.fillers.iter().filter(|filler| filler.role.is_core() && syntax.upos(filler.word) == Upos::Noun);
    let is_teller = |role: &Role| *role == Role::Subj && !governor.passive && stance_of(verb).is_some();
    let mut nouns = nouns.filter(|filler| filler.own && !is_teller(&filler.role));
    if let Some(claim) = nouns.find_map(|filler| by_noun(syntax, filler.word, Some(governor), claim)) {
        return Some(claim);
    }
    let is_hearsay =
        governor.filling(Role::Subj).any(|it| RUMOURS.has(syntax.lemma(it.word)) && syntax.lemma(it.word) != "report")
            || governor.passive && RUMOURING.has(verb) && verb != "report";
    let stance = if is_hearsay { Stance::Rumoured } else { stance_of(verb)? };
    // "Suggested that he leave"
    let is_request = stance == Stance::Believed && clause.form == Form::Base;
    (!is_request).then(|| by_teller(syntax, governor, stance, claim))?
}

/// "Is said to have fled", "denied fleeing", "admitted fleeing"
fn by_open_complement(syntax: &Syntax, governor: &Clause, clause: &Clause, claim: Claim) -> Option<Claim> {
    let stance = match syntax.lemma(governor.head) {
        verb if FEIGNING.has(verb) && verb != "lie" => return Some(claim.with(Stance::Denied)),
        verb if governor.passive && RUMOURING.has(verb) => Stance::Rumoured,
        verb if CONFIRMING.has(verb) || matches!(verb, "confess" | "report") => Stance::Reported,
        "consider" if clause.infinitive => Stance::Believed,
        "suppose" | "suggest" | "afraid" | "fear" | "fancy" | "imagine" => return None,
        verb => stance_of(verb).filter(|stance| !stance.is_fact())?,
    };
    by_teller(syntax, governor, stance, claim)
}

/// "Accused of fleeing", "cleared of fraud"
fn by_verdict(syntax: &Syntax, governor: &Clause, link: &str, claim: Claim) -> Option<Claim> {
    let stance = match syntax.lemma(governor.head) {
        "try" | "want" if !governor.passive => return None,
        verb if is_accusation(verb, link) => Stance::Alleged,
        verb if ACQUITTING.has(verb) && link == "of" => Stance::Denied,
        _ => return None,
    };
    by_teller(syntax, governor, stance, claim)
}

/// Whether a phrase follows "not guilty". The trees of "found him not guilty of" vary too much to go by.
fn is_not_guilty(syntax: &Syntax, head: usize) -> bool {
    let before = syntax.tree.reach(head).start.checked_sub(2);
    before.is_some_and(|word| syntax.lemma(word) == "not" && syntax.lemma(word + 1) == "guilty")
}

pub(super) fn is_accusation(verb: &str, link: &str) -> bool {
    ACCUSING.has(verb) && (matches!(link, "for" | "of" | "over") || link == "with" && verb == "charge")
}

fn by_teller(syntax: &Syntax, teller: &Clause, stance: Stance, claim: Claim) -> Option<Claim> {
    match () {
        () if teller.truth.negated || stance.is_fact() && !teller.truth.happened => None,
        () if is_falsely(syntax, teller.children_by(syntax, Relation::Adverb)) => Some(claim.with(Stance::Denied)),
        () => Some(said_by(syntax, teller.doer_word(syntax), stance, claim)),
    }
}

fn is_falsely(syntax: &Syntax, mut modifiers: impl Iterator<Item = usize>) -> bool {
    modifiers.any(|modifier| FALSELY.has(syntax.lemma(modifier)))
}

/// "No evidence that", "no truth in the story that", "the risk that"
fn by_doubt(syntax: &Syntax, noun: usize, clause: &Clause, governor: Option<&Clause>, claim: Claim) -> Option<Claim> {
    let is_lacking = syntax.has_child(noun, Relation::Determiner, &["no", "any"])
        || syntax.has_child(noun, Relation::Adjective, &["little", "insufficient", "scant"])
        || governor.is_some_and(|governor| governor.truth.negated);
    let is_untrue =
        |noun: usize| syntax.lemma(noun) == "truth" && syntax.has_child(noun, Relation::Determiner, &["no"]);
    let stance = match &*syntax.lower_lemma(noun) {
        _ if is_untrue(noun) || syntax.head(noun).is_some_and(is_untrue) => Stance::Denied,
        lemma if PROOFS.has(lemma) && is_lacking => Stance::Mentioned,
        "doubt" if is_lacking => return None,
        lemma if DOUBTING.has(lemma) => Stance::Possible,
        lemma if TALES.has(lemma) && clause.is_finite() && lemma != "word" => Stance::Rumoured,
        _ => return None,
    };
    Some(claim.with(stance))
}

/// The claim on a noun's content: "Ada's claim that", "rumours of". The clause above may confirm or dismiss it.
fn by_noun(syntax: &Syntax, noun: usize, governor: Option<&Clause>, claim: Claim) -> Option<Claim> {
    let lemma = syntax.lower_lemma(noun);
    let stance = match &*lemma {
        lemma if FEIGNING.has(lemma) => return Some(claim.with(Stance::Denied)),
        lemma if RUMOURS.has(lemma) => Stance::Rumoured,
        "count" => Stance::Alleged,
        "charge" if syntax.attachment(noun).0 == "in" => return None,
        // As nouns these name people and things.
        "suspect" | "post" | "note" | "state" | "rule" => return None,
        lemma => stance_of(lemma)?,
    };
    // "Reports that he fled were false", "… proved false"
    let verdicts = governor.into_iter().filter(|it| !it.truth.negated).flat_map(|it| it.filling(Role::Complement));
    if is_falsely(syntax, syntax.children_by(noun, Relation::Adjective).chain(verdicts.map(|it| it.word))) {
        return Some(claim.with(Stance::Denied));
    }
    let judge = governor.filter(|governor| governor.is_object(noun) && !governor.truth.negated);
    let is_by = |&modifier: &usize| syntax.has_child(modifier, Relation::Case, &["by", "from"]);
    let owner =
        syntax.child_by(noun, Relation::Possessor).or(syntax.children_by(noun, Relation::NounModifier).find(is_by));
    Some(match judge.map(|judge| (syntax.lemma(judge.word), judge.doer(syntax))) {
        Some((verb, doer)) if DISMISSING.has(verb) => claim.then(Stance::Denied, doer),
        Some((verb, doer)) if CONFIRMING.has(verb) && judge?.truth.happened => claim.then(Stance::Reported, doer),
        Some((verb, doer)) if verb_of_light_verb(verb, None, &lemma).is_some() => claim.then(stance, doer),
        _ => claim.then(stance, owner.and_then(|owner| syntax.entity_of(owner))),
    })
}
