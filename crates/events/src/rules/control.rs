//! The unspoken subjects of infinitives and participles.

use taleweft_document::{Role, Upos};
use taleweft_lexicon::words::{
    ADVERBIAL_NOUNS, CONTROL_NOUNS, JUDGING_VERBS, OBJECT_CONTROL, OPEN_CONTROL, PREPOSITIONAL_CONTROL, RESULT_VERBS,
    SUBJECT_CONTROL, TOUGH_ADJECTIVES,
};

use super::argument::{self, Filler};
use super::clause::{Clause, Link};
use super::{Clauses, MOST_CARRIED, relative};
use crate::syntax::{Form, Relation, Syntax};

/// Gives a clause without a subject the one that is understood.
pub(super) fn find_subject(clauses: &Clauses, clause: &mut Clause) {
    let syntax = clauses.syntax;
    if clause.link == Link::Joined && clause.governor.is_some() {
        return;
    }
    clause.passive |= clause.link != Link::Joined && is_bare_passive(syntax, clause);
    if clause.has_own_subject || clause.has(Role::Subj) {
        return;
    }
    let Some(head) = syntax.head(clause.head).filter(|_| clause.link != Link::Joined) else {
        // "Ada rose. And left."
        if matches!(clause.form, Form::Past | Form::Participle)
            && syntax.child_by(clause.head, Relation::Conjunction).is_some()
        {
            clause.take(Role::Subj, &clauses.earlier_subjects);
        }
        return;
    };
    let governor = clauses.governor(clause);
    let subjects = match (clause.link, governor) {
        (Link::OnNoun | Link::Relative, _) => return on_noun(syntax, clause, head, governor),
        (Link::Open | Link::Complement | Link::Adverbial, _) if syntax.upos(head) == Upos::Adj => {
            let described = described_by(syntax, head, governor);
            if TOUGH_ADJECTIVES.has(syntax.lemma(head)) && clause.infinitive {
                return relative::fill_gap(syntax, clause, described);
            }
            described
        }
        (Link::Open, Some(governor)) => controllers(syntax, governor, clause.head),
        (Link::Complement, Some(governor)) if clause.infinitive || clause.form == Form::Gerund => {
            controllers(syntax, governor, clause.head)
        }
        (Link::Adverbial, Some(governor)) => adverbial_subjects(syntax, governor, clause),
        // "She rose, crossed the room, looked out."
        (Link::Main, Some(governor)) if clause.form == Form::Past || clause.form == Form::Gerund => {
            carried(governor.filling(Role::Subj))
        }
        _ => return,
    };
    clause.take(Role::Subj, &subjects);
}

/// "A boat *built* in May", "*Trapped* by the tide, he waited", "had the roof *mended*".
fn is_bare_passive(syntax: &Syntax, clause: &Clause) -> bool {
    let is_participle = match clause.form {
        Form::Participle => clause.link != Link::Main || !clause.has(Role::Dobj),
        Form::Past => {
            matches!(clause.link, Link::OnNoun | Link::Open | Link::Adverbial)
                && !clause.has_own_subject
                && !clause.has(Role::Dobj)
        }
        _ => false,
    };
    // A participle with a subject and no auxiliary is a headline, or a past tense with the wrong tag.
    let is_active = || clause.has_own_subject && (clause.has(Role::Complement) || !syntax.wants_object(clause.word));
    is_participle
        && clause.auxiliary.is_none()
        && !clause.is_copular()
        && !is_active()
        && (!syntax.is_intransitive(clause.word) || argument::stranded(syntax, &clause.fillers).is_some())
}

fn carried<'f>(fillers: impl Iterator<Item = &'f Filler>) -> Vec<Filler> {
    fillers.take(MOST_CARRIED).cloned().collect()
}

/// The objects that stand before a word, the indirect ones first.
fn objects_before(governor: &Clause, word: usize) -> Vec<Filler> {
    let before = |role| carried(governor.filling(role).filter(|filler| filler.word < word));
    Some(before(Role::Iobj)).filter(|objects| !objects.is_empty()).unwrap_or_else(|| before(Role::Dobj))
}

/// Who does what a verb's complement says: the object in "ordered him to pay", the subject in "promised him to pay".
fn controllers(syntax: &Syntax, governor: &Clause, complement: usize) -> Vec<Filler> {
    let verb = syntax.lemma(governor.word);
    if !governor.passive && !SUBJECT_CONTROL.has(verb) {
        let mut objects = objects_before(governor, complement);
        if objects.is_empty() {
            objects = addressees(syntax, governor, complement);
        }
        if !objects.is_empty() || OPEN_CONTROL.has(verb) {
            return objects;
        }
    }
    carried(governor.filling(Role::Subj))
}

/// "Called on *them* to stop"
fn addressees(syntax: &Syntax, governor: &Clause, infinitive: usize) -> Vec<Filler> {
    if !PREPOSITIONAL_CONTROL.has(syntax.lemma(governor.word)) {
        return Vec::new();
    }
    carried(governor.fillers.iter().filter(|filler| {
        matches!(&filler.role, Role::Prep(name) if matches!(&**name, "on" | "upon" | "to" | "with" | "for"))
            && (governor.word..infinitive).contains(&filler.word)
            && !syntax.is_time(filler.word)
    }))
}

/// What an adjective is said of.
fn described_by(syntax: &Syntax, adjective: usize, governor: Option<&Clause>) -> Vec<Filler> {
    match (syntax.relation(adjective), syntax.head(adjective), governor) {
        (_, _, Some(governor)) if governor.head == adjective => {
            // In "to leave was hard", the subject is no one who could leave.
            carried(governor.filling(Role::Subj).filter(|filler| syntax.upos(filler.word) != Upos::Verb))
        }
        (Relation::Adjective | Relation::NounClause, Some(noun), _) => relative::antecedents(syntax, noun, adjective),
        (Relation::OpenComplement, _, Some(governor)) => controllers(syntax, governor, adjective),
        (_, _, Some(governor)) => carried(governor.filling(Role::Subj)),
        _ => Vec::new(),
    }
}

fn adverbial_subjects(syntax: &Syntax, governor: &Clause, clause: &Clause) -> Vec<Filler> {
    let (verb, mark) = (syntax.lemma(governor.word), clause.mark(syntax));
    // "As is usual", "if needed"
    if (mark == "as" && (clause.passive || clause.is_finite())) || (mark == "than" && clause.is_finite()) {
        return Vec::new();
    }
    let is_leading = syntax.lemma(clause.word) == "lead" && syntax.lemma(clause.word + 1) == "to";
    if mark.is_empty() && clause.form == Form::Gerund && (is_leading || RESULT_VERBS.has(syntax.lemma(clause.word))) {
        return Vec::new();
    }
    let is_objects = match mark {
        "" if clause.infinitive => OBJECT_CONTROL.has(verb),
        "of" | "from" | "into" => true,
        "for" | "with" | "on" => JUDGING_VERBS.has(verb),
        _ => false,
    };
    let objects = match (is_objects && !governor.passive, clause.infinitive) {
        (true, _) => objects_before(governor, clause.head),
        (false, true) => addressees(syntax, governor, clause.head),
        (false, false) => Vec::new(),
    };
    if !objects.is_empty() {
        return objects;
    }
    // A purpose or a means is the doer's: in "the road was closed to clear snow", the road clears nothing.
    if governor.passive && !is_objects && !clause.passive && (clause.infinitive || mark == "by") {
        let agents = carried(governor.fillers.iter().filter(|filler| governor.is_agent(syntax, filler)));
        if !agents.is_empty() {
            return agents;
        }
        return carried(governor.filling(Role::Subj).filter(|filler| syntax.can_act(filler.word)));
    }
    carried(governor.filling(Role::Subj))
}

/// "A man *carrying* a box", "the first *to arrive*", "a book *to read*", "her plan *to leave*".
fn on_noun(syntax: &Syntax, clause: &mut Clause, noun: usize, governor: Option<&Clause>) {
    let nouns = relative::antecedents(syntax, noun, clause.head);
    if !clause.infinitive && clause.mark.is_none() {
        return clause.take(Role::Subj, &nouns);
    }
    let lemma = syntax.lemma(noun);
    let is_content = CONTROL_NOUNS.has(lemma) || ADVERBIAL_NOUNS.has(lemma) || !clause.infinitive;
    if !is_content {
        let is_ranked = syntax.upos(noun) == Upos::Adj
            || syntax.has_child(noun, Relation::Adjective, &["first", "second", "third", "last", "next", "only"]);
        let has_gap = argument::stranded(syntax, &clause.fillers).is_some()
            || !is_ranked && !clause.passive && !clause.has(Role::Dobj) && !syntax.is_intransitive(clause.word);
        if has_gap {
            relative::fill_gap(syntax, clause, nouns);
        } else if is_ranked || clause.passive || syntax.entity_type(noun).is_some() && syntax.can_act(noun) {
            return clause.take(Role::Subj, &nouns);
        }
    }
    if let Some(possessor) = syntax.child_by(noun, Relation::Possessor) {
        clause.take(Role::Subj, &[Filler { role: Role::Subj, word: possessor, own: false }]);
    } else if let Some(governor) = governor.filter(|governor| syntax.head(noun) == Some(governor.head))
        && (syntax.relation(noun) == Relation::Object || CONTROL_NOUNS.has(lemma) && !governor.passive)
        && syntax.relation(noun) != Relation::Subject
        && (clause.infinitive || CONTROL_NOUNS.has(lemma))
    {
        // "Gave him leave to go", "had a book to read"
        let holder = if governor.has(Role::Iobj) { Role::Iobj } else { Role::Subj };
        clause.take(Role::Subj, governor.filling(holder));
    }
}
