//! Joins the names of a whole text. All mentions of one form go to one bearer, however far apart they stand.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use taleweft_document::{EntityType, Gender, SmolStr};
use taleweft_lexicon::words::is_nickname;

use crate::kind::Kind;
use crate::mentions::Mentions;
use crate::names::Name;

/// A form is compared with no more bearers than this, so that time stays linear.
const RIVALS: usize = 64;
/// A form with so many mentions is a habit of the text, and no passing variant.
const HABIT: usize = 8;

/// One way to write a name, with all its mentions.
struct Form<'a> {
    name: &'a Name,
    mentions: Vec<usize>,
    is_person: bool,
    gender: Option<Gender>,
}

/// Someone or something with a name.
pub(crate) struct NameCluster<'a> {
    /// Its fullest name.
    pub(crate) name: &'a Name,
    pub(crate) mentions: Vec<usize>,
    pub(crate) is_person: bool,
    pub(crate) gender: Option<Gender>,
    forms: Vec<usize>,
}

pub(crate) fn bearers<'a>(mentions: &'a Mentions) -> Vec<NameCluster<'a>> {
    let forms = forms(mentions);
    let mut form_of = vec![None; mentions.len()];
    for (number, form) in forms.iter().enumerate() {
        form.mentions.iter().for_each(|&mention| form_of[mention] = Some(number));
    }
    let bare_counts = forms.iter().filter(|form| form.name.title.is_none() && form.name.parts.len() == 1);
    let bare_counts = bare_counts.map(|form| (form.name.last(), form.mentions.len())).collect();
    let joiner = Joiner { mentions, forms: &forms, form_of, bare_counts };

    let (mut bearers, mut by_key) = (Vec::<NameCluster>::new(), FxHashMap::<SmolStr, Vec<usize>>::default());
    for (number, form) in forms.iter().enumerate() {
        let name = form.name;
        let is_acronym = name.parts.len() == 1 && !mentions.text(name.words.clone()).contains(char::is_lowercase);
        let sharing = |key: &SmolStr| by_key.get(key).into_iter().flatten().copied().take(RIVALS);
        let by_acronym =
            sharing(name.last()).find(|&bearer| is_acronym && bearers[bearer].name.acronyms().contains(name.last()));
        let chosen = by_acronym.or_else(|| {
            let mut rivals: Vec<usize> = sharing(name.last()).collect();
            if name.parts.len() == 1 {
                let first_name = |bearer: usize| &bearers[bearer].name.parts[0];
                rivals
                    .extend((0..bearers.len().min(4 * RIVALS)).filter(|&at| is_nickname(name.last(), first_name(at))));
            }
            rivals.sort_unstable();
            rivals.dedup();
            joiner.choose(number, &rivals, &bearers)
        });
        let at = chosen.unwrap_or_else(|| {
            let acronyms = name.acronyms().into_iter().filter(|_| name.parts.len() > 1);
            let keys = name.parts.iter().filter(|_| form.is_person).cloned().chain(acronyms);
            keys.for_each(|key| by_key.entry(key).or_default().push(bearers.len()));
            bearers.push(NameCluster {
                name,
                mentions: vec![],
                is_person: form.is_person,
                gender: None,
                forms: vec![],
            });
            bearers.len() - 1
        });
        let bearer = &mut bearers[at];
        bearer.mentions.extend(&form.mentions);
        bearer.forms.push(number);
        bearer.gender = bearer.gender.or(form.gender);
    }
    bearers
}

/// The text's forms, the fullest first.
fn forms<'a>(mentions: &'a Mentions) -> Vec<Form<'a>> {
    let mut by_name = FxHashMap::<_, Vec<usize>>::default();
    // The pronouns that the model links to each name, through any number of other pronouns.
    let (mut source, mut votes) = ((0..mentions.len()).collect::<Vec<_>>(), vec![[0; 2]; mentions.len()]);
    for (mention, phrase) in mentions.phrases.iter().enumerate() {
        // The "Harbour" of "Harbour Board" is no mention of the harbour.
        let is_part =
            !mentions.is_likely(mention) && matches!(mentions.word(mention).base_relation(), "compound" | "flat");
        if let Some(name) = phrase.name.as_ref().filter(|_| !is_part) {
            by_name.entry((name.title, &name.parts)).or_default().push(mention);
        } else if let (Kind::HeOrShe, Some(gender), Some(link)) = (phrase.kind, phrase.gender, mentions.best(mention)) {
            source[mention] = source[link];
            votes[source[link]][gender as usize] = 1;
        }
    }
    let mut forms = Vec::new();
    for all in by_name.into_values() {
        let (people, others): (Vec<_>, Vec<_>) =
            all.iter().partition(|&&at| mentions.phrases[at].r#type == EntityType::Person);
        // "Washington" may be a man and a city, but a few odd types are the model's slips.
        let is_split = people.len().min(others.len()) >= 2.max(all.len() / 3) && all.len() < 4 * HABIT;
        let is_singular = all.iter().filter(|&&at| !mentions.phrases[at].is_plural).count() * 4 >= all.len();
        let is_person = people.len() >= others.len() && is_singular;
        let groups = if is_split { vec![(people, is_singular), (others, false)] } else { vec![(all, is_person)] };
        for (own, is_person) in groups {
            let first = &mentions.phrases[own[0]];
            let [male, female] = [0, 1].map(|gender| own.iter().map(|&at| votes[at][gender]).sum::<usize>());
            let voted = [(male, female, Gender::Male), (female, male, Gender::Female)]
                .into_iter()
                .find_map(|(own, other, gender)| (own > 2 * other && is_person).then_some(gender));
            let name = first.name.as_deref().expect("only names were gathered");
            forms.push(Form { name, mentions: own, is_person, gender: first.gender.or(voted) });
        }
    }
    forms.sort_unstable_by_key(|Form { name, mentions, .. }| {
        (Reverse((name.parts.len(), name.title.is_some(), mentions.len())), mentions[0])
    });
    forms
}

struct Joiner<'a> {
    mentions: &'a Mentions<'a>,
    forms: &'a [Form<'a>],
    form_of: Vec<Option<usize>>,
    /// How often each single word is a name by itself.
    bare_counts: FxHashMap<&'a SmolStr, usize>,
}

impl Joiner<'_> {
    /// The bearer of a person's form, among those of fuller forms.
    fn choose(&self, number: usize, rivals: &[usize], bearers: &[NameCluster]) -> Option<usize> {
        let form = &self.forms[number];
        let fitting: Vec<usize> = rivals.iter().copied().filter(|&rival| self.fits(form, &bearers[rival])).collect();
        let is_titled_surname = form.name.title.is_some() && form.name.parts.len() == 1;
        let is_surname_of = |&&rival: &&usize| bearers[rival].name.last() == form.name.last();
        if is_titled_surname && form.mentions.len() >= HABIT && fitting.iter().filter(is_surname_of).count() > 1 {
            return None;
        }
        let support = |rival: usize| self.support(form, &bearers[rival]);
        let scored = fitting.into_iter().map(|rival| (rival, support(rival)));
        scored.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(rival, _)| rival)
    }

    fn fits(&self, form: &Form, bearer: &NameCluster) -> bool {
        let others = || bearer.forms.iter().map(|&other| &self.forms[other]);
        let is_bare = form.name.title.is_none() && form.name.parts.len() == 1;
        let agrees = form.gender.zip(bearer.gender).is_none_or(|(a, b)| a == b);
        let is_frequent = form.mentions.len() >= HABIT;
        // A much used bare name is seldom that of a Mrs. or Miss who has no other: "Hale" is not "Mrs. Hale".
        let is_her_surname = is_bare
            && bearer.name.parts.len() == 1
            && bearer.name.title == Some("mrs")
            && form.gender != Some(Gender::Female);
        let is_only_similar = !bearer.name.parts.contains(form.name.last());
        (form.is_person || is_bare && !is_frequent && self.support(form, bearer) > 1.5)
            && bearer.is_person
            && agrees
            && !is_her_surname
            && !(is_frequent && form.name.title.zip(bearer.name.title).is_some_and(|(a, b)| a != b))
            && form.name.shortens(bearer.name)
            && others().all(|other| !other.name.title_clashes(form.name) && !self.is_elder(form, other))
            && !self.stand_together(form, bearer, is_only_similar)
    }

    /// Where a text keeps saying "Mr. John Hale", its "Mr. Hale" is another, unless it also calls him "Hale".
    fn is_elder(&self, form: &Form, fuller: &Form) -> bool {
        let is_titled_surname = form.name.title.is_some() && form.name.parts.len() == 1;
        let bare = |part: &SmolStr| self.bare_counts.get(part).copied().unwrap_or(0);
        let (count, fuller_count) = (form.mentions.len(), fuller.mentions.len());
        let is_marked = fuller.name.title == form.name.title && fuller_count >= 3;
        let goes_by_first_name = form.name.title != Some("miss") && bare(&fuller.name.parts[0]) >= HABIT;
        // "Mrs. Hale" is the mother of an "Ada Hale" whom the text calls "Ada".
        let is_daughter = |other: usize| {
            self.mentions.phrases[other].name.as_ref().is_some_and(|name| name.parts[0] == fuller.name.parts[0])
        };
        let is_mother = || {
            (form.name.title, fuller.name.title) == (Some("mrs"), None)
                && bare(&fuller.name.parts[0]) >= 3
                && self.mentions.share(form.mentions[0], is_daughter) < 0.9
        };
        let is_habit = count >= HABIT && bare(form.name.last()) * 2 < count;
        is_titled_surname
            && fuller.name.parts.len() > 1
            && fuller.name.last() == form.name.last()
            && (is_habit && (is_marked || goes_by_first_name && count >= 4 * HABIT) || is_mother())
    }

    /// Whether sentences keep naming both, as they would two people.
    fn stand_together(&self, form: &Form, bearer: &NameCluster, is_only_similar: bool) -> bool {
        let (layout, phrases) = (&self.mentions.layout, &self.mentions.phrases);
        let words = &layout.document.words;
        let (mut together, mut joined) = (0, 0);
        for &mention in &form.mentions {
            let head = phrases[mention].head;
            for (other, phrase) in phrases.iter().enumerate().take(mention + 7).skip(mention.saturating_sub(6)) {
                let near = phrase.head;
                if self.form_of[other].is_some_and(|other| bearer.forms.contains(&other))
                    && (layout.sentence(near), layout.quote(near)) == (layout.sentence(head), layout.quote(head))
                {
                    let (first, second) = (head.min(near), head.max(near));
                    let are_joined = words[second].head == Some(first) && words[second].relation == "conj";
                    together += 1;
                    joined += usize::from(are_joined || self.mentions.are_coarguments(head, near));
                }
            }
        }
        let fewer = form.mentions.len().min(bearer.mentions.len());
        joined * 20 > fewer || is_only_similar && together * 10 > fewer
    }

    /// The model's links between a form and a bearer, with a little for being often named, and named first.
    fn support(&self, form: &Form, bearer: &NameCluster) -> f32 {
        let is_bearers = |mention: usize| self.form_of[mention].is_some_and(|form| bearer.forms.contains(&form));
        let links = form.mentions.iter().map(|&mention| self.mentions.share(mention, is_bearers)).sum::<f32>();
        let is_earlier = self.forms[bearer.forms[0]].mentions[0] < form.mentions[0];
        let is_exact = bearer.name.parts.contains(form.name.last());
        let is_main = self.forms[bearer.forms[0]].mentions[0] < 3;
        let weight = (form.mentions.len() as f32).sqrt();
        let priors = (bearer.mentions.len() as f32).ln() + f32::from(is_exact) + f32::from(is_main);
        links + 0.5 * f32::from(is_earlier) + 0.5 * weight * priors
    }
}
