//! Groups of mentions that grow into entities. Two groups join only if all that is known of them agrees.

use taleweft_document::{EntityType, Gender};

use crate::kind::Kind;
use crate::mentions::Mentions;
use crate::name_clusters::NameCluster;
use crate::names::Name;

/// Two groups that have each been named more often than this, by different names, are different entities.
const PASSING_NAMES: u32 = 3;

/// Someone named more often than this takes no further name from a link, which in a long text would often be wrong.
const SETTLED_NAMES: u32 = 8;
/// Nor does a narrator with more mentions than this.
const SETTLED_NARRATOR: u32 = 128;

/// What is known of a whole group.
#[derive(Clone, Default)]
pub(crate) struct Profile<'a> {
    pub(crate) size: u32,
    pub(crate) first: usize,
    pub(crate) kinds: [u32; Kind::COUNT],
    types: [u32; 10],
    pub(crate) plurals: u32,
    pub(crate) gender: Option<Gender>,
    pub(crate) name: Option<&'a Name>,
    is_named_person: bool,
    /// Whether it says "I" outside quotations.
    pub(crate) is_narrator: bool,
    /// How often it is "he", "she" or a name outside quotations.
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

    /// Whether the narration speaks of it in the third person, and not just by a slip.
    pub(crate) fn is_told_of(&self) -> bool {
        self.narrated > 1 && self.narrated * 4 > self.size
    }

    fn is_one_person(&self) -> bool {
        self.has(Kind::I) || self.has(Kind::HeOrShe) || self.is_named_person
    }

    /// Whether this group rules the other out. Both orders must be tried.
    fn excludes(&self, other: &Self) -> bool {
        let is_thing = other.size > 2 && other.share_of(EntityType::Person) == 0.0 && other.name.is_some();
        self.gender.zip(other.gender).is_some_and(|(a, b)| a != b)
            || self.is_one_person() && !other.is_one_person() && other.is_plural()
            || self.is_narrator && other.is_told_of()
            || self.is_narrator && self.size > SETTLED_NARRATOR && other.name.is_some()
            || self.is_named_person && is_thing
    }

    fn names_clash(&self, other: &Self) -> bool {
        let (Some(a), Some(b)) = (self.name, other.name) else { return false };
        let is_formal = |name: &Name| name.title.is_some() || name.parts.len() > 1;
        let shares_a_part = a.parts.iter().any(|part| b.parts.contains(part));
        let fewer = self.kinds[Kind::Name as usize].min(other.kinds[Kind::Name as usize]);
        let are_people = self.is_named_person && other.is_named_person;
        let is_settled = |own: &Self| own.is_named_person && own.kinds[Kind::Name as usize] > SETTLED_NAMES;
        is_settled(self)
            || is_settled(other)
            || fewer > PASSING_NAMES && (are_people || !shares_a_part)
            || are_people && (is_formal(a) && is_formal(b) || a.last() == b.last())
    }
}

pub(crate) struct Clusters<'a> {
    parents: Vec<usize>,
    /// Only a root's profile is kept up.
    profiles: Vec<Profile<'a>>,
}

impl<'a> Clusters<'a> {
    /// A group for each mention.
    pub(crate) fn new(mentions: &'a Mentions) -> Self {
        let profiles = mentions.phrases.iter().enumerate().map(|(first, phrase)| {
            let is_narration = mentions.quote(first).is_none();
            let mut profile = Profile {
                size: 1,
                first,
                plurals: phrase.is_plural.into(),
                gender: phrase.gender,
                is_narrator: is_narration && phrase.kind == Kind::I,
                narrated: if is_narration { 2 * u32::from(phrase.kind == Kind::HeOrShe) } else { 0 }
                    + u32::from(is_narration && phrase.kind == Kind::Name),
                ..Profile::default()
            };
            profile.kinds[phrase.kind as usize] = 1;
            profile.types[phrase.r#type as usize] = 1;
            profile
        });
        Self { parents: (0..mentions.len()).collect(), profiles: profiles.collect() }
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

    pub(crate) fn are_one(&self, a: usize, b: usize) -> bool {
        self.root(a) == self.root(b)
    }

    pub(crate) fn may_join(&self, a: usize, b: usize) -> bool {
        let (own, other) = (self.profile(a), self.profile(b));
        self.are_one(a, b) || !(own.excludes(other) || other.excludes(own) || own.names_clash(other))
    }

    pub(crate) fn join_if_allowed(&mut self, a: usize, b: usize) {
        if self.may_join(a, b) {
            self.join(a, b);
        }
    }

    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        if a == b {
            return;
        }
        let (large, small) = if self.profiles[a].size >= self.profiles[b].size { (a, b) } else { (b, a) };
        self.parents[small] = large;
        let (other, own) = (std::mem::take(&mut self.profiles[small]), &mut self.profiles[large]);
        if other.kinds[Kind::Name as usize] > own.kinds[Kind::Name as usize] {
            (own.name, own.is_named_person) = (other.name, other.is_named_person);
        }
        own.kinds.iter_mut().zip(other.kinds).for_each(|(count, more)| *count += more);
        own.types.iter_mut().zip(other.types).for_each(|(count, more)| *count += more);
        own.size += other.size;
        own.first = own.first.min(other.first);
        own.plurals += other.plurals;
        own.narrated += other.narrated;
        own.gender = own.gender.or(other.gender);
        own.is_narrator |= other.is_narrator;
    }

    /// Joins the mentions of one bearer of a name.
    pub(crate) fn join_names(&mut self, bearer: &NameCluster<'a>) {
        let first = bearer.mentions[0];
        bearer.mentions.iter().for_each(|&mention| self.join(first, mention));
        let root = self.root(first);
        let profile = &mut self.profiles[root];
        (profile.name, profile.is_named_person) = (Some(bearer.name), bearer.is_person);
        // One pronoun that the model links to a name is too little to rule out all others.
        profile.gender = profile.gender.or(bearer.gender.filter(|_| bearer.mentions.len() > PASSING_NAMES as usize));
    }
}
