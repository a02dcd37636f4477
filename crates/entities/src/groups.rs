//! The members of a group: of "Ada and Bo", or of a "they" or "the couple" that means two who were named apart.

use taleweft_document::EntityType;

use crate::clusters::Clusters;
use crate::kind::Kind;
use crate::mentions::Mentions;
use crate::phrase::conjuncts;

/// A group keeps its members for so many mentions, each time that it names them.
const LONGEST_RUN: u32 = 24;

/// A mention of each member.
pub(crate) fn members_of(mentions: &Mentions, clusters: &Clusters, group: &[usize]) -> Vec<usize> {
    let (layout, profile) = (&mentions.layout, clusters.profile(group[0]));
    // A long run of "we" or "they" drifts away from those whom it began with.
    if !profile.is_plural() || profile.size > LONGEST_RUN * profile.kinds[Kind::Joined as usize].max(1) {
        return Vec::new();
    }
    if let Some(&joined) = group.iter().find(|&&at| mentions.phrases[at].kind == Kind::Joined) {
        let words = conjuncts(layout.document, &layout.tree, mentions.phrases[joined].head);
        return words.into_iter().filter_map(|word| mentions.at(word)).collect();
    }
    let is_open = |&at: &usize| mentions.phrases[at].kind == Kind::They || mentions.phrases[at].is_pair;
    if group.iter().all(is_open) && profile.share_of(EntityType::Person) >= 0.5 {
        return named_apart(mentions, clusters, group[0]);
    }
    Vec::new()
}

/// The two people whom a "they" without an antecedent means: "Ada met Bo. They left."
fn named_apart(mentions: &Mentions, clusters: &Clusters, they: usize) -> Vec<usize> {
    let mut people = Vec::<usize>::new();
    for other in (0..they).rev().take(24).filter(|&other| mentions.quote(other) == mentions.quote(they)) {
        let distance = mentions.sentence(they) - mentions.sentence(other);
        let is_enough =
            people.len() >= 2 && people.last().is_some_and(|&last| mentions.sentence(last) > mentions.sentence(other));
        if distance > 2 || is_enough {
            break;
        }
        let phrase = &mentions.phrases[other];
        let is_third = !matches!(phrase.kind, Kind::I | Kind::You) && is_participant(mentions, other);
        if phrase.is_one_person() && is_third && people.iter().all(|&known| !clusters.are_one(known, other)) {
            people.push(other);
        }
    }
    people.sort_unstable_by_key(|&person| clusters.profile(person).first);
    if people.len() == 2 { people } else { Vec::new() }
}

/// A predicate ("was a nurse") or a title names no further person.
fn is_participant(mentions: &Mentions, mention: usize) -> bool {
    let is_predicate = mentions.layout.tree.child_by(mentions.phrases[mention].head, "cop").is_some();
    mentions.is_likely(mention)
        && !is_predicate
        && !matches!(&*mentions.word(mention).relation, "compound" | "nmod:desc")
}
