//! Generated stories.

use taleweft_document::DateRange;
use taleweft_library::EntityKey;
use taleweft_search::{Query, Scope, Topic, place_of};
use taleweft_story::{Place, Story, StoryKind, StoryRequest, durations};

use crate::biography::Person;
use crate::error::{Result, StoryError};
use crate::excerpt::Excerpt;
use crate::material::Material;
use crate::{Teller, layout};

/// The longest story, in minutes: a day's tour, or two hours' reading.
const LONGEST_TOUR: f64 = 1440.0;
const LONGEST_READING: f64 = 120.0;

/// A story that fills this share of its time is long enough.
pub(crate) const FULL: f64 = 0.6;
/// Sources with so many times a story's words leave enough to choose from.
const PLENTY: f64 = 2.5;

const NO_DATES: &str = "The sources give no dates, so the steps are in their own order.";
pub(crate) const IN_PASSING: &str = "No document is about this, so these are passages that mention it.";
const ONE_PLACE: &str = "The library tells of no stops within reach, so this is only the place itself. A tour needs \
    points of interest that the texts name: load them with `taleweft places FILE`.";

/// A request, and how far its story has got.
pub(crate) struct Brief<'a> {
    pub request: &'a StoryRequest,
    pub minutes: f64,
    pub told: Vec<Excerpt>,
    pub since: Option<DateRange>,
    pub visited: Vec<Place>,
}

impl Brief<'_> {
    /// Whether sources of so many words need no others beside them.
    pub fn is_met_by(&self, words: usize) -> bool {
        self.request.pace.minutes_to_read(words) >= PLENTY * self.minutes
    }
}

/// The main line that a kind of story has chosen.
#[derive(Default)]
struct Draft {
    title: String,
    excerpts: Vec<Excerpt>,
    /// Those whom the story is about, and whose surnames are therefore enough.
    familiar: Vec<EntityKey>,
    notice: Option<&'static str>,
    /// How many words it had to choose from.
    words: usize,
}

/// The place that a topic names.
pub(crate) fn named_place(topic: &Topic) -> Option<Place> {
    topic.entities().iter().find_map(place_of)
}

impl Teller<'_> {
    /// A story of the sources' own words. One that is shorter than was asked for says so in its `notice`.
    pub fn story(&self, request: &StoryRequest) -> Result<Story> {
        self.go_on(Story::new(""), request, None)
    }

    /// Keeps a story as far as one of its steps, and plans the rest again. The request's minutes are those left.
    pub fn replan(&self, story: &Story, step: &str, request: &StoryRequest) -> Result<Story> {
        story.validate()?;
        let mut kept = story.clone();
        kept.end_at(step).ok_or_else(|| StoryError::Request(format!("the story has no step {step:?}")))?;
        self.go_on(kept, request, Some(step))
    }

    fn go_on(&self, mut story: Story, request: &StoryRequest, last: Option<&str>) -> Result<Story> {
        let name = request.topic.trim();
        if name.is_empty() && request.near.is_none() && last.is_none() {
            let known = self.best_known(request.collection.as_deref())?;
            return Err(StoryError::Request(format!("the topic is empty; give a keyword, a name or a claim{known}")));
        }
        let topic = Some(name).filter(|name| !name.is_empty()).map(|name| self.engine.topic_of(name)).transpose()?;
        let scope = self
            .engine
            .scope(&Query { collections: request.collection.iter().cloned().collect(), ..Query::default() })?;
        let may_be_person =
            request.kind.is_none_or(|kind| kind == StoryKind::Biography) && topic.as_ref().is_some_and(Topic::is_short);
        let person = if may_be_person { self.person(name, &scope)? } else { None };
        let kind = request.kind.or(story.kind.filter(|_| story.topic == name)).unwrap_or(match &topic {
            Some(topic) if named_place(topic).is_none() && person.is_some() => StoryKind::Biography,
            Some(topic) if named_place(topic).is_none_or(|place| place.is_area()) => StoryKind::News,
            _ => StoryKind::Tour,
        });
        let attempt = |kind: StoryKind| -> Result<_> {
            let brief = self.brief(&story, request, kind)?;
            let draft = |scope: &Scope| self.draft(&brief, kind, topic.as_ref(), person.as_ref(), scope);
            // A book takes long to decode, so those that only touch on the topic are a last resort.
            let narrow = self.without_books(&scope, name, topic.as_ref())?;
            let first = narrow.map(|narrow| draft(&narrow).map(|draft| (draft, narrow))).transpose()?;
            let (draft, scope) = match first {
                Some((draft, narrow)) if draft.excerpts.len() > 1 => (draft, narrow),
                _ => (draft(&scope)?, scope.clone()),
            };
            Ok((kind, draft, brief, scope))
        };
        let mut best = attempt(kind)?;
        // A place with no stops around it may still have a history, and a name may be known only from the news.
        let is_guess = request.kind.is_none() && last.is_none() && request.near.is_none() && topic.is_some();
        if is_guess && kind != StoryKind::News && best.1.excerpts.len() < 2 {
            let has_none = best.1.excerpts.is_empty();
            let is_better = |draft: &Draft| match draft.notice {
                Some(IN_PASSING) => has_none && !draft.excerpts.is_empty(),
                _ => draft.excerpts.len() > 1,
            };
            best = attempt(StoryKind::News).ok().filter(|other| is_better(&other.1)).unwrap_or(best);
        }
        let (kind, Draft { title, excerpts, familiar, notice, words }, brief, scope) = best;
        let mut notices = Vec::from_iter(notice.map(String::from));
        if excerpts.is_empty() && last.is_none() {
            let nearest = topic.as_ref().map(|topic| self.nearest(name, topic, &scope)).transpose()?;
            let lack = lack(kind, name, topic.as_ref(), person.is_some());
            return Err(StoryError::TooLittle(lack + &nearest.unwrap_or_default()));
        }

        let before = story.minutes();
        let sides = self.sides(&excerpts, &brief.told, &familiar, &scope)?;
        layout::append(&mut story, last, &excerpts, sides, &familiar);
        if last.is_none() {
            (story.title, story.kind) = (title, Some(kind));
        }
        story.topic = name.into();
        story.request =
            Some(StoryRequest { kind: Some(kind), minutes: Some(before + brief.minutes), ..request.clone() });
        let filled = story.minutes() - before;
        if excerpts.is_empty() {
            notices = vec!["The library has no more for this story.".into()];
        } else if filled < FULL * brief.minutes {
            let is_little = request.pace.minutes_to_read(words) < brief.minutes;
            let [asked, filled] = durations(brief.minutes, filled);
            notices.push(match is_little {
                true => format!("The library has too little for {asked}: what it has takes about {filled}."),
                false => format!(
                    "This takes about {filled} of the {asked}. The sources' other sentences are minor, repeat these, \
                     cannot be put in order or are not clear by themselves."
                ),
            });
        }
        story.notice = Some(notices.join(" ")).filter(|notice| !notice.is_empty());
        Ok(story)
    }

    fn draft(
        &self,
        brief: &Brief,
        kind: StoryKind,
        topic: Option<&Topic>,
        person: Option<&Person>,
        scope: &Scope,
    ) -> Result<Draft> {
        let name = brief.request.topic.trim();
        let told = |title: String, material: Material| -> Result<Draft> {
            let (familiar, words) = (material.familiar.clone(), material.words());
            Ok(Draft { title, excerpts: self.tell(brief, material)?, familiar, notice: None, words })
        };
        match (kind, topic, person) {
            (StoryKind::Tour, ..) => {
                let title = match topic {
                    Some(topic) if named_place(topic).is_some() => format!("A tour of {name}"),
                    Some(_) => format!("{name}: a tour"),
                    None => "A tour from here".into(),
                };
                let stops = self.tour(brief, topic, scope)?;
                let only = if stops.is_empty() { self.place_alone(brief, topic, scope)? } else { None };
                let notice = only.is_some().then_some(ONE_PLACE);
                let excerpts = stops.into_iter().chain(only).collect();
                Ok(Draft { title, excerpts, familiar: Vec::new(), notice, words: 0 })
            }
            (_, None, _) => Err(StoryError::Request("only a tour can do without a topic".into())),
            (StoryKind::Biography, _, None) => Ok(Draft::default()),
            (StoryKind::Biography, _, Some(person)) => {
                told(format!("The life of {}", person.name), self.life(brief, person, scope)?)
            }
            (StoryKind::News, Some(topic), _) => {
                let (material, notice) = self.course(brief, topic, scope)?;
                let draft = told(name.into(), material)?;
                let has_dates = draft.excerpts.iter().any(|excerpt| excerpt.after.is_some());
                Ok(Draft { notice: notice.or((!has_dates).then_some(NO_DATES)), ..draft })
            }
        }
    }

    fn brief<'a>(&self, story: &Story, request: &'a StoryRequest, kind: StoryKind) -> Result<Brief<'a>> {
        let (usual, longest) = if kind == StoryKind::Tour { (90.0, LONGEST_TOUR) } else { (3.0, LONGEST_READING) };
        let minutes = request.minutes.unwrap_or(usual);
        if !(minutes > 0.0 && minutes <= longest) {
            return Err(StoryError::Request(format!(
                "the minutes for a {kind} story must be above 0 and at most {longest}"
            )));
        }
        if request.near.as_ref().is_some_and(|near| !near.is_valid()) {
            return Err(StoryError::Request("a latitude is from -90 to 90, and a longitude from -180 to 180".into()));
        }
        // The reader may not have taken the side steps, so the main line may still tell what they do.
        let line = story.main_line();
        let passages = line.iter().flat_map(|step| step.passages.iter().map(move |passage| (step, passage)));
        let mut told = Vec::new();
        for (step, passage) in passages {
            told.extend(
                self.engine
                    .locate(passage)?
                    .map(|(source, sentences)| Excerpt { date: step.date, ..Excerpt::new(&source, sentences, 0.0) }),
            );
        }
        let since = line
            .iter()
            .rev()
            .find_map(|step| step.date)
            .filter(|_| story.topic == request.topic.trim() && story.kind == Some(kind));
        let visited =
            line.iter().filter(|_| story.kind == Some(StoryKind::Tour)).filter_map(|step| step.place.clone()).collect();
        Ok(Brief { request, minutes, told, since, visited })
    }
}

fn lack(kind: StoryKind, name: &str, topic: Option<&Topic>, is_person: bool) -> String {
    match kind {
        StoryKind::Biography if !is_person => {
            format!("the library knows no person named {name:?}; check the name, or ask for another kind of story")
        }
        StoryKind::Biography => {
            format!("the library names {name}, but tells no dated event of their life; add texts about them")
        }
        StoryKind::News => {
            format!("the library has no document about {name:?}; try other words, or add texts about it")
        }
        StoryKind::Tour if topic.is_some_and(|topic| named_place(topic).is_none()) => format!(
            "the library knows no place named {name:?}, nor two places within reach in its passages on that; allow more \
             minutes or a faster way to travel, or load points of interest with `taleweft places FILE`"
        ),
        StoryKind::Tour => {
            "the library tells of no place within reach; allow more minutes or a faster way to travel, or add texts \
             on the area and load its points of interest with `taleweft places FILE`"
                .into()
        }
    }
}
