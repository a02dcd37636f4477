//! A document's title, author, date and genre, and all else that is known about it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use taleweft::library::{Details, DocumentKey, Heading, attachments, details, mail_of, picture_id};
use taleweft::options::NewDetails;

use super::versions::WhichDocument;
use crate::api::{Api, Call};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.get("/api/document/details", "Gives a document's title, author, date and genre", show);
    api.get("/api/document/about", "Gives a document's fields, its picture, and its mail or attachments", about);
    api.post("/api/documents/correct", "Corrects documents' title, author, date or genre", correct);
}

fn show(call: &Call, WhichDocument { key }: WhichDocument) -> Result<Details> {
    call.app.library(|library| Ok(details(library, key)?))
}

#[derive(Serialize, JsonSchema)]
struct About {
    fields: Map<String, Value>,
    /// The id of its picture, if it is a photo.
    picture: Option<String>,
    /// The mail that it is attached to.
    mail: Option<Heading>,
    attachments: Vec<Heading>,
}

fn about(call: &Call, WhichDocument { key }: WhichDocument) -> Result<About> {
    call.app.library(|library| {
        let fields = library.summary(key)?.fields();
        let (picture, mail) = (picture_id(&fields).map(String::from), mail_of(library, key)?);
        Ok(About { fields: fields.into_iter().collect(), picture, mail, attachments: attachments(library, key)? })
    })
}

#[derive(Deserialize, JsonSchema)]
struct Correcting {
    documents: Vec<DocumentKey>,
    details: NewDetails,
}

fn correct(call: &Call, Correcting { documents, details }: Correcting) -> Result<Vec<Details>> {
    call.app.library(|library| Ok(call.app.prompt.correct(library, &documents, &details)?))
}
