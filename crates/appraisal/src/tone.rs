//! Whether a sentence sounds bad or good.

use std::sync::LazyLock;

use taleweft_document::Vector;

use crate::head::Head;

static HEAD: LazyLock<Head> = LazyLock::new(|| {
    Head::load(include_bytes!("../../../models/tone.model"), "tone", 0).expect("the embedded model is whole")
});

/// The tone of a sentence's vector, from -1 (negative) to 1 (positive). An empty vector has 0.
pub fn tone(vector: &Vector) -> f32 {
    if vector.0.iter().all(|&byte| byte == 0) { 0.0 } else { HEAD.score(Some(vector), &[]).tanh() }
}
