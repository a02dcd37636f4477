//! What the scorer sees of a quotation and someone who might speak it. Any change here needs a new training.

use taleweft_document::EntityType;

use super::{BEFORE, Dialogue, TURNS};
use crate::kind::Kind;
use crate::scorer::Decision;

impl Dialogue<'_> {
    /// `at` counts in the outer quotations, and `people` are those around it.
    pub(super) fn describe(&self, turn: usize, at: usize, person: usize, people: &[Vec<usize>; 2], row: &mut Decision) {
        let (mentions, layout) = (self.mentions, &self.mentions.layout);
        let is_person = |other: usize| self.clusters.are_one(other, person);
        let is = |other: Option<usize>| other.is_some_and(is_person);
        let (own, tagged) = (&self.turns[turn], self.outer[at].1.map(|tag| tag.speaker));
        let earlier = |back: usize| turn.checked_sub(back);
        let spoke = |back: usize| earlier(back).and_then(|turn| self.speaker_of(turn));
        let later = |ahead: usize| self.turns.get(turn + ahead);
        // How many paragraphs lie between a turn and the one before it.
        let gap = |turn: usize| {
            let pair = self.turns.get(turn.checked_sub(1)?..=turn)?;
            Some((layout.paragraph(pair[1].words.start) - layout.paragraph(pair[0].words.end - 1)).saturating_sub(1))
        };
        let [follows, follows_twice, leads] =
            [Some(turn), earlier(1), Some(turn + 1)].map(|at| at.and_then(gap) == Some(0));
        let before_in_turn = (at > own.quotes.start).then(|| self.exchanges[self.outer[at - 1].0].speaker).flatten();
        let other = (2..=TURNS)
            .filter_map(spoke)
            .find(|&other| spoke(1).is_none_or(|last| !self.clusters.are_one(last, other)));

        let rules = [(tagged, 6.0), (own.tagged, 3.0), (before_in_turn, 3.0), (other, 2.0), (own.called, -3.0)];
        let is_last_named = f32::from(is(people[0].first().copied()));
        row.features
            .push(rules.iter().map(|&(who, weight)| if is(who) { weight } else { 0.0 }).sum::<f32>() + is_last_named);
        let inside = || mentions.within(own.words.clone()).take(64).filter(|&at| mentions.quote(at).is_some());
        let linked = |kind: Kind| {
            let pronouns = inside().filter(|&at| mentions.phrases[at].kind == kind);
            pronouns.take(4).map(|at| mentions.share(at, is_person)).fold(0.0, f32::max)
        };
        // Training hides these two, which come from the model's links, from half of the network.
        row.features.extend([linked(Kind::I), linked(Kind::You)]);
        row.flags([is(tagged), is(own.tagged), is(before_in_turn), is(own.called)]);
        row.flags([tagged.is_some(), own.tagged.is_some(), before_in_turn.is_some(), follows, follows_twice]);
        row.flags([is(self.outer[at].1.and_then(|tag| tag.hearer))]);

        // Turns tell only where nothing nearer does.
        let is_open = own.tagged.is_none() && before_in_turn.is_none();
        let told = earlier(1).and_then(|turn| self.outer[self.turns[turn].quotes.start].1?.hearer);
        row.flags(
            [
                is(spoke(1)),
                is(spoke(1)) && follows,
                is(spoke(2)),
                is(spoke(2)) && follows && follows_twice,
                is(other),
                is(other) && follows,
                is(told),
                is(earlier(1).and_then(|turn| self.turns[turn].called)),
                is(earlier(2).and_then(|turn| self.turns[turn].called)),
                is(later(1).and_then(|turn| turn.called)) && leads,
                is(later(1).and_then(|turn| turn.tagged)) && leads,
                is(later(2).and_then(|turn| turn.tagged)) && leads,
            ]
            .map(|holds| holds && is_open),
        );
        row.amount((1..=TURNS).filter(|&back| is(spoke(back))).count(), TURNS);

        self.describe_sides(turn, at, person, people, is_open, row);

        let profile = self.clusters.profile(person);
        row.features.push(profile.share_of(EntityType::Person));
        row.flags([inside().any(is_person), profile.is_plural(), profile.is_narrator, profile.name.is_some()]);
        row.amount(profile.size as usize, 32);
    }

    /// How the narration before a quotation, and that after it, name the person.
    fn describe_sides(
        &self,
        turn: usize,
        at: usize,
        person: usize,
        people: &[Vec<usize>; 2],
        is_open: bool,
        row: &mut Decision,
    ) {
        let (mentions, layout) = (self.mentions, &self.mentions.layout);
        let is_person = |other: usize| self.clusters.are_one(other, person);
        let is = |other: Option<usize>| other.is_some_and(is_person);
        let words = layout.quotes[self.outer[at].0].clone();
        for (side, edge) in people.iter().zip([words.start, words.end - 1]) {
            let head = |at: usize| mentions.phrases[at].head;
            let distance = |at: usize| layout.paragraph(head(at)).abs_diff(layout.paragraph(edge));
            let subject = side.iter().copied().find(|&at| mentions.is_main_subject(at));
            let nearest = side.iter().copied().find(|&at| is_person(at));
            let is_in_tag = |at: usize| {
                turn.checked_sub(1)
                    .is_some_and(|turn| layout.paragraph(head(at)) == layout.paragraph(self.turns[turn].words.start))
            };
            row.flags(
                [
                    is(side.first().copied()),
                    is(subject) && subject.map(distance) == Some(0),
                    is(subject) && subject.is_some_and(|at| distance(at) == 1 && !is_in_tag(at)),
                    !is(subject) && subject.map(distance) == Some(0),
                    nearest.map(distance) == Some(0),
                ]
                .map(|holds| holds && is_open),
            );
            row.amount(nearest.map_or(usize::MAX, |at| head(at).abs_diff(edge)), 512);
            row.amount(side.iter().filter(|&&at| is_person(at)).count(), BEFORE);
        }
    }
}
