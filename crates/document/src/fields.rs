//! An input's own fields beside ours.

use crate::{Document, Fields};

impl Document {
    /// The names that a document uses in JSON, and that an input's fields therefore cannot have.
    pub const OWN_NAMES: &[&str] = &[
        "id",
        "text",
        "locators",
        "quoted_mail",
        "sentences",
        "words",
        "entities",
        "order_scores",
        "times",
        "events",
        "chains",
        "quotes",
        "reported_speech",
    ];
}

/// Keeps each field whose name is taken under that name with `input_` before it.
pub fn rename_clashes(fields: Fields, is_taken: impl Fn(&str) -> bool) -> Fields {
    if !fields.keys().any(|name| is_taken(name)) {
        return fields;
    }
    // `input_verb` moves along with `verb`, so two fields never meet under one name.
    let moves = |name: &str| {
        let shorter = std::iter::successors(Some(name), |name| name.strip_prefix("input_"));
        shorter.take_while(|name| fields.contains_key(*name)).any(&is_taken)
    };
    let renamed = |name: &String| if moves(name) { format!("input_{name}") } else { name.clone() };
    fields.iter().map(|(name, value)| (renamed(name), value.clone())).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn no_field_is_lost_to_a_clash() {
        let fields = json!({"verb": 1, "input_verb": 2, "input_role": 3, "outlet": 4}).as_object().unwrap().clone();
        let renamed = rename_clashes(fields, |name| ["verb", "role"].contains(&name));
        let expected = json!({"input_verb": 1, "input_input_verb": 2, "input_role": 3, "outlet": 4});
        assert_eq!(Value::Object(renamed), expected);
    }

    #[test]
    fn own_names_cover_the_json() {
        let json = serde_json::to_value(Document::default()).unwrap();
        assert!(json.as_object().unwrap().keys().all(|name| Document::OWN_NAMES.contains(&name.as_str())));
    }
}
