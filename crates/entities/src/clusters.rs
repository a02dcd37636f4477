//! Groups of mentions that grow into entities. Two groups join only if all that is known of them agrees.

use taleweft_document::{EntityType, Gender};
use taleweft_lexicon::words::titles_clash;

use crate::kind::Kind;
use crate::mentions::Mentions;
use crate::name_clusters::{HABIT, NameCluster};
use crate::names::Name;

/// Two groups that have each been named more often than this, by unlike names, are different entities.
const PASSING_NAMES: u32 = 3;
/// A narrator with more mentions than this takes no name from a link, which in a long text would often be wrong.
const SETTLED_NARRATOR: u32 = 128;

/// Between groups that each have more disjoint mentions than this, one such pair may well be an earlier mistake.
const FEW_DISJOINT: usize = 8;

/// What is known of a whole group.
#[derive(Clone, Default)]
pub(crate) struct Profile<'a> {
    pub(crate) size: u32,
    pub(crate) first: usize,
    pub(crate) kinds: [u32; Kind::COUNT],
    types: [u32; 10],
    pub(crate) plurals: u32,
    pub(crate) gender: Option<Gender>,
    /// For each gender, how many pronouns the model would link to its names and nouns.
    pub(crate) votes: [f32; 2],
    /// Its fullest name, and a mention that has it.
    pub(crate) name: Option<(&'a Name, usize)>,
    /// A title such as Mrs. that rules out others.
    title: Option<&'static str>,
    is_named_person: bool,
    /// Whether it is a speaker's label or a narrator's heading, which the text keeps apart from the other such.
    pub(crate) is_labelled: bool,
    /// Mentions that the grammar keeps apart from one of its own.
    apart: Vec<usize>,
    /// Whether it says "I" outside quotations.
    pub(crate) is_narrator: bool,
    /// Whether it holds a speech tag that waits for the turns around it.
    pub(crate) awaits_turn: bool,
    /// How often it is "he", "she" or a name outside quotations. A pronoun or a subject counts twice.
    narrated: u32,
}

impl Profile<'_> {
    pub(crate) fn has(&self, kind: Kind) -> bool {
        self.kinds[kind as usize] > 0
    }

    pub(crate) fn share_of(&self, r#type: EntityType) -> f32 {
        self.types[r#type as usize] as f32 / self.size as f32
    }

    pub(crate) fn is_plural(&self) -> bool {
        self.plurals * 2 > self.size
    }

    pub(crate) fn names(&self) -> u32 {
        self.kinds[Kind::Name as usize]
    }

    /// How many of its mentions are no pronouns.
    pub(crate) fn nominals(&self) -> u32 {
        self.kinds[Kind::Name as usize..].iter().sum()
    }

    pub(crate) fn is_only_pronouns(&self) -> bool {
        self.nominals() == 0
    }

    /// Whether the narration speaks of it in the third person, and not just by a slip.
    fn is_told_of(&self) -> bool {
        self.narrated > 1 && self.narrated * 4 > self.size
    }

    fn is_one_person(&self) -> bool {
        self.has(Kind::I) || self.has(Kind::HeOrShe) || self.is_named_person
    }

    /// Whether this group rules the other out. Both orders must be tried.
    fn excludes(&self, other: &Self) -> bool {
        self.is_one_person() && !other.is_one_person() && other.is_plural()
            || self.is_narrator && (other.is_narrator || other.is_told_of())
            || self.is_narrator && self.size > SETTLED_NARRATOR && other.name.is_some()
            || self.is_named_person
                && other.size > 2
                && other.name.is_some()
                && other.share_of(EntityType::Person) == 0.0
    }

    fn names_clash(&self, other: &Self) -> bool {
        let (Some((a, _)), Some((b, _))) = (self.name, other.name) else { return false };
        let (fewer, are_people) = (self.names().min(other.names()), self.is_named_person && other.is_named_person);
        if self.title.zip(other.title).is_some_and(|(a, b)| titles_clash(a, b)) {
            return true;
        }
        if are_people && (a.shortens(b) || b.shortens(a)) {
            // Their names were compared over the whole text, and stayed apart.
            return fewer as usize >= HABIT;
        }
        let is_formal = |name: &Name| name.title.is_some() || name.parts.len() > 1;
        let is_settled = |own: &Self| own.is_named_person && own.names() as usize > HABIT;
        let shares_a_part = || a.parts.iter().any(|part| b.parts.contains(part));
        (is_settled(self) || is_settled(other)) && (are_people || !shares_a_part())
            || self.is_labelled && other.is_labelled
            || fewer > PASSING_NAMES && (are_people || !shares_a_part())
            || are_people && (is_formal(a) && is_formal(b) || a.last() == b.last())
    }

    /// Whether the other's name would serve both better than its own.
    fn yields_name_to(&self, other: &Self) -> bool {
        match (self.name, other.name) {
            (Some((own, _)), Some((theirs, _))) if own.shortens(theirs) != theirs.shortens(own) => own.shortens(theirs),
            (own, theirs) => theirs.is_some() && (own.is_none() || other.names() > self.names()),
        }
    }
}

/// A mention that was put with another.
pub(crate) struct Join {
    pub(crate) mention: usize,
    pub(crate) other: usize,
    pub(crate) probability: f32,
    /// Whether a rule made it. The scorers' joins stand for several antecedents.
    pub(crate) is_by_rule: bool,
}

pub(crate) struct Clusters<'a> {
    parents: Vec<usize>,
    /// Only a root's profile is kept up.
    profiles: Vec<Profile<'a>>,
    /// In the order in which they were made.
    pub(crate) joins: Vec<Join>,
}

impl<'a> Clusters<'a> {
    /// A group for each mention.
    pub(crate) fn new(mentions: &'a Mentions) -> Self {
        let profiles = mentions.phrases.iter().enumerate().map(|(first, phrase)| {
            let is_narration = mentions.quote(first).is_none();
            let title = phrase.name.as_ref().and_then(|name| name.title);
            let mut profile = Profile {
                size: 1,
                first,
                plurals: phrase.is_plural.into(),
                gender: phrase.gender,
                title: title.filter(|_| phrase.gender.is_some()),
                is_labelled: mentions.is_label(first),
                is_narrator: is_narration && phrase.kind == Kind::I,
                narrated: match phrase.kind {
                    Kind::HeOrShe if is_narration => 2,
                    Kind::Name if is_narration => 1 + u32::from(mentions.is_subject(first)),
                    _ => 0,
                },
                ..Profile::default()
            };
            profile.kinds[phrase.kind as usize] = 1;
            profile.types[phrase.r#type as usize] = 1;
            profile
        });
        let mut profiles: Vec<_> = profiles.collect();
        for (phrase, shares) in mentions.phrases.iter().zip(&mentions.shares) {
            if let (Kind::HeOrShe, Some(gender)) = (phrase.kind, phrase.gender) {
                shares.iter().for_each(|&(other, share)| profiles[other].votes[gender as usize] += share);
            }
        }
        let mut clusters = Self { parents: (0..mentions.len()).collect(), profiles, joins: Vec::new() };
        for mention in 0..mentions.len() {
            mentions.disjoint_from(mention).into_iter().for_each(|other| clusters.keep_apart(mention, other));
        }
        clusters
    }

    /// The mention that stands for this one's group. Joining by size keeps the way short.
    pub(crate) fn root(&self, mut mention: usize) -> usize {
        while self.parents[mention] != mention {
            mention = self.parents[mention];
        }
        mention
    }

    pub(crate) fn profile(&self, mention: usize) -> &Profile<'a> {
        &self.profiles[self.root(mention)]
    }

    pub(crate) fn profile_mut(&mut self, mention: usize) -> &mut Profile<'a> {
        let root = self.root(mention);
        &mut self.profiles[root]
    }

    pub(crate) fn are_one(&self, a: usize, b: usize) -> bool {
        self.root(a) == self.root(b)
    }

    pub(crate) fn may_join(&self, a: usize, b: usize) -> bool {
        let (own, other) = (self.profile(a), self.profile(b));
        let clash = || own.gender.zip(other.gender).is_some_and(|(a, b)| a != b) || own.names_clash(other);
        let are_disjoint = || {
            let (fewer, theirs) = if own.apart.len() <= other.apart.len() { (own, b) } else { (other, a) };
            let pairs = fewer.apart.iter().take(8 * FEW_DISJOINT).filter(|&&mention| self.are_one(mention, theirs));
            pairs.count() > usize::from(fewer.apart.len() > FEW_DISJOINT)
        };
        std::ptr::eq(own, other) || !(own.excludes(other) || other.excludes(own) || clash() || are_disjoint())
    }

    /// Notes that two mentions mean different entities.
    pub(crate) fn keep_apart(&mut self, a: usize, b: usize) {
        self.profile_mut(a).apart.push(b);
        self.profile_mut(b).apart.push(a);
    }

    /// Joins two mentions' groups by a rule, unless they disagree.
    pub(crate) fn join_if_allowed(&mut self, mention: usize, other: usize, probability: f32) {
        if self.may_join(mention, other) {
            self.join(mention, other, probability);
        }
    }

    /// Joins two mentions' groups by a rule.
    pub(crate) fn join(&mut self, mention: usize, other: usize, probability: f32) {
        self.make(Join { mention, other, probability, is_by_rule: true });
    }

    pub(crate) fn make(&mut self, join: Join) {
        let (a, b) = (self.root(join.mention), self.root(join.other));
        self.joins.push(join);
        if a == b {
            return;
        }
        let (large, small) = if self.profiles[a].size >= self.profiles[b].size { (a, b) } else { (b, a) };
        self.parents[small] = large;
        let (other, own) = (std::mem::take(&mut self.profiles[small]), &mut self.profiles[large]);
        if own.yields_name_to(&other) {
            (own.name, own.is_named_person) = (other.name, other.is_named_person);
        }
        own.kinds.iter_mut().zip(other.kinds).for_each(|(count, more)| *count += more);
        own.types.iter_mut().zip(other.types).for_each(|(count, more)| *count += more);
        own.votes.iter_mut().zip(other.votes).for_each(|(votes, more)| *votes += more);
        own.apart.extend(other.apart);
        own.size += other.size;
        own.first = own.first.min(other.first);
        own.plurals += other.plurals;
        own.narrated += other.narrated;
        own.gender = own.gender.or(other.gender);
        own.title = own.title.or(other.title);
        own.is_labelled |= other.is_labelled;
        own.is_narrator |= other.is_narrator;
        own.awaits_turn |= other.awaits_turn;
    }

    /// Joins the mentions of one cluster of names.
    pub(crate) fn join_names(&mut self, cluster: &NameCluster<'a>) {
        let first = cluster.mentions[0].0;
        cluster.mentions[1..].iter().for_each(|&(mention, probability)| self.join(mention, first, probability));
        let profile = self.profile_mut(first);
        (profile.name, profile.is_named_person) = (Some((cluster.name, first)), cluster.is_person);
        // One pronoun that the model links to a name is too little to rule out all others.
        profile.gender = profile.gender.or(cluster.gender.filter(|_| cluster.mentions.len() > PASSING_NAMES as usize));
    }
}
