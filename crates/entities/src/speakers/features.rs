//! What the scorer sees of a turn and someone who might speak it. Any change here needs a new training.

use taleweft_document::EntityType;
use taleweft_lexicon::words::SPEECH_TAG_VERBS;

use super::{BEFORE, Belief, Dialogue, TURNS};
use crate::kind::Kind;
use crate::scorer::{Decision, log_odds};

/// So many of a turn's mentions are looked at.
const LOOKED_AT: usize = 48;

/// What stands in and around a turn, for all its options alike.
pub(super) struct Scene {
    /// The people of the narration before it, nearest first, and after it.
    around: [Vec<usize>; 2],
    /// The mentions inside the turn before, this turn, and the turn after.
    inside: [Vec<usize>; 3],
    /// Those of them that are someone in the third person.
    spoken_of: [Vec<usize>; 3],
    /// Subjects of the narration: the last and the first before it in its paragraph, the first after its start, the last
    /// and the first in the paragraph before, the last of a verb of speech, and the first in the paragraph after.
    subjects: [Option<usize>; 7],
    lively: usize,
}

impl Dialogue<'_> {
    pub(super) fn scene(&self, turn: usize, around: [Vec<usize>; 2]) -> Scene {
        let (mentions, layout, own) = (self.mentions, &self.mentions.layout, &self.turns[turn]);
        let inside = [turn.wrapping_sub(1), turn, turn + 1].map(|at| {
            let within = self.turns.get(at).map_or(0..0, |turn| mentions.within(turn.words.clone()));
            within.take(LOOKED_AT).filter(|&at| mentions.quote(at).is_some()).collect::<Vec<_>>()
        });
        let is_spoken_of = |&at: &usize| {
            let phrase = &mentions.phrases[at];
            phrase.is_one_person()
                && matches!(phrase.kind, Kind::HeOrShe | Kind::Name | Kind::Definite | Kind::Possessed)
                && layout.tree.child_by(phrase.head, "cop").is_none()
                && !matches!(mentions.word(at).base_relation(), "xcomp" | "appos" | "vocative")
        };
        let spoken_of = inside.each_ref().map(|own| own.iter().copied().filter(is_spoken_of).collect());

        let (first, last) = (layout.paragraph(own.words.start), layout.paragraph(own.words.end - 1));
        let subjects_in = |side: usize, paragraph: usize| {
            let is_there = move |&at: &usize| layout.paragraph(mentions.phrases[at].head) == paragraph;
            around[side].iter().copied().filter(is_there).filter(|&at| mentions.is_main_subject(at))
        };
        // The paragraph of another turn tells of that turn's speaker.
        let before = if own.gap > 1 { first.wrapping_sub(1) } else { usize::MAX };
        let after = if self.turns.get(turn + 1).is_none_or(|next| next.gap > 1) { last + 1 } else { usize::MAX };
        let speaks = |&at: &usize| {
            let verb = mentions.word(at).head.filter(|_| mentions.is_subject(at));
            verb.is_some_and(|verb| SPEECH_TAG_VERBS.has(&layout.document.words[verb].lemma))
        };
        let subjects = [
            subjects_in(0, first).next(),
            subjects_in(0, first).next_back(),
            subjects_in(1, last).next(),
            subjects_in(0, before).next(),
            subjects_in(0, before).next_back(),
            subjects_in(0, first).chain(subjects_in(0, before)).find(speaks),
            subjects_in(1, after).next(),
        ];
        Scene { inside, spoken_of, subjects, lively: self.lively_around(turn), around }
    }

    /// How many of the turns nearby read as talk.
    fn lively_around(&self, turn: usize) -> usize {
        let near = &self.turns[turn.saturating_sub(4)..self.turns.len().min(turn + 5)];
        near.iter().filter(|turn| turn.is_lively).count()
    }

    pub(super) fn describe(&self, turn: usize, person: usize, scene: &Scene, row: &mut Decision) {
        let (mentions, own, root) = (self.mentions, &self.turns[turn], self.clusters.root(person));
        let is_person = |other: usize| self.clusters.root(other) == root || self.root(other) == root;
        let is = |other: Option<usize>| other.is_some_and(is_person);
        let beside = |step: isize| self.turns.get(turn.checked_add_signed(step)?);
        let by_narration = self
            .open_tag(turn)
            .map(|tag| self.open_tags[&tag].iter().filter(|it| is_person(it.0)).map(|it| it.1).sum::<f32>());
        let (tagged, is_spoken_of) =
            (own.tag().map(|tag| tag.speaker), scene.spoken_of[1].iter().any(|&at| is_person(at)));
        let rules = [(is(tagged), 5.0), (is(scene.subjects[0]), 2.0), (is(own.called), -4.0), (is_spoken_of, -3.0)];
        let prior: f32 = rules.iter().filter(|rule| rule.0).map(|rule| rule.1).sum();
        row.features.extend([prior + by_narration.map_or(0.0, |it| 2.0 + log_odds(it) / 2.0), 1.0]);
        row.features
            .extend(by_narration.map_or([0.0; 3], |probability| [1.0, probability, log_odds(probability) / 4.0]));

        // The model's links from this turn's "I" and "you", and from those of the turns beside it. It knows only
        // speech in marks.
        let has_marks = !mentions.layout.has_dash(&own.words);
        for (inside, is_near) in scene.inside.iter().zip([own.gap <= 1, true, beside(1).is_some_and(|it| it.gap <= 1)])
        {
            row.features.extend([Kind::I, Kind::You].map(|kind| {
                let pronouns = inside.iter().filter(|&&at| is_near && has_marks && mentions.phrases[at].kind == kind);
                pronouns.take(3).map(|&at| mentions.share(at, is_person)).fold(0.0, f32::max)
            }));
        }
        for spoken_of in &scene.spoken_of {
            let has = |is_pronoun: bool| {
                spoken_of.iter().any(|&at| mentions.phrases[at].kind.is_pronoun() == is_pronoun && is_person(at))
            };
            row.flags([has(false), has(true)]);
        }
        row.flags([is(tagged), tagged.is_some() && by_narration.is_none(), is(own.tag().and_then(|tag| tag.hearer))]);
        row.flags([-3, -2, -1, 0, 1, 2, 3].map(|step| is(beside(step).and_then(|turn| turn.called))));
        row.flags(
            [-1, 1].map(|step| beside(step).and_then(|turn| turn.called).is_some_and(|called| !is_person(called))),
        );
        row.flags([-1, 1].map(|step| is(beside(step).and_then(|turn| turn.tag()?.hearer))));
        row.flags([own.asks, own.is_lively, beside(-1).is_some_and(|last| last.asks)]);
        row.amount(scene.lively, 9);
        row.amount(own.words.len(), 128);
        row.flags(self.by_address(turn, person, scene));
        self.describe_narration(turn, root, scene, row);

        let profile = self.clusters.profile(person);
        row.features.push(profile.share_of(EntityType::Person));
        row.flags([
            profile.is_plural(),
            profile.is_narrator,
            profile.name.is_some(),
            profile.awaits_turn && profile.name.is_none(),
        ]);
        row.amount(profile.size as usize, 64);
        let near = &self.told[turn.saturating_sub(3 * TURNS)..self.turns.len().min(turn + 3 * TURNS)];
        row.amount(near.iter().filter(|&&told| is(told)).count(), 8);
    }

    fn describe_narration(&self, turn: usize, root: usize, scene: &Scene, row: &mut Decision) {
        let (mentions, layout, own) = (self.mentions, &self.mentions.layout, &self.turns[turn]);
        let is_person = |other: usize| self.clusters.root(other) == root || self.root(other) == root;
        row.flags(scene.subjects.map(|subject| subject.is_some_and(is_person)));
        row.flags([0, 2, 3].map(|at| scene.subjects[at].is_some_and(|subject| !is_person(subject))));
        for (side, edge) in scene.around.iter().zip([own.words.start, own.words.end - 1]) {
            let nearest = side.iter().copied().find(|&at| is_person(at)).map(|at| mentions.phrases[at].head);
            row.flags([
                side.first().is_some_and(|&at| is_person(at)),
                nearest.is_some_and(|head| layout.paragraph(head) == layout.paragraph(edge)),
            ]);
            row.amount(nearest.map_or(usize::MAX, |head| head.abs_diff(edge)), 512);
            row.amount(side.iter().filter(|&&at| is_person(at)).count(), BEFORE);
        }
    }

    /// "Sir" is said to a man, and "mother" to the mother.
    fn by_address(&self, turn: usize, person: usize, scene: &Scene) -> [bool; 6] {
        let (mentions, own, gender) = (self.mentions, &self.turns[turn], self.clusters.profile(person).gender);
        let is_meant = |call: usize| {
            let is_alike = |&at: &usize| mentions.phrases[at].lemma == mentions.phrases[call].lemma;
            scene.around.iter().flatten().any(|at| is_alike(at) && self.clusters.are_one(*at, person))
        };
        let replies = || [turn.wrapping_sub(1), turn + 1].into_iter().filter_map(|at| self.turns.get(at)?.vocative);
        let agrees = |call: usize| mentions.phrases[call].gender.zip(gender).map(|(a, b)| a == b);
        [
            own.vocative.is_some_and(is_meant),
            own.vocative.and_then(agrees) == Some(true),
            own.vocative.and_then(agrees) == Some(false),
            replies().any(is_meant),
            replies().any(|call| agrees(call) == Some(true)),
            replies().any(|call| agrees(call) == Some(false)),
        ]
    }

    /// How likely the person is to speak the turns to one side. Gives how well that fits two who alternate, from -1 to 1.
    pub(super) fn describe_side(
        &self,
        turn: usize,
        root: usize,
        beliefs: Option<&[Belief]>,
        is_after: bool,
        row: &mut Decision,
    ) -> f32 {
        // Each with whether no narration lies between it and this turn.
        let (mut speaks, mut is_unbroken, mut gaps) = ([0.0; TURNS], [false; TURNS], [usize::MAX; 2]);
        // Only talk alternates. In a report, one source goes on from paragraph to paragraph.
        let (mut lead, mut unbroken) = (0.0, self.lively_around(turn) > 0);
        for step in 0..TURNS {
            let other = if is_after { turn + step + 1 } else { turn.wrapping_sub(step + 1) };
            let Some(belief) = beliefs.and_then(|beliefs| beliefs.get(other)) else { break };
            let gap = self.turns[other + usize::from(!is_after)].gap;
            unbroken &= gap <= 1;
            (speaks[step], is_unbroken[step]) =
                (belief.iter().filter(|it| it.0 == root).map(|it| it.1).sum(), unbroken);
            gaps.iter_mut().skip(step).take(1).for_each(|own| *own = gap);
            lead = if step == 0 { belief.iter().map(|it| it.1).fold(0.0, f32::max) } else { lead };
        }
        let in_run = |step: usize| if is_unbroken[step] { speaks[step] } else { 0.0 };
        let faded = |value: &dyn Fn(usize) -> f32, first: usize, by: usize| -> f32 {
            (first..TURNS).step_by(by).map(|step| value(step) / (1 + step / 2) as f32).sum()
        };
        row.flags([
            beliefs.is_some(),
            gaps[0] == 0,
            gaps[0] == 1,
            gaps[0] == 2,
            gaps[0] == usize::MAX,
            is_unbroken[1],
            is_unbroken[2],
        ]);
        row.features.extend_from_slice(&speaks[..4]);
        row.features.extend([0, 1, 2, 3].map(in_run));
        // Where one has just spoken twice, the other is the last before that.
        let last_other = (1.0 - speaks[0]) * speaks[1..5].iter().copied().fold(0.0, f32::max);
        row.features.extend([
            faded(&in_run, 0, 2),
            faded(&in_run, 1, 2),
            faded(&|step| speaks[step], 0, 1),
            last_other,
            lead,
        ]);
        row.features
            .extend([f32::from(gaps[0] == 0), f32::from(self.turns[turn].is_lively)].map(|flag| flag * speaks[0]));
        in_run(1) - in_run(0)
    }
}
