//! One document of an input, cut out but not yet parsed.

use serde_json::Value;
use taleweft_document::{Document, Fields, rename_clashes};

use crate::{Cause, InputError, InputOptions, Place, fields, language, limits};

/// About how many times its size a text takes in memory once it is read and written out.
pub(crate) const TEXT_GROWTH: usize = 64;

/// Records in order, with whatever could not be read in its place among them.
pub type Records = Box<dyn Iterator<Item = Result<Record, InputError>> + Send>;

type Load = dyn FnOnce(&Place) -> Result<Loaded, InputError> + Send;

/// One document of an input, cut out but not yet parsed.
pub struct Record {
    /// Where it starts.
    pub place: Place,
    /// About how many bytes the work on it will hold.
    pub weight: usize,
    /// The share of all the inputs that ends with it, where their size is known.
    pub share: Option<f64>,
    load: Box<Load>,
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
        Self { place, weight, share: None, load: Box::new(load) }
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

/// Whether a field has the wanted name, in any case.
pub(crate) fn is_named(name: &str, wanted: &str) -> bool {
    name.trim().chars().flat_map(char::to_lowercase).eq(wanted.chars().flat_map(char::to_lowercase))
}

fn take(fields: &mut Fields, wanted: &str) -> Option<Value> {
    fields.shift_remove(wanted).or_else(|| {
        let name = fields.keys().find(|name| is_named(name, wanted))?.clone();
        fields.shift_remove(&name)
    })
}
