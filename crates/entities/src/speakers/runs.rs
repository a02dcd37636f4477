//! What the scorer sees of a whole run of turns, in which two people mostly alternate.

use taleweft_lexicon::words::SPEECH_TAG_VERBS;

use super::cues::is_spoken_of;
use super::{Dialogue, TURNS, Turn};
use crate::kind::Kind;
use crate::scorer::Decision;

impl Dialogue<'_> {
    /// The turns after one (`side` 1) or before it (-1), as far as each has the paragraph next to the last.
    fn run(&self, turn: usize, side: isize) -> impl Iterator<Item = &Turn> {
        let layout = &self.mentions.layout;
        let beside = move |&turn: &usize| {
            let other = turn.checked_add_signed(side)?;
            let (first, second) = (&self.turns[turn.min(other)], self.turns.get(turn.max(other))?);
            (layout.paragraph(second.words.start) <= layout.paragraph(first.words.end - 1) + 1).then_some(other)
        };
        std::iter::successors(beside(&turn), beside).take(TURNS).map(|turn| &self.turns[turn])
    }

    pub(super) fn describe_run(&self, turn: usize, at: usize, person: usize, row: &mut Decision) {
        let (mentions, own) = (self.mentions, &self.turns[turn]);
        let is_open = own.tagged.is_none() && at == own.quotes.start;
        let flags = self.by_alternation(turn, person).into_iter().chain(self.by_address(turn, person));
        row.features.extend(flags.chain(self.by_narration(turn, person)).map(|holds| f32::from(holds && is_open)));

        // Without a tag that says so, nobody speaks of themselves by name or by a noun.
        let mut named =
            mentions.within(own.words.clone()).take(64).filter(|&at| !mentions.phrases[at].kind.is_pronoun());
        let is_named = is_open && named.any(|at| is_spoken_of(mentions, at) && self.clusters.are_one(at, person));
        row.priors.push(-4.0 * f32::from(is_named));
    }

    /// The nearest tag and the nearest call to each side, on the turns of this speaker and on those of the other.
    fn by_alternation(&self, turn: usize, person: usize) -> Vec<bool> {
        let is_person = |other: usize| self.clusters.are_one(other, person);
        let mut flags = Vec::new();
        for side in [-1, 1] {
            for start in 0..2 {
                let turns = || self.run(turn, side).skip(start).step_by(2);
                let [tagged, called] = [turns().find_map(|turn| turn.tagged), turns().find_map(|turn| turn.called)];
                flags.extend([tagged, called].map(|who| who.is_some_and(is_person)));
                flags.push(tagged.is_some_and(|who| !is_person(who)));
            }
        }

        flags
    }

    /// "Sir" is said to a man, "mother" to the mother, and the same word again by the same speaker.
    fn by_address(&self, turn: usize, person: usize) -> [bool; 7] {
        let (mentions, own) = (self.mentions, &self.turns[turn]);
        let is_person = |other: usize| self.clusters.are_one(other, person);
        let gender = self.clusters.profile(person).gender;
        let is_meant = |call: usize| {
            let [people, _] = self.people_around(own.words.start);
            people.into_iter().any(|at| is_person(at) && mentions.phrases[at].lemma == mentions.phrases[call].lemma)
        };
        let replies = || [-1, 1].into_iter().filter_map(|side| self.run(turn, side).next()?.vocative);
        let agrees = |call: usize| mentions.phrases[call].gender.zip(gender).map(|(a, b)| a == b);
        let lemma = |turn: &Turn| turn.vocative.map(|call| &mentions.phrases[call].lemma);
        let alike = (turn.saturating_sub(2 * TURNS)..turn).rfind(|&other| lemma(&self.turns[other]) == lemma(own));
        [
            own.vocative.is_some_and(is_meant),
            own.vocative.and_then(agrees) == Some(true),
            own.vocative.and_then(agrees) == Some(false),
            replies().any(is_meant),
            replies().any(|call| agrees(call) == Some(true)),
            replies().any(|call| agrees(call) == Some(false)),
            alike.filter(|_| own.vocative.is_some()).and_then(|other| self.speaker_of(other)).is_some_and(is_person),
        ]
    }

    /// The narration since the last turn: whom it opens with, whom it says to speak, and who is spoken of.
    fn by_narration(&self, turn: usize, person: usize) -> [bool; 9] {
        let (mentions, layout, own) = (self.mentions, &self.mentions.layout, &self.turns[turn]);
        let is_person = |other: usize| self.clusters.are_one(other, person);
        let last = turn.checked_sub(1).map(|last| &self.turns[last]);
        let paragraph = layout.paragraph(own.words.start);
        let since = mentions.within(last.map_or(0, |last| last.words.end)..own.words.start);
        let told = || {
            let is_near = |&at: &usize| layout.paragraph(mentions.phrases[at].head) + 1 >= paragraph;
            let is_new = |&at: &usize| {
                last.is_none_or(|last| {
                    layout.paragraph(mentions.phrases[at].head) > layout.paragraph(last.words.end - 1)
                })
            };
            since
                .clone()
                .rev()
                .take(48)
                .take_while(is_near)
                .filter(is_new)
                .filter(|&at| mentions.phrases[at].is_one_person())
        };
        let speaks = |at: usize| {
            let verb = mentions.word(at).head.filter(|_| mentions.is_subject(at));
            verb.is_some_and(|verb| SPEECH_TAG_VERBS.has(&layout.document.words[verb].lemma))
        };
        let tells_of = |turn: &Turn| {
            let is_third =
                |at: usize| !mentions.is_vocative(at) && !matches!(mentions.phrases[at].kind, Kind::I | Kind::You);
            mentions
                .within(turn.words.clone())
                .take(64)
                .any(|at| mentions.quote(at).is_some() && is_third(at) && is_person(at))
        };
        let asks = last.is_some_and(|last| layout.document.form(last.words.end - 2).ends_with('?'));
        let spoke_last = turn.checked_sub(1).and_then(|last| self.speaker_of(last)).is_some_and(is_person);
        [
            told().filter(|&at| mentions.is_main_subject(at)).last().is_some_and(is_person),
            told().find(|&at| mentions.is_main_subject(at)).is_some_and(is_person),
            told().find(|&at| speaks(at)).is_some_and(is_person),
            told().any(is_person),
            told().next().is_some(),
            self.run(turn, -1).next().is_some_and(tells_of),
            self.run(turn, 1).next().is_some_and(tells_of),
            asks && spoke_last,
            mentions.phrases[person].kind.is_pronoun(),
        ]
    }
}
