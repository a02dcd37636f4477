//! Stories: keeping, generating, playing and exporting them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use taleweft::document::DateRange;
use taleweft::library::{DocumentKey, Library};
use taleweft::stories::stored::{self, StorySummary};
use taleweft::stories::{
    self, Audience, ExportFormat, Hit, Query, ShownStory, Story, StoryError, StoryRequest, Suggestions,
};

use crate::api::{Api, Call, File, Nothing};
use crate::fault::{Fault, Result};

/// How many suggestions each relation gets.
const SUGGESTIONS: usize = 4;

pub(super) fn register(api: &mut Api) {
    api.get("/api/stories", "Lists the stories; for a visitor, the published ones", list).public();
    api.get("/api/stories/play", "Gives a story as its reader sees it", play).public();
    api.get("/api/stories/open", "Gives a story to edit", open);
    api.post("/api/stories/save", "Saves a story, unless it has changed since its revision", save);
    api.post("/api/stories/delete", "Deletes a story, unless it has changed since its revision", delete);
    api.upload("/api/stories/read", "Reads a story from its JSON export, without saving it", read);
    api.post("/api/stories/export", "Writes what readers get of a story in a format, with its pictures", export);
    api.post("/api/stories/generate", "Tells a story from the library, without saving it", generate);
    api.post("/api/stories/replan", "Keeps a story as far as a step, and plans the rest again", replan);
    api.post("/api/stories/remaining", "Gives a story's choices as they stand at a step", remaining);
    api.post("/api/stories/measure", "Measures the ways between a tour's stops again", measure);
    api.post("/api/stories/find", "Finds passages for a story", find);
    api.post("/api/stories/suggest", "Gives the passages that could follow a step, by relation", suggest);
    api.get("/api/stories/source", "Gives the key of a passage's document", source);
    api.get("/api/stories/date", "Reads a date or a stretch of time as people write it", date);
}

pub(super) fn audience(call: &Call) -> Audience {
    if call.is_editor { Audience::Editor } else { Audience::Visitor }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Named {
    pub(super) id: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Revision {
    pub(super) id: String,
    pub(super) revision: i64,
}

#[derive(Serialize, JsonSchema)]
struct Told {
    story: Story,
    shown: ShownStory,
}

fn told(library: &Library, story: Story) -> Result<Told> {
    Ok(Told { shown: stories::preview(library, &story)?, story })
}

#[derive(Serialize, JsonSchema)]
struct KeptStory {
    id: String,
    revision: i64,
    #[serde(flatten)]
    told: Told,
}

fn list(call: &Call, Nothing {}: Nothing) -> Result<Vec<StorySummary>> {
    call.app.library(|library| Ok(audience(call).stories(library)?))
}

fn play(call: &Call, Named { id }: Named) -> Result<ShownStory> {
    call.app.library(|library| Ok(audience(call).play(library, &id)?))
}

fn open(call: &Call, Named { id }: Named) -> Result<KeptStory> {
    call.app.library(|library| {
        let (story, revision) = stored::load(library, &id)?;
        Ok(KeptStory { id, revision, told: told(library, story)? })
    })
}

#[derive(Deserialize, JsonSchema)]
struct SaveStory {
    /// With none, it gets a free one from its title.
    id: Option<String>,
    /// The one that was loaded, or none for a new story.
    revision: Option<i64>,
    story: Story,
}

#[derive(Serialize, JsonSchema)]
struct SavedStory {
    id: String,
    revision: i64,
    shown: ShownStory,
}

fn save(call: &Call, SaveStory { id, revision, story }: SaveStory) -> Result<SavedStory> {
    call.app.library(|library| {
        let (id, revision) = match id {
            Some(id) => stored::save(library, &id, revision, &story).map(|revision| (id, revision)),
            None => stored::save_by_title(library, &story),
        }?;
        Ok(SavedStory { id, revision, shown: stories::preview(library, &story)? })
    })
}

fn delete(call: &Call, Revision { id, revision }: Revision) -> Result<()> {
    call.app.library(|library| Ok(stored::delete(library, &id, Some(revision))?))
}

fn read(call: &Call, Nothing {}: Nothing) -> Result<Story> {
    let json = std::str::from_utf8(&call.body)
        .map_err(|_| Fault::bad_request("this is not a Taleweft story; use one that was exported as JSON"))?;
    let mut story = Story::from_json(json).map_err(StoryError::from)?;
    call.app.library(|library| Ok(stories::find_sources(library, &mut story)?))?;
    Ok(story)
}

#[derive(Deserialize, JsonSchema)]
struct ExportStory {
    /// The file's name, less its ending.
    name: String,
    story: Story,
    format: ExportFormat,
}

fn export(call: &Call, ExportStory { name, mut story, format }: ExportStory) -> Result<File> {
    let published = call.app.library(|library| {
        stored::embed_pictures(library, &mut story)?;
        Ok(Audience::Visitor.titles(library)?)
    })?;
    let bytes = stories::export_file(&story, format, &published).map_err(StoryError::from)?;
    Ok(File { media_type: format.media_type().into(), name: Some(format!("{name}.{}", format.extension())), bytes })
}

fn generate(call: &Call, request: StoryRequest) -> Result<Told> {
    call.app.library(|library| told(library, call.app.finder.story(library, &request)?))
}

#[derive(Deserialize, JsonSchema)]
struct Replan {
    story: Story,
    /// The id of the last step to keep.
    step: String,
    /// Its minutes are those left.
    request: StoryRequest,
}

fn replan(call: &Call, Replan { story, step, request }: Replan) -> Result<Told> {
    call.app.library(|library| told(library, call.app.finder.replan(library, &story, &step, &request)?))
}

fn find(call: &Call, query: Query) -> Result<Vec<Hit>> {
    call.app.library(|library| Ok(call.app.finder.find(library, &query)?))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct StoryStep {
    pub story: Story,
    pub step: String,
}

fn suggest(call: &Call, StoryStep { story, step }: StoryStep) -> Result<Vec<Suggestions>> {
    call.app.library(|library| Ok(call.app.finder.suggest(library, &story, &step, SUGGESTIONS)?))
}

fn remaining(_: &Call, StoryStep { story, step }: StoryStep) -> Result<StoryRequest> {
    Ok(story.request_from(&step))
}

fn measure(_: &Call, mut story: Story) -> Result<Story> {
    story.measure_legs();
    Ok(story)
}

fn source(call: &Call, Named { id }: Named) -> Result<DocumentKey> {
    call.app.library(|library| Ok(library.key_of(&id)?))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Typed {
    pub(super) text: String,
}

fn date(_: &Call, Typed { text }: Typed) -> Result<DateRange> {
    stories::date_from_words(&text).map_err(Fault::bad_request)
}
