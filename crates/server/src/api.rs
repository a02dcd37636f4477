//! The table of operations. Each is a plain function whose types also give its description.

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::Method;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use taleweft::{Destination, Output, OutputFormat};

use crate::app::App;
use crate::fault::{Fault, Result};

/// The largest JSON request, and the largest upload.
const JSON_LIMIT: usize = 32 << 20;
const UPLOAD_LIMIT: usize = 256 << 20;

/// One request, as an operation sees it.
pub(crate) struct Call {
    pub(crate) app: Arc<App>,
    /// False for a visitor without the token, who reaches only public operations.
    pub(crate) is_editor: bool,
    pub(crate) query: String,
    pub(crate) body: Bytes,
}

/// The input of an operation that takes none.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct Nothing {}

/// An answer that is not the JSON of a type: a picture or an export.
pub(crate) struct File {
    pub(crate) media_type: String,
    /// With a name, a browser saves the file instead of showing it.
    pub(crate) name: Option<String>,
    pub(crate) bytes: Vec<u8>,
}

impl File {
    /// A CSV file to save, which for Excel starts with a byte order mark.
    pub(crate) fn table(name: &str, excel: bool, write: impl FnOnce(Destination) -> Result<()>) -> Result<Self> {
        let mut bytes = Vec::new();
        let format = if excel { OutputFormat::ExcelCsv } else { OutputFormat::Csv };
        write(Destination::new(Output::new(&mut bytes), format))?;
        Ok(Self::csv(name, bytes))
    }

    pub(crate) fn csv(name: &str, bytes: Vec<u8>) -> Self {
        Self { media_type: "text/csv; charset=utf-8".into(), name: Some(format!("{name}.csv")), bytes }
    }
}

pub(crate) type Describe = fn(&mut SchemaGenerator) -> Schema;

/// What an operation can answer with.
pub(crate) trait Answer: 'static {
    const SCHEMA: Option<Describe>;
    fn into_file(self) -> Result<File>;
}

impl<T: Serialize + JsonSchema + 'static> Answer for T {
    const SCHEMA: Option<Describe> = Some(SchemaGenerator::subschema_for::<T>);

    fn into_file(self) -> Result<File> {
        let bytes = serde_json::to_vec(&self).map_err(Fault::bad_request)?;
        Ok(File { media_type: "application/json".into(), name: None, bytes })
    }
}

impl Answer for File {
    const SCHEMA: Option<Describe> = None;

    fn into_file(self) -> Result<File> {
        Ok(self)
    }
}

/// Where an operation's input lies.
pub(crate) enum Input {
    Query(Describe),
    Json(Describe),
    /// In the query, with a file as the body.
    Upload(Describe),
}

type Run = Box<dyn Fn(&Call) -> Result<File> + Send + Sync>;

pub(crate) struct Operation {
    pub(crate) path: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) input: Input,
    pub(crate) output: Option<Describe>,
    pub(crate) is_public: bool,
    pub(crate) run: Run,
}

impl Operation {
    /// Lets visitors without the token call it. It must then show them only what is published.
    pub(crate) fn public(&mut self) {
        self.is_public = true;
    }

    pub(crate) fn method(&self) -> Method {
        if matches!(self.input, Input::Query(_)) { Method::GET } else { Method::POST }
    }

    /// The most bytes that its body may have.
    pub(crate) fn limit(&self) -> usize {
        match self.input {
            Input::Query(_) => 0,
            Input::Json(_) => JSON_LIMIT,
            Input::Upload(_) => UPLOAD_LIMIT,
        }
    }
}

#[derive(Default)]
pub(crate) struct Api {
    pub(crate) operations: Vec<Operation>,
}

type Handler<I, O> = fn(&Call, I) -> Result<O>;

impl Api {
    /// An operation that changes nothing. Its input is a flat struct, in the query.
    pub(crate) fn get<I, O>(&mut self, path: &'static str, summary: &'static str, run: Handler<I, O>) -> &mut Operation
    where
        I: DeserializeOwned + JsonSchema + 'static,
        O: Answer,
    {
        self.add(path, summary, Input::Query(I::json_schema), from_query, run)
    }

    /// An operation whose input is a JSON body.
    pub(crate) fn post<I, O>(&mut self, path: &'static str, summary: &'static str, run: Handler<I, O>) -> &mut Operation
    where
        I: DeserializeOwned + JsonSchema + 'static,
        O: Answer,
    {
        self.add(path, summary, Input::Json(SchemaGenerator::subschema_for::<I>), from_body, run)
    }

    /// An operation that takes a file in [`Call::body`], and the rest of its input in the query.
    pub(crate) fn upload<I, O>(
        &mut self,
        path: &'static str,
        summary: &'static str,
        run: Handler<I, O>,
    ) -> &mut Operation
    where
        I: DeserializeOwned + JsonSchema + 'static,
        O: Answer,
    {
        self.add(path, summary, Input::Upload(I::json_schema), from_query, run)
    }

    fn add<I: 'static, O: Answer>(
        &mut self,
        path: &'static str,
        summary: &'static str,
        input: Input,
        parse: fn(&Call) -> Result<I>,
        handler: Handler<I, O>,
    ) -> &mut Operation {
        let run = Box::new(move |call: &Call| handler(call, parse(call)?)?.into_file());
        self.operations.push(Operation { path, summary, input, output: O::SCHEMA, is_public: false, run });
        self.operations.last_mut().expect("one was just added")
    }
}

fn from_query<I: DeserializeOwned>(call: &Call) -> Result<I> {
    serde_urlencoded::from_str(&call.query).map_err(|error| Fault::bad_request(format!("in the query: {error}")))
}

fn from_body<I: DeserializeOwned>(call: &Call) -> Result<I> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(&call.body))
        .map_err(|error| Fault::bad_request(format!("in the request's JSON: {error}")))
}
