//! A story that is accepted can be shown, exports in every format that it has the makings of, and imports again.
#![no_main]

use taleweft_story::{ExportError, ExportFormat, Story, Titles, export, export_file};

libfuzzer_sys::fuzz_target!(|json: &str| {
    let Ok(story) = json.parse::<Story>() else { return };
    assert_eq!(story.shown(&Titles::new()).steps.len(), story.steps.len());
    let story = story.for_readers(&Titles::new());
    for format in ExportFormat::ALL {
        match export(&story, format, &Titles::new()) {
            Ok(json) if format == ExportFormat::Json => {
                // Floats may come back a last digit off, so the steps are compared by their words.
                let words = |story: &Story| {
                    Vec::from_iter(story.steps.iter().map(|it| (it.id.clone(), it.text.clone(), it.passages.clone())))
                };
                assert_eq!(words(&json.parse().unwrap()), words(&story));
            }
            Ok(_) => {}
            Err(ExportError::NoSteps) => assert!(story.steps.is_empty()),
            Err(ExportError::NoDates) => assert!(story.steps.iter().all(|step| step.date.is_none())),
            Err(ExportError::NoPlaces) => assert!(story.steps.iter().all(|step| step.place.is_none())),
            Err(ExportError::NoText) => assert!(export_file(&story, format, &Titles::new()).is_ok()),
            Err(ExportError::Invalid(fault)) => panic!("{fault}"),
        }
    }
});
