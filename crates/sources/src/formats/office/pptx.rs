//! A presentation's slides in their order, each with the speaker's notes.

use taleweft_document::Document;

use super::docx::properties;
use crate::error::Cause;
use crate::format::InputFormat::Pptx;
use crate::formats::package::Package;
use crate::formats::prose::{Gap, Prose};
use crate::formats::xml::{self, Step};

pub(crate) const PRESENTATION: &str = "ppt/presentation.xml";

/// The placeholders that every slide repeats.
const FURNITURE: [&str; 4] = ["sldNum", "ftr", "hdr", "dt"];

pub(crate) fn document(id: &str, package: &mut Package) -> Result<Document, Cause> {
    let (mut parts, mut slides) = (package.related(PRESENTATION, "/slide", Pptx)?, Vec::new());
    xml::walk(&package.needed_part(PRESENTATION, Pptx)?, Pptx, |path, step| match step {
        Step::Open(slide) if xml::current(path) == "sldId" => {
            // It has an `id` of its own beside that of its part.
            let link = slide.attributes().flatten().find(|attribute| attribute.key.as_ref().ends_with(":id"));
            slides.extend(link.and_then(|link| parts.remove(&*link.value)));
        }
        _ => {}
    })?;
    let mut prose = Prose::default();
    for (slide, number) in slides.iter().zip(1..) {
        prose.turn_to(number);
        add_shapes(&package.needed_part(slide, Pptx)?, &mut prose)?;
        if let Some(notes) = package.related(slide, "/notesSlide", Pptx)?.into_values().min() {
            add_shapes(&package.part(&notes, Pptx)?.unwrap_or("<notes/>".into()), &mut prose)?;
        }
    }
    Ok(prose.into_document(id, properties(package, Pptx)?))
}

fn add_shapes(slide: &str, prose: &mut Prose) -> Result<(), Cause> {
    let (mut is_furniture, mut is_raised) = (false, false);
    xml::walk(slide, Pptx, |path, step| match (xml::current(path), step) {
        _ if path.iter().any(|name| xml::local(name) == "Fallback") => {}
        ("sp", Step::Close) => is_furniture = false,
        ("ph", Step::Open(holder)) => {
            is_furniture = xml::attribute(holder, "type").is_some_and(|it| FURNITURE.contains(&&*it))
        }
        ("rPr", Step::Open(run)) => is_raised = xml::attribute(run, "baseline").is_some_and(|it| it.as_str() >= "1"),
        ("r" | "fld", Step::Close) => is_raised = false,
        ("t", Step::Text(_)) if is_furniture => {}
        ("t", Step::Text(text)) if is_raised => prose.push_raised(text),
        ("t", Step::Text(text)) => prose.push(text),
        ("br", Step::Open(_)) => prose.gap(Gap::Line),
        ("p", Step::Close) => prose.gap(Gap::Paragraph),
        _ => {}
    })
}
