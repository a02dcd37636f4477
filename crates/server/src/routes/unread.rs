//! The inputs that adding has left out.

use schemars::JsonSchema;
use serde::Deserialize;
use taleweft::library::{Filter, Omission};

use crate::api::{Api, Call};
use crate::fault::Result;

pub(super) fn register(api: &mut Api) {
    api.get("/api/library/unread", "Lists the inputs that were left out when they were last added", list);
    api.post("/api/library/unread/dismiss", "Takes inputs off that list", dismiss);
}

#[derive(Deserialize, JsonSchema)]
struct WhichUnread {
    #[serde(default)]
    collection: String,
}

fn list(call: &Call, WhichUnread { collection }: WhichUnread) -> Result<Vec<Omission>> {
    call.app.library(|library| Ok(library.omissions(&Filter::collection(&collection).collections)?))
}

#[derive(Deserialize, JsonSchema)]
struct Dismissal {
    sources: Vec<String>,
}

fn dismiss(call: &Call, Dismissal { sources }: Dismissal) -> Result<()> {
    call.app.library(|library| Ok(library.replace_omissions(&sources, &[])?))
}
