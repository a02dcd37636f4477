//! A file that is one document's text.

use taleweft_document::Fields;

use super::gutenberg;
use crate::limits;
use crate::record::Records;
use crate::stream::Stream;

pub(crate) fn records(stream: Stream) -> Records {
    stream.whole("text", limits::TEXT, |id, text| {
        Ok(gutenberg::document(id, text, Fields::new(), Some("offset_in_file")))
    })
}
