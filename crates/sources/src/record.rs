//! One document of an input, cut out but not yet parsed.

use std::sync::Arc;

use serde_json::Value;
use taleweft_document::{Date, Document, Fields, rename_clashes};

use crate::error::{Cause, InputError, Place, catching};
use crate::memory::{self, Basket, Made};
use crate::options::{InputOptions, is_named};
use crate::progress::{PageCount, Tracker};
use crate::{fields, language, limits};

/// About how many times its size a text takes in memory once it is read and written out.
pub(crate) const TEXT_GROWTH: usize = 64;

/// Records in order, with whatever could not be read in its place among them.
pub type Records = Box<dyn Iterator<Item = Result<Record, InputError>> + Send>;

type Load = dyn FnOnce(&Place) -> Result<Loaded, InputError> + Send;

/// One document of an input, cut out but not yet parsed.
pub struct Record {
    /// Where it starts.
    pub place: Place,
    /// The folder or file that the user named, in which it was found.
    pub input: Arc<str>,
    /// About how many bytes the work on it will hold.
    pub weight: usize,
    /// The share of all the inputs that ends with it, where their size is known.
    pub share: Option<f64>,
    load: Box<Load>,
    pages: Option<Arc<PageCount>>,
    pub(crate) basket: Option<Basket>,
}

/// A document as its input has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Loaded {
    /// The document, whose indexes and spans are all valid.
    pub document: Document,
    /// Whether it has been through every stage before, so that there is nothing to add.
    pub is_complete: bool,
}

impl Record {
    /// A record that `load` turns into a valid document.
    pub fn new(
        place: Place,
        weight: usize,
        load: impl FnOnce(&Place) -> Result<Loaded, InputError> + Send + 'static,
    ) -> Self {
        Self { input: place.file.clone(), place, weight, share: None, load: Box::new(load), pages: None, basket: None }
    }

    /// A record that `parse` turns into a document, given its id. A library may panic in there.
    pub(crate) fn parsed(
        place: Place,
        size: usize,
        options: Arc<InputOptions>,
        parse: impl FnOnce(&str) -> Result<Document, Cause> + Send + 'static,
    ) -> Self {
        Self::new(place, size.saturating_mul(TEXT_GROWTH), move |place| {
            Loaded::incomplete(catching(|| parse(&place.file)).map_err(|cause| place.error(cause))?, &options, place)
        })
    }

    /// The same for a file that another program may have to recognise or convert, unless that is remembered.
    pub(crate) fn costly(
        place: Place,
        file: Vec<u8>,
        options: Arc<InputOptions>,
        make: impl FnOnce(&str, &[u8], &PageCount) -> Result<Made, Cause> + Send + 'static,
    ) -> Self {
        let (count, own, memory) = (Arc::<PageCount>::default(), Basket::default(), options.memory.clone());
        let (pages, basket, size) = (Some(count.clone()), Some(own.clone()), file.len());
        let parse = move |id: &str| {
            let (document, harvest) = memory::document(id, &file, memory.as_deref(), || make(id, &file, &count))?;
            _ = own.set(harvest);
            Ok(document)
        };
        Self { pages, basket, ..Self::parsed(place, size, options, parse) }
    }

    /// Where loading it leaves what a library should keep beside the document. A workbook's rows share theirs.
    pub fn basket(&self) -> Option<Basket> {
        self.basket.clone()
    }

    /// The same record, whose document `change` sees once it is loaded.
    #[must_use]
    pub fn then(self, change: impl FnOnce(&mut Loaded, &Place) + Send + 'static) -> Self {
        let load = self.load;
        let load = Box::new(move |place: &Place| {
            let mut loaded = load(place)?;
            change(&mut loaded, place);
            Ok(loaded)
        });
        Self { load, ..self }
    }

    /// A way to follow the loading, if that may take long.
    pub fn track(&self) -> Option<Tracker> {
        self.pages.clone().map(Tracker)
    }

    /// Decodes, parses and checks the document.
    pub fn load(self) -> Result<Loaded, InputError> {
        (self.load)(&self.place)
    }
}

/// A document in memory, with whatever it lacks still to be added.
impl From<Document> for Record {
    fn from(document: Document) -> Self {
        Self::new(Place::new(document.id.as_str()), document.text.as_str().len() * TEXT_GROWTH, |place| {
            document.validate().map_err(|fault| place.error(fault))?;
            Loaded::incomplete(document, &InputOptions { any_language: true, ..InputOptions::default() }, place)
        })
    }
}

impl Loaded {
    /// What the user should know about a new document that is read all the same.
    pub fn note(&self) -> Option<Cause> {
        let document = Some(&self.document).filter(|_| !self.is_complete)?;
        if let (Some(pages), Some(cause)) = (document.field(fields::UNREAD_PAGES), document.field(fields::UNREAD_CAUSE))
        {
            return Some(match document.field(fields::PICTURE_ID) {
                Some(_) => Cause::Unrecognised(cause.into()),
                None => Cause::UnreadPages { pages: pages.into(), cause: cause.into() },
            });
        }
        let undated = document.fields.get("date").and_then(|date| Date::from_field(date).err());
        let lost = || Some(document.text.as_str().matches("\u{fffd}").count()).filter(|&count| count > 0);
        undated.map(Cause::Undated).or_else(|| lost().map(Cause::LostCharacters))
    }

    /// A document that the model may have to read, and so must be English and within the limit.
    pub(crate) fn incomplete(
        mut document: Document,
        options: &InputOptions,
        place: &Place,
    ) -> Result<Self, InputError> {
        let text = document.text.as_str();
        if text.len() > limits::TEXT {
            return Err(place.error(Cause::TooLarge { what: "text", limit: limits::TEXT }));
        }
        if !options.any_language
            && let Some(language) = language::foreign_language(text)
        {
            return Err(place.error(Cause::NotEnglish { language }));
        }
        fields::normalise_date(&mut document.fields, options.date_order);
        Ok(Self { document, is_complete: false })
    }

    /// The document of a JSON object or a table's row, which is the `number`th of its file.
    pub(crate) fn from_fields(
        mut fields: Fields,
        number: usize,
        options: &InputOptions,
        place: &Place,
    ) -> Result<Self, InputError> {
        options.require_fields("field", fields.keys()).map_err(|cause| place.error(cause))?;
        let text = match take(&mut fields, &options.text_field) {
            Some(Value::String(text)) => text,
            Some(Value::Null) | None => String::new(),
            Some(_) => {
                let fault = format!("{:?} must be a string", options.text_field);
                return Err(place.error(Cause::Malformed { format: "as a document", fault }));
            }
        };
        let id = match take(&mut fields, options.id_field.as_deref().unwrap_or("id")) {
            Some(Value::String(id)) if !id.trim().is_empty() => id.trim().to_owned(),
            Some(Value::String(_) | Value::Null) | None => format!("{}#{number}", place.file),
            Some(id) => id.to_string(),
        };
        let is_taken = |name: &str| Document::OWN_NAMES.contains(&name) || name == fields::CAPTURED;
        let fields = rename_clashes(fields::rename_known(fields, options), is_taken);
        Self::incomplete(Document { fields, ..Document::new(id, text) }, options, place)
    }
}

fn take(fields: &mut Fields, wanted: &str) -> Option<Value> {
    fields.shift_remove(wanted).or_else(|| {
        let name = fields.keys().find(|name| is_named(name, wanted))?.clone();
        fields.shift_remove(&name)
    })
}

/// The next record or its fault; none at the end; or a fault after which the file cannot be followed.
pub(crate) type Next = Result<Option<Result<Record, InputError>>, InputError>;

pub(crate) fn until_lost(mut next: impl FnMut() -> Next + Send + 'static) -> Records {
    let mut is_over = false;
    Box::new(std::iter::from_fn(move || {
        let found = if is_over { Ok(None) } else { next() };
        is_over = !matches!(found, Ok(Some(_)));
        found.unwrap_or_else(|error| Some(Err(error)))
    }))
}

pub(crate) fn only(record: Result<Record, InputError>) -> Records {
    Box::new(std::iter::once(record))
}

/// Gives each document those of these fields that it lacks.
pub(crate) fn with_fields(records: Records, fields: Fields) -> Records {
    if fields.is_empty() {
        return records;
    }
    Box::new(records.map(move |record| {
        let fields = fields.clone();
        Ok(record?.then(|loaded, _| {
            fields.into_iter().for_each(|(name, value)| _ = loaded.document.fields.entry(name).or_insert(value));
        }))
    }))
}
