//! Groups the names of a whole text, however far apart they stand.
//!
//! Only what is nearly certain is joined here: a form with itself, a plain short form with the one name that it fits,
//! and a form that is a habit of the text with the name that the model's links favour. Each mention of any other form
//! is left to the scorer, with the names that it fits as its rivals.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use taleweft_document::{EntityType, Gender, SmolStr};
use taleweft_lexicon::words::{FIRST_NAME_TITLES, is_nickname};

use crate::kind::Kind;
use crate::mentions::Mentions;
use crate::names::Name;

/// A form is compared with no more clusters than this, so that time stays linear.
const RIVALS: usize = 64;
/// A form with so many mentions is a habit of the text, and no passing variant.
pub(crate) const HABIT: usize = 8;
/// The probability of what a rule joins.
pub(crate) const BY_RULE: f32 = 0.99;

/// One way to write a name, with all its mentions.
struct Form<'a> {
    name: &'a Name,
    mentions: Vec<usize>,
    is_person: bool,
    /// By its title, else by the pronouns that the model links to it.
    gender: Option<Gender>,
}

/// The names of one person or thing.
pub(crate) struct NameCluster<'a> {
    /// The fullest, which its first mention has.
    pub(crate) name: &'a Name,
    /// Each with the probability that it belongs here.
    pub(crate) mentions: Vec<(usize, f32)>,
    pub(crate) is_person: bool,
    pub(crate) gender: Option<Gender>,
    /// The clusters of the fuller names that it may be short for.
    pub(crate) rivals: Vec<usize>,
    forms: Vec<usize>,
}

pub(crate) fn name_clusters<'a>(mentions: &'a Mentions) -> Vec<NameCluster<'a>> {
    let forms = forms(mentions);
    let mut form_of = vec![None; mentions.len()];
    for (number, form) in forms.iter().enumerate() {
        form.mentions.iter().for_each(|&mention| form_of[mention] = Some(number));
    }
    let bare_counts = forms.iter().filter(|form| form.name.title.is_none() && form.name.parts.len() == 1);
    let bare_counts = bare_counts.map(|form| (form.name.last(), form.mentions.len())).collect();
    let joiner = Joiner { mentions, forms: &forms, form_of, bare_counts };

    let (mut clusters, mut by_key) = (Vec::<NameCluster>::new(), FxHashMap::<SmolStr, Vec<usize>>::default());
    for (number, form) in forms.iter().enumerate() {
        let (name, with) = (form.name, |probability: f32| form.mentions.iter().map(move |&at| (at, probability)));
        let is_acronym = name.parts.len() == 1 && !mentions.text(name.words.clone()).contains(char::is_lowercase);
        let mut rivals: Vec<usize> = by_key.get(name.last()).into_iter().flatten().copied().take(RIVALS).collect();
        let spelled = rivals.iter().find(|&&at| is_acronym && clusters[at].name.acronyms().contains(name.last()));
        let spelled = spelled.map(|&cluster| (cluster, BY_RULE));
        if name.parts.len() == 1 && form.is_person {
            let is_short_for = |&at: &usize| is_nickname(name.last(), &clusters[at].name.parts[0]);
            rivals.extend((0..clusters.len().min(4 * RIVALS)).filter(is_short_for));
        }
        rivals.sort_unstable();
        rivals.dedup();
        rivals.retain(|&rival| joiner.may_be(form, &clusters[rival]));
        let cluster = |mentions: Vec<(usize, f32)>, rivals: &[usize]| {
            let (is_person, gender) = (form.is_person, form.gender);
            NameCluster { name, mentions, is_person, gender, rivals: rivals.into(), forms: vec![number] }
        };
        if let Some((at, probability)) = spelled.or_else(|| joiner.choose(form, &rivals, &clusters)) {
            clusters[at].mentions.extend(with(probability));
            clusters[at].forms.push(number);
            clusters[at].gender = clusters[at].gender.or(form.gender);
        } else if rivals.len() > 1 && form.mentions.len() < HABIT {
            for &mention in &form.mentions {
                // Until a second of that name is brought in, it means the first.
                let is_known =
                    |&rival: &usize| clusters[rival].mentions.iter().take(HABIT).any(|known| known.0 < mention);
                let known: Vec<usize> = rivals.iter().copied().filter(is_known).collect();
                match joiner.choose(form, &known, &clusters) {
                    Some((only, probability)) => clusters[only].mentions.push((mention, probability * probability)),
                    None => clusters.push(cluster(vec![(mention, 1.0)], &rivals)),
                }
            }
        } else {
            let acronyms = name.acronyms().into_iter().filter(|_| name.parts.len() > 1);
            let keys = name.parts.iter().filter(|_| form.is_person).cloned().chain(acronyms);
            keys.for_each(|key| by_key.entry(key).or_default().push(clusters.len()));
            clusters.push(cluster(with(BY_RULE).collect(), if form.mentions.len() < HABIT { &rivals } else { &[] }));
        }
    }
    clusters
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
    /// Whether the words allow a form to be short for a cluster's name.
    fn may_be(&self, form: &Form, cluster: &NameCluster) -> bool {
        let is_bare = form.name.title.is_none() && form.name.parts.len() == 1;
        (form.is_person || is_bare && form.mentions.len() < HABIT)
            && cluster.is_person
            && form.name.shortens(cluster.name)
            && cluster.forms.iter().all(|&other| !self.forms[other].name.title_clashes(form.name))
    }

    /// The rival that a form belongs to without the scorer, and the probability of that.
    fn choose(&self, form: &Form, rivals: &[usize], clusters: &[NameCluster]) -> Option<(usize, f32)> {
        let mut fitting: Vec<usize> =
            rivals.iter().copied().filter(|&rival| self.fits(form, &clusters[rival])).collect();
        // "Mr. Reed", who is probably Thomas Reed, is no second Reed.
        let all = fitting.clone();
        fitting.retain(|&rival| !clusters[rival].rivals.iter().any(|fuller| all.contains(fuller)));
        if form.mentions.len() < HABIT {
            let is_sole = |only: usize| rivals.iter().all(|&it| it == only || clusters[it].rivals.contains(&only));
            let only = fitting.first().copied().filter(|&only| is_sole(only) && self.is_plain(form, &clusters[only]));
            return Some((only?, BY_RULE));
        }
        let is_titled_surname = form.name.title.is_some() && form.name.parts.len() == 1;
        let is_surname_of = |&&rival: &&usize| clusters[rival].name.last() == form.name.last();
        let is_ambiguous = is_titled_surname && fitting.iter().filter(is_surname_of).count() > 1;
        let scored: Vec<_> = fitting.into_iter().map(|rival| (rival, self.support(form, &clusters[rival]))).collect();
        let &(best, most) = scored.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let links = |rival: usize| self.links(form, &clusters[rival]);
        if is_ambiguous && scored.iter().any(|&(rival, _)| rival != best && links(best) < 1.0 + 4.0 * links(rival)) {
            return None;
        }
        Some((best, BY_RULE / scored.iter().map(|(_, support)| (support - most).exp()).sum::<f32>()))
    }

    /// Whether a form only leaves out parts of a name, or adds a title that tells of no other in the family.
    fn is_plain(&self, form: &Form, cluster: &NameCluster) -> bool {
        let is_neutral = |title: &str| match crate::kind::gender(title) {
            _ if cluster.forms.iter().any(|&other| self.forms[other].name.title == Some(title)) => true,
            Some(gender) => matches!(title, "mr" | "ms") && cluster.gender == Some(gender),
            None => !FIRST_NAME_TITLES.has(title),
        };
        form.is_person && !form.name.is_only_similar(cluster.name) && form.name.title.is_none_or(is_neutral)
    }

    fn fits(&self, form: &Form, cluster: &NameCluster) -> bool {
        let is_bare = form.name.title.is_none() && form.name.parts.len() == 1;
        let is_habit = form.mentions.len() >= HABIT;
        // A much used bare name is seldom that of a Mrs. who has no other: "Hale" is not "Mrs. Hale".
        let is_her_surname = is_bare
            && cluster.name.parts.len() == 1
            && cluster.name.title == Some("mrs")
            && form.gender != Some(Gender::Female);
        let is_only_similar = !cluster.name.parts.contains(form.name.last());
        // Nobody calls Lady Catherine "Kitty".
        let is_too_familiar = is_only_similar && matches!(cluster.name.title, Some("lady" | "lord" | "sir" | "dame"));
        let has_other_title = is_habit && form.name.title.zip(cluster.name.title).is_some_and(|(a, b)| a != b);
        let is_other = is_her_surname || is_too_familiar || has_other_title;
        form.gender.zip(cluster.gender).is_none_or(|(a, b)| a == b)
            && !is_other
            && cluster.forms.iter().all(|&other| !self.is_elder(form, &self.forms[other]))
            && !self.stand_together(form, cluster, is_only_similar)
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
    fn stand_together(&self, form: &Form, cluster: &NameCluster, is_only_similar: bool) -> bool {
        let (layout, phrases) = (&self.mentions.layout, &self.mentions.phrases);
        let words = &layout.document.words;
        let (mut together, mut joined) = (0, 0);
        for &mention in &form.mentions {
            let head = phrases[mention].head;
            for (other, phrase) in phrases.iter().enumerate().take(mention + 7).skip(mention.saturating_sub(6)) {
                let near = phrase.head;
                if self.form_of[other].is_some_and(|other| cluster.forms.contains(&other))
                    && (layout.sentence(near), layout.quote(near)) == (layout.sentence(head), layout.quote(head))
                {
                    let (first, second) = (head.min(near), head.max(near));
                    let are_joined = words[second].head == Some(first) && words[second].relation == "conj";
                    together += 1;
                    joined += usize::from(are_joined || self.mentions.are_coarguments(head, near));
                }
            }
        }
        let fewer = form.mentions.len().min(cluster.mentions.len());
        joined * 20 > fewer || is_only_similar && together * 10 > fewer
    }

    /// The model's links between a form and a cluster, with a little for being often named, and named first.
    fn support(&self, form: &Form, cluster: &NameCluster) -> f32 {
        let is_earlier = self.forms[cluster.forms[0]].mentions[0] < form.mentions[0];
        let is_exact = cluster.name.parts.contains(form.name.last());
        let is_main = self.forms[cluster.forms[0]].mentions[0] < 3;
        let weight = (form.mentions.len() as f32).sqrt();
        let priors = (cluster.mentions.len() as f32).ln() + f32::from(is_exact) + f32::from(is_main);
        self.links(form, cluster) + 0.5 * f32::from(is_earlier) + 0.5 * weight * priors
    }

    /// How many of a form's mentions the model links to a cluster's.
    fn links(&self, form: &Form, cluster: &NameCluster) -> f32 {
        let is_its = |mention: usize| self.form_of[mention].is_some_and(|form| cluster.forms.contains(&form));
        form.mentions.iter().map(|&mention| self.mentions.share(mention, is_its)).sum()
    }
}
