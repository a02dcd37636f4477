//! Whether an event is denied, under which modal it stands, and whether it happened.

use taleweft_document::{Role, Upos};
use taleweft_lexicon::words::{
    DENYING_VERBS, EXCLUSIVE_ADVERBS, FACTIVES, HEDGING_ADVERBS, IMPLICATIVES, JUDGING_VERBS, MODALS, NEGATIVE_ADVERBS,
    NEGATIVE_PRONOUNS, PREVENTING_VERBS, SPEECH_VERBS, SUPPOSING_MARKS, UNCOMMITTED,
};

use super::Clauses;
use super::claim::is_accusation;
use super::clause::{Clause, Link, Truth};
use crate::syntax::{Form, Relation, Syntax};

pub(super) fn judge(clauses: &Clauses, clause: &mut Clause) {
    let syntax = clauses.syntax;
    let previous = clauses.previous(clause);
    let shared = previous.filter(|_| !clause.has_own_subject);
    let mut truth = Truth { modality: modality(syntax, clause), ..Truth::default() };
    (truth.told, truth.denied) = match previous {
        Some(previous) => (previous.truth.told || restarts(clauses, clause), shared.is_some() && previous.truth.denied),
        None => standing(clauses, clause),
    };
    truth.told &= !is_asked(syntax, clause) && !is_supposed(syntax, clause);
    truth.has_no_subject = match shared {
        Some(previous) => previous.truth.has_no_subject,
        None => has_negative(syntax, clause, Role::Subj),
    };
    let has_negation = has_negation(syntax, clause);
    truth.negated = (has_negation != truth.denied)
        || truth.has_no_subject
        || has_negative(syntax, clause, Role::Dobj)
        || clause.passive && has_negative(syntax, clause, Role::Prep("by".into()));

    if let Some(previous) = shared.filter(|_| clause.is_bare()) {
        // "Could not eat or sleep": the second verb stands under the first one's auxiliaries.
        let is_under = syntax.form(clause.word) == syntax.form(previous.word) || clause.passive && previous.passive;
        let is_untensed = !clause.is_finite() || clause.passive;
        if is_under && (is_untensed || previous.auxiliary.is_some()) {
            truth.modality = previous.truth.modality;
        }
        let is_denied_too = match conjunction(syntax, clause) {
            "or" => is_under,
            "and" => is_under && clause.form == Form::Base && !has_negative(syntax, previous, Role::Dobj),
            _ => false,
        };
        truth.negated |= previous.truth.negated && is_denied_too;
    }

    if let Some(auxiliary) = clauses.governor(clause).filter(|it| clause.link == Link::Open && it.is_auxiliary(syntax))
    {
        take_from_auxiliary(syntax, auxiliary, &mut truth);
    }

    let is_realis = syntax.words[clause.word].realis;
    truth.happened = truth.told
        && !truth.negated
        && !is_hedged(syntax, clause)
        && truth.modality.is_none_or(|modal| modal == "could" && is_realis)
        && !is_future(syntax, clause);
    clause.truth = truth;
}

/// "Is not going to pay" is "will not pay". "Had to pay" tells of paying, and "did not have to" is "need not".
fn take_from_auxiliary(syntax: &Syntax, auxiliary: &Clause, truth: &mut Truth) {
    let (verb, above) = (syntax.lemma(auxiliary.word), auxiliary.truth);
    let is_past = auxiliary.form == Form::Past;
    truth.told = if verb == "have" { above.happened } else { above.told };
    truth.negated |= above.negated;
    truth.modality = above.modality.or(match verb {
        "go" if is_past => Some("would"),
        "go" => Some("will"),
        "ought" => Some("ought"),
        "have" if above.negated => Some("need"),
        "have" if !is_past => Some("must"),
        _ => None,
    });
}

fn modality(syntax: &Syntax, clause: &Clause) -> Option<&'static str> {
    clause.children_by(syntax, Relation::Auxiliary).find_map(|auxiliary| match syntax.lemma(auxiliary) {
        "'ll" | "’ll" | "wo" => Some("will"),
        "ca" | "cannot" => Some("can"),
        "sha" => Some("shall"),
        "'d" | "’d" if syntax.form(clause.word) == Form::Base => Some("would"),
        "have" if syntax.lemma(auxiliary + 1) == "better" => Some("should"),
        _ => MODALS.get(&syntax.lower_lemma(auxiliary)),
    })
}

/// The word that joins a conjunct. In a list, only the last has one.
fn conjunction<'a>(syntax: &Syntax<'a>, clause: &Clause) -> &'a str {
    let last = || syntax.children_by(syntax.head(clause.head)?, Relation::Conjunct).next_back();
    let own = syntax.child_by(clause.head, Relation::Conjunction);
    own.or_else(|| syntax.child_by(last()?, Relation::Conjunction)).map_or("", |word| syntax.lemma(word))
}

/// "Not", "never", "no longer", "neither … nor", but not "not only".
fn has_negation(syntax: &Syntax, clause: &Clause) -> bool {
    let is_negative = |word: usize| {
        NEGATIVE_ADVERBS.has(&syntax.lower_lemma(word))
            && !(EXCLUSIVE_ADVERBS.has(syntax.lemma(word + 1)) && syntax.lemma(word) != "never")
    };
    let denies = |child: usize| match syntax.relation(child) {
        // "No sooner had he gone" and "whether he went or not" deny nothing.
        Relation::Adverb if syntax.lemma(child) == "no" && syntax.lemma(child + 1).starts_with("soon") => false,
        Relation::Adverb if is_negative(child) => child == 0 || syntax.lemma(child - 1) != "or",
        Relation::Adverb => {
            matches!(syntax.lemma(child), "longer" | "long" | "more" | "even" | "yet" | "once" | "quite" | "always")
                && (child > 0 && syntax.head(child - 1) == Some(child) && is_negative(child - 1))
                && (syntax.lemma(child - 1) == "no" || !matches!(syntax.lemma(child), "long" | "more"))
        }
        Relation::Conjunction => is_negative(child),
        Relation::Auxiliary | Relation::Copula => {
            syntax.lemma(child) == "cannot" || syntax.children_by(child, Relation::Adverb).any(is_negative)
        }
        // "Was no fool", "under no circumstances"
        Relation::Determiner => clause.is_copular() && syntax.lemma(child) == "no",
        Relation::Oblique => {
            matches!(syntax.lemma(child), "time" | "point" | "circumstance" | "means" | "way" | "account" | "stage")
                && syntax.has_child(child, Relation::Determiner, &["no"])
                && !(syntax.lemma(child) == "time" && syntax.has_child(child, Relation::Case, &["in"]))
        }
        _ => false,
    };
    clause.children.iter().any(|&child| denies(child))
}

/// Whether the clause's own subject or object is "nobody", "no car" or "neither Ada nor Bo".
fn has_negative(syntax: &Syntax, clause: &Clause, role: Role) -> bool {
    // A shared object denies both verbs, but a relative clause's noun denies only the main one.
    let is_in_scope = |word: usize| word > clause.head && clause.link == Link::Joined;
    clause.filling(role).next().filter(|filler| filler.own || is_in_scope(filler.word)).is_some_and(|filler| {
        let word = filler.word;
        let first = syntax.tree.reach(word).start;
        let is_exception = || syntax.lemma(word + 1) == "but";
        let is_quantity =
            matches!(syntax.lemma(first + 1), "few" | "fewer" | "less" | "little" | "more" | "all" | "many");
        match &*syntax.lower_lemma(first) {
            _ if syntax.upos(word) == Upos::Verb || syntax.upos(first) == Upos::Propn => false,
            "no" => !is_quantity || syntax.lemma(first + 2) != "than",
            "neither" => true,
            "not" => matches!(syntax.lemma(first + 1), "one" | "a" | "even"),
            _ => NEGATIVE_PRONOUNS.has(&syntax.lower_lemma(word)) && !is_exception(),
        }
    })
}

pub(super) fn is_hedged(syntax: &Syntax, clause: &Clause) -> bool {
    clause.children_by(syntax, Relation::Adverb).any(|word| HEDGING_ADVERBS.has(syntax.lemma(word)))
}

pub(super) fn is_asked(syntax: &Syntax, clause: &Clause) -> bool {
    // A speech tag may carry the question mark of its quote, which then stands before it.
    let has_mark = |word: usize| word > clause.head && syntax.lemma(word).starts_with('?');
    let is_tag = || SPEECH_VERBS.has(syntax.lemma(clause.word)) && clause.auxiliary.is_none();
    clause.children_by(syntax, Relation::Punctuation).any(has_mark) && !is_tag()
}

pub(super) fn is_supposed(syntax: &Syntax, clause: &Clause) -> bool {
    let is_supposing = |mark: usize| {
        SUPPOSING_MARKS.has(&syntax.lower_form(mark))
            || syntax.lemma(mark) == "as" && syntax.lemma(mark + 1) == "though"
            || syntax.lemma(mark) == "in" && syntax.lemma(mark + 1) == "case"
    };
    // "Had she known, …"
    let is_inverted = || {
        let subject = clause.children_by(syntax, Relation::Subject).next();
        clause.link == Link::Adverbial && clause.auxiliary.zip(subject).is_some_and(|(first, second)| first < second)
    };
    let has_condition = || {
        clause.form == Form::Present
            && clause
                .children_by(syntax, Relation::AdverbialClause)
                .any(|condition| syntax.has_child(condition, Relation::Mark, &["if", "unless"]))
    };
    clause.children_by(syntax, Relation::Mark).any(is_supposing) || is_inverted() || has_condition()
}

/// "Leaves tomorrow"
pub(super) fn is_future(syntax: &Syntax, clause: &Clause) -> bool {
    let is_later = |word: usize| {
        syntax.lemma(word) == "tomorrow"
            || syntax.is_time(word) && syntax.lemma(syntax.tree.reach(word).start) == "next"
    };
    clause.form == Form::Present && clause.filling(Role::Adverb).any(|filler| is_later(filler.word))
}

/// "Call me, but I have left": a statement joined to a command or a question stands on its own.
fn restarts(clauses: &Clauses, clause: &Clause) -> bool {
    clause.has_own_subject
        && clause.is_finite()
        && (clauses.syntax.words[clause.word].realis
            || clauses.governor(clause).is_some_and(|first| first.link == Link::Main))
}

/// Whether a clause's place lets it state a fact, and whether that place denies it.
///
/// Grammar settles most places. Where it cannot, as with a purpose that may or may not be reached, the model does.
fn standing(clauses: &Clauses, clause: &Clause) -> (bool, bool) {
    let syntax = clauses.syntax;
    let is_realis = syntax.words[clause.word].realis;
    let mark = clause.mark(syntax);
    if mark == "without" {
        return (true, true);
    }
    let governor = clauses.governor(clause);
    let above = governor.map_or(Truth { told: true, happened: true, ..Truth::default() }, |governor| governor.truth);
    let trigger = syntax.head(clause.head).map_or("", |head| syntax.lemma(head));
    let is_denied_above = above.negated && above.told;
    let told = match clause.link {
        Link::Main | Link::Joined => clause.is_finite() || clause.passive || is_realis,
        Link::Relative if clause.is_finite() => above.told || is_realis || clause.form == Form::Past,
        Link::OnNoun if !clause.is_finite() && !clause.infinitive && mark.is_empty() => above.told || is_realis,
        Link::Relative | Link::OnNoun | Link::Argument => is_realis,
        Link::Open if DENYING_VERBS.has(trigger) => {
            // "Forgot locking it" takes the locking for granted.
            let denies = (clause.infinitive || trigger != "forget") && !above.negated && above.happened;
            return (denies || is_realis, denies);
        }
        Link::Open if matches!(trigger, "manage" | "bother" | "dare" | "able") && is_denied_above => {
            return (true, true);
        }

        Link::Open if IMPLICATIVES.has(trigger) => above.happened,
        Link::Open => is_realis && (!UNCOMMITTED.has(trigger) || matches!(trigger, "seem" | "appear")),
        Link::Complement if !clause.is_finite() => {
            is_realis || above.happened && IMPLICATIVES.has(trigger) && !clause.infinitive
        }
        Link::Complement if FACTIVES.has(trigger) => above.told || is_realis,
        // A quotation stands on its own.
        Link::Complement if governor.is_some_and(|governor| clause.head < governor.word) => true,
        Link::Complement if UNCOMMITTED.has(trigger) && trigger != "tell" => {
            is_realis && above.happened && trigger != "deny"
        }
        Link::Complement => above.happened || is_realis && !above.negated,
        Link::Adverbial if mark == "from" && PREVENTING_VERBS.has(trigger) => return (above.happened, above.happened),
        Link::Adverbial if is_accusation(trigger, mark) && !clause.is_finite() => false,
        Link::Adverbial if clause.infinitive => is_realis && above.happened,
        Link::Adverbial if clause.is_finite() => match mark {
            "because" | "although" | "though" | "since" => above.told || is_realis || clause.form == Form::Past,
            _ => above.told && above.modality.is_none() || is_realis,
        },
        Link::Adverbial => match mark {
            "" | "after" | "while" | "by" | "upon" | "since" | "despite" | "when" | "before" => {
                above.happened || is_realis
            }
            "for" => is_realis || above.happened && JUDGING_VERBS.has(trigger),
            _ => is_realis,
        },
    };
    (told, false)
}
