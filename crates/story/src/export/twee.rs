//! A story as Twee 3, for Twine's default story format, Harlowe.

use serde_json::json;
use twox_hash::XxHash3_64;

use super::Outline;
use super::markup::{body, escape};

pub(super) fn write(outline: &Outline) -> String {
    let title = outline.story.title.replace(char::is_control, " ");
    // A line that starts with two colons would start a passage.
    let title = title.trim().trim_start_matches([':', ' ']);
    let data = json!({"ifid": ifid(outline), "format": "Harlowe", "format-version": "3.3.9", "start": "Step 1"});
    let mut twee =
        format!(":: StoryTitle\n{}\n\n:: StoryData\n{data:#}\n", if title.is_empty() { "Untitled" } else { title });

    // Twine's canvas has no negative places.
    let least = |of: fn(&crate::Step) -> f64| outline.steps.iter().map(|step| of(step)).fold(f64::MAX, f64::min);
    let (left, top) = (least(|step| step.position.x) - 100.0, least(|step| step.position.y) - 100.0);
    for (number, step) in outline.numbered() {
        let place = json!({"position": format!("{:.0},{:.0}", step.position.x - left, step.position.y - top)});
        let (heading, setting) = (escape(&step.heading(number)), escape(&step.setting()));
        let setting = if setting.is_empty() { setting } else { format!("<p><em>{setting}</em></p>") };
        twee += &format!("\n:: Step {number} {place}\n<h2>{heading}</h2>{setting}{}\n", body(step));
        for branch in &step.branches {
            let (to, words) = outline.follow(branch);
            twee += &format!("[[{}->Step {to}]]\n", escape(&words));
        }
    }
    twee
}

/// A UUID in capitals that stays the same while the story's later steps are edited.
fn ifid(outline: &Outline) -> String {
    let first = outline.steps[0];
    let identity = json!([outline.story.title, outline.story.topic, first.id, first.text, first.passages]).to_string();
    let half = |seed| XxHash3_64::oneshot_with_seed(seed, identity.as_bytes());
    let (high, low) = (half(1) & !0xF000 | 0x4000, half(2) >> 2 | 1 << 63);
    let digits = format!("{high:016X}{low:016X}");
    [0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &digits[part]).join("-")
}
