//! Whom and what a text has in view at a mention, judged without the model's links.

use taleweft_document::EntityType;

use super::Linking;
use crate::kind::Kind;
use crate::scorer::Decision;

/// So many earlier mentions are searched, which reaches back over a long quotation.
const SEARCHED: usize = 96;
/// So many of them are kept.
const KEPT: usize = 12;

/// The earlier mentions that agree with one, nearest first, each with its group's root.
///
/// Narration and quotations each have a thread of their own: "he said" is seldom the man whom the quotation is about.
pub(super) struct Focus(Vec<(usize, usize)>);

impl Focus {
    /// The nearest mention of each group.
    pub(super) fn groups(&self) -> impl Iterator<Item = (usize, usize)> {
        let is_first = |&at: &usize| self.0[..at].iter().all(|other| other.1 != self.0[at].1);
        (0..self.0.len()).filter(is_first).map(|at| self.0[at])
    }
}

impl Linking<'_> {
    pub(super) fn focus(&self, mention: usize) -> Focus {
        let (mentions, clusters) = (self.mentions, &self.clusters);
        let phrase = &mentions.phrases[mention];
        let is_person = phrase.kind == Kind::HeOrShe || phrase.r#type == EntityType::Person;
        let is_described = is_person && matches!(phrase.kind, Kind::Definite | Kind::Possessed);
        if !is_described && !matches!(phrase.kind, Kind::HeOrShe | Kind::It | Kind::They) {
            return Focus(Vec::new());
        }
        let agrees = |&at: &usize| {
            let other = &mentions.phrases[at];
            let is_alike = phrase.kind == Kind::They || is_person == (other.r#type == EntityType::Person);
            is_alike
                && other.is_plural == phrase.is_plural
                && !matches!(other.kind, Kind::I | Kind::We | Kind::You)
                && mentions.is_likely(at)
                && mentions.quote(at).is_some() == mentions.quote(mention).is_some()
                && clusters.may_join(mention, at)
        };
        let earlier = (mention.saturating_sub(SEARCHED)..mention).rev().filter(agrees);
        Focus(earlier.take(KEPT).map(|at| (at, clusters.root(at))).collect())
    }

    pub(super) fn describe_focus(&self, mention: usize, root: usize, focus: &Focus, row: &mut Decision) {
        let (mentions, layout) = (self.mentions, &self.mentions.layout);
        if focus.0.is_empty() {
            return row.flags([false; 13]);
        }
        let is_last = |is_chosen: &dyn Fn(usize) -> bool| {
            focus.0.iter().find(|&&(at, _)| is_chosen(at)).is_some_and(|&(_, other)| other == root)
        };
        let paragraph = |at: usize| layout.paragraph(mentions.phrases[at].head);
        let is_near = |at: usize| paragraph(at) == paragraph(mention);
        let subjects = || focus.0.iter().filter(|&&(at, _)| is_near(at) && self.traits[at].is_main_subject);
        row.one_of(focus.groups().position(|(_, other)| other == root).unwrap_or(usize::MAX), 3);
        row.flags([
            is_last(&|at| self.traits[at].is_subject),
            is_last(&|at| self.traits[at].is_main_subject),
            is_last(&|at| self.traits[at].is_object),
            is_last(&|at| mentions.phrases[at].kind == mentions.phrases[mention].kind),
            is_last(&|at| mentions.phrases[at].kind == Kind::Name),
            subjects().next_back().is_some_and(|&(_, other)| other == root),
            subjects().next().is_some_and(|&(_, other)| other == root),
            subjects().next().is_some_and(|&(_, other)| other != root),
        ]);
        row.amount(focus.0.iter().filter(|&&(_, other)| other == root).count(), KEPT);
        row.amount(
            focus.groups().filter(|&(at, _)| mentions.sentence(at) + 2 >= mentions.sentence(mention)).count(),
            6,
        );
    }
}
