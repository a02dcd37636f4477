//! What the turns of a dialogue tell about its speech tags, before any speaker is chosen.

use rustc_hash::FxHashMap;

use super::{Dialogue, dialogue};
use crate::clusters::Clusters;
use crate::kind::Kind;
use crate::mentions::Mentions;

/// So many of a turn's mentions are looked at.
const SPOKEN_OF: usize = 32;

/// Mentions in the turns around a speech tag, which tell whom its "he" may and may not mean.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cues {
    /// Whom another tag of the turn names, who spoke two turns before, whom a turn beside it calls, and who speaks two
    /// turns after.
    pub(crate) likely: [Option<usize>; 4],
    /// Who speaks the turn before and the turn after, and whom this one calls.
    pub(crate) unlikely: [Option<usize>; 3],
}

/// For the speaker of a tag, the people whom the turn speaks of or calls. For each of those, the speaker.
pub(crate) type Strangers = FxHashMap<usize, Vec<usize>>;

/// The cues for the speaker of each speech tag, and who is not that speaker.
pub(crate) fn cues(mentions: &Mentions, clusters: &Clusters) -> (FxHashMap<usize, Cues>, Strangers) {
    let (Dialogue { turns, outer, .. }, layout) = (dialogue(mentions, clusters), &mentions.layout);
    let (mut cues, mut strangers) = (FxHashMap::default(), Strangers::default());
    for (number, turn) in turns.iter().enumerate() {
        let near = |step: isize| {
            let other = turns.get(number.checked_add_signed(step)?)?;
            let distance = layout.paragraph(other.words.start).abs_diff(layout.paragraph(turn.words.start));
            (distance <= step.unsigned_abs()).then_some(other)
        };
        let tagged = |step: isize| near(step)?.tagged;
        for speaker in outer[turn.quotes.clone()].iter().filter_map(|&(_, tag)| Some(tag?.speaker)) {
            let (own, called) = (turn.tagged.filter(|&first| first != speaker), near(-1).and_then(|turn| turn.called));
            let called = called.or_else(|| near(1)?.called);
            let [before, after] = [-1, 1].map(|side| tagged(2 * side).or_else(|| tagged(4 * side)));
            let [previous, next] = [-1, 1].map(|side| tagged(side).or_else(|| tagged(3 * side)));
            cues.insert(
                speaker,
                Cues { likely: [own, before, called, after], unlikely: [previous, next, turn.called] },
            );
            for other in mentions.within(turn.words.clone()).take(SPOKEN_OF).filter(|&at| is_spoken_of(mentions, at)) {
                strangers.entry(speaker).or_default().push(other);
                strangers.entry(other).or_default().push(speaker);
            }
        }
    }
    (cues, strangers)
}

/// Whether a quotation has someone in the third person. "I am the pilot" has nobody else.
pub(super) fn is_spoken_of(mentions: &Mentions, mention: usize) -> bool {
    let phrase = &mentions.phrases[mention];
    mentions.quote(mention).is_some()
        && phrase.is_one_person()
        && matches!(phrase.kind, Kind::HeOrShe | Kind::Name | Kind::Definite | Kind::Possessed)
        && mentions.layout.tree.child_by(phrase.head, "cop").is_none()
        && !matches!(mentions.word(mention).base_relation(), "xcomp" | "appos")
}
