//! Finds the clauses that a word heads, with the arguments and auxiliaries that the tree itself gives them.

use taleweft_document::{Role, Stance, Upos};
use taleweft_lexicon::words::{
    DEGREE_ADVERBS, NEGATIVE_ADVERBS, PREPOSITIONAL_PARTICIPLES, SPEECH_VERBS, UNACCUSATIVES,
};

use super::argument::{self, Filler};
use super::claim::Claim;
use super::clause::{Clause, Link, Truth};
use crate::syntax::{Form, Relation, Syntax};

impl<'a> Clause<'a> {
    /// A word heads two clauses in "the plan is to leave": first the copula's, then its own.
    pub fn headed_by(syntax: &'a Syntax, head: usize) -> impl Iterator<Item = Self> {
        let mut children = syntax.children(head);
        let (mut outer, mut inner) = (None, None);
        if syntax.is_predicate(head) {
            let mut link = link_of(syntax, head);
            if let Some((copula, end)) = outer_copula(syntax, head) {
                let clause = outer.insert(Self::new(syntax, head, copula, &children[..end], link));
                clause.fillers.push(Filler { role: Role::Complement, word: head, own: true });
                (children, link) = (&children[end..], Link::Complement);
            }
            inner = predicate_word(syntax, head, children).map(|word| Self::new(syntax, head, word, children, link));
            inner.take_if(|clause| clause.is_preposition(syntax));
            if let Some(clause) = inner.as_mut().filter(|clause| clause.is_copular()) {
                argument::add_predicate(syntax, head, children, &mut clause.fillers);
            }
        }
        outer.into_iter().chain(inner)
    }

    fn new(syntax: &Syntax, head: usize, word: usize, children: &'a [usize], link: Link) -> Self {
        let mut clause = Self {
            head,
            word,
            children,
            link,
            governor: None,
            previous: None,
            latest: None,
            fillers: Vec::new(),
            has_own_subject: false,
            form: syntax.form(word),
            auxiliary: None,
            mark: None,
            infinitive: false,
            passive: false,
            gap: Vec::new(),
            truth: Truth::default(),
            claim: Claim::OWN,
            surrounding: Claim::OWN,
            stance: Stance::Mentioned,
        };
        for &child in children.iter().filter(|&&child| child != word) {
            clause.add(syntax, child);
        }
        clause.passive &= !clause.is_copular() && !UNACCUSATIVES.has(syntax.lemma(word));
        clause.mend_inversion(syntax);
        clause
    }

    fn add(&mut self, syntax: &Syntax, child: usize) {
        let role = match syntax.relation(child) {
            Relation::Subject | Relation::OuterSubject | Relation::Expletive => {
                self.has_own_subject = true;
                self.passive |= syntax.words[child].relation.ends_with(":pass") && self.form == Form::Participle;
                if syntax.relation(child) == Relation::Expletive || syntax.lemma(child) == "there" {
                    return;
                }
                Role::Subj
            }
            // Far from a verb, a copula belongs to a clause that the parser has lost.
            Relation::Copula if !(child..self.word).skip(1).all(|word| syntax.upos(word) == Upos::Adv) => return,
            Relation::Auxiliary | Relation::Copula => return self.add_auxiliary(syntax, child),
            Relation::Mark if syntax.lemma(child) == "to" && syntax.form(self.word) != Form::Gerund => {
                return self.infinitive = true;
            }
            Relation::Mark => return self.mark = self.mark.or(Some(child)),
            Relation::Case if !self.is_copular() => return self.mark = self.mark.or(Some(child)),
            Relation::Possessor if !self.is_copular() => Role::Subj,
            Relation::Object => Role::Dobj,
            Relation::IndirectObject => Role::Iobj,
            Relation::OpenComplement | Relation::ClausalComplement => Role::Complement,
            Relation::NounModifier if self.is_copular() => return,
            Relation::Oblique | Relation::NounModifier => {
                self.passive |= syntax.words[child].relation == "obl:agent" && self.auxiliary.is_none();
                return argument::add_oblique(syntax, child, &mut self.fillers);
            }
            Relation::Adverb if NEGATIVE_ADVERBS.has(syntax.lemma(child)) => return,
            Relation::Adverb if syntax.has_child(child, Relation::Adverb, &["no"]) => return,
            Relation::Adverb if self.is_copular() && DEGREE_ADVERBS.has(syntax.lemma(child)) => return,
            Relation::Adverb => Role::Adverb,
            _ => return,
        };
        argument::add_joined(syntax, role, child, &mut self.fillers);
    }

    fn add_auxiliary(&mut self, syntax: &Syntax, auxiliary: usize) {
        if self.auxiliary.is_none() && auxiliary < self.word {
            (self.auxiliary, self.form) = (Some(auxiliary), syntax.form(auxiliary));
        }
        // The last auxiliary decides, whatever the parser called it: "was seen", but "has seen" and "was seeing".
        let is_labelled = syntax.words[auxiliary].relation == "aux:pass";
        self.passive = match (syntax.lemma(auxiliary), syntax.form(self.word)) {
            ("have" | "do", _) | (_, Form::Gerund) => false,
            ("be" | "get", Form::Participle | Form::Past) => true,
            _ => is_labelled,
        };
    }

    /// In "'Go,' said Ada", parsers often take the speaker for an object, or a word of the quote for a subject.
    fn mend_inversion(&mut self, syntax: &Syntax) {
        let follows_quote = self.word > 0 && syntax.upos(self.word - 1) == Upos::Punct;
        let is_tensed = matches!(self.form, Form::Past | Form::Present);
        if !(follows_quote && is_tensed && self.link != Link::Joined && SPEECH_VERBS.has(syntax.lemma(self.word))) {
            return;
        }
        if !self.has_own_subject {
            for filler in self.fillers.iter_mut().filter(|filler| filler.role.is_core()) {
                (filler.role, self.has_own_subject) = (Role::Subj, true);
            }
        }
        let verb = self.word;
        if self.filling(Role::Subj).any(|filler| filler.word > verb) {
            self.fillers.retain(|filler| filler.role != Role::Subj || filler.word > verb);
        }
    }

    fn is_preposition(&self, syntax: &Syntax) -> bool {
        matches!(self.link, Link::Adverbial | Link::OnNoun)
            && self.is_bare()
            && self.mark.is_none()
            && PREPOSITIONAL_PARTICIPLES.has(&syntax.lower_form(self.word))
            && (self.link == Link::Adverbial && !matches!(syntax.lemma(self.word), "follow")
                || matches!(syntax.lemma(self.word), "include" | "regard" | "concern"))
    }
}

fn link_of(syntax: &Syntax, head: usize) -> Link {
    match syntax.relation(head) {
        Relation::Conjunct => Link::Joined,
        Relation::OpenComplement => Link::Open,
        Relation::ClausalComplement => Link::Complement,
        Relation::AdverbialClause | Relation::Oblique => Link::Adverbial,
        Relation::NounClause | Relation::NounModifier => Link::OnNoun,
        Relation::RelativeClause => Link::Relative,
        Relation::Subject | Relation::OuterSubject | Relation::Object => Link::Argument,
        _ => Link::Main,
    }
}

/// A copula whose predicate is a whole clause, and how many of the head's dependents are the copula's.
fn outer_copula(syntax: &Syntax, head: usize) -> Option<(usize, usize)> {
    let children = syntax.children(head);
    let at = children.iter().position(|&child| child < head && syntax.relation(child) == Relation::Copula)?;
    let has = |words: &[usize], relation| words.iter().any(|&word| syntax.relation(word) == relation);
    let (before, after) = (&children[..at], &children[at + 1..]);
    let is_clause = syntax.upos(head) == Upos::Verb || has(after, Relation::Copula);
    let is_outer = has(before, Relation::OuterSubject) || has(after, Relation::Mark);
    let negations = after.iter().take_while(|&&word| syntax.lemma(word) == "not").count();
    (is_clause && is_outer).then_some((children[at], at + 1 + negations))
}

/// The word that names a clause's event.
fn predicate_word(syntax: &Syntax, head: usize, children: &[usize]) -> Option<usize> {
    use Relation::{Adjective, Auxiliary, Case, Copula, Fixed, Mark, Piece};
    match (syntax.upos(head), syntax.relation(head)) {
        (Upos::Verb | Upos::Aux, Adjective | Auxiliary | Case | Copula | Fixed | Mark | Piece) => None,
        // "Lost or *stolen* phones"
        (Upos::Verb, Relation::Conjunct)
            if syntax
                .head(head)
                .is_some_and(|first| syntax.relation(first) == Adjective && syntax.head(first) > Some(head)) =>
        {
            None
        }
        (Upos::Verb, _) => Some(head),
        (Upos::Aux, _) => matches!(syntax.lemma(head), "be" | "have" | "do").then_some(head),
        _ => children.iter().copied().rfind(|&child| syntax.relation(child) == Copula),
    }
}
