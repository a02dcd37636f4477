//! Taking what removed documents have left out of the schemas and script models that a library has learned.

use std::collections::HashSet;

use serde_json::Value;
use taleweft_library::{Asset, AssetKind, DocumentKey, Library, Result};
use taleweft_schemas::Schemas;

/// A shorter run of letters turns up by chance among a model's weights.
const SHORTEST_WORD: usize = 3;

/// What must change among a library's models when some documents go.
#[derive(Debug, Default)]
pub(super) struct Unlearning {
    /// The schemas that quote one of them as an example, as they are without that.
    rewritten: Vec<(Asset, Vec<u8>)>,
    /// The collections whose models have a word that no other document has, and so cannot stay.
    pub forgotten: Vec<String>,
}

impl Unlearning {
    pub fn of(library: &Library, keys: &[DocumentKey]) -> Result<Self> {
        let (mut unlearning, assets) = (Self::default(), library.assets(AssetKind::Model)?);
        if assets.is_empty() {
            return Ok(unlearning);
        }
        let removed: HashSet<&DocumentKey> = keys.iter().collect();
        let (ids, forms) = ids_and_forms(library, keys)?;
        let is_elsewhere = |word: &str| -> Result<bool> {
            Ok(library.documents_having(&[word])?.iter().any(|key| !removed.contains(key)))
        };
        for listed in assets {
            let (asset, mut bytes) = library.asset(AssetKind::Model, &listed.name)?;
            let collection = collection_of(&asset).to_owned();
            if let Some(mut schemas) = str::from_utf8(&bytes).ok().and_then(|file| file.parse::<Schemas>().ok()) {
                let whole = schemas.to_file();
                schemas.schemas.iter_mut().for_each(|schema| schema.examples.retain(|it| !ids.contains(&it.document)));
                let file = schemas.to_file();
                bytes = strings(&serde_json::from_str(&file).unwrap_or_default()).into_bytes();
                unlearning.rewritten.extend((file != whole).then(|| (asset, file.into_bytes())));
            }
            let known: HashSet<String> = words(&String::from_utf8_lossy(&bytes)).collect();
            for [lemma, form] in forms.iter().filter(|[lemma, _]| known.contains(lemma)) {
                if !is_elsewhere(form)? && !is_elsewhere(lemma)? {
                    unlearning.forgotten.push(collection);
                    break;
                }
            }
        }
        unlearning.forgotten.sort();
        unlearning.forgotten.dedup();
        Ok(unlearning)
    }

    pub fn carry_out(&self, library: &mut Library) -> Result<()> {
        for (Asset { name, revision, details, .. }, bytes) in &self.rewritten {
            library.save_asset(AssetKind::Model, name, Some(*revision), details, bytes)?;
        }
        // The schemas sort first, and are what shows that something has been learned.
        for asset in library.assets(AssetKind::Model)? {
            if self.forgotten.iter().any(|collection| collection == collection_of(&asset)) {
                library.delete_asset(AssetKind::Model, &asset.name, asset.revision)?;
            }
        }
        Ok(())
    }
}

/// A model's name is its kind, a slash and the collection that it was learned from.
fn collection_of(asset: &Asset) -> &str {
    asset.name.split_once('/').map_or(&asset.name, |(_, collection)| collection)
}

/// Some documents' ids, and the words of all their versions as a model may have them and as they are written.
fn ids_and_forms(library: &Library, keys: &[DocumentKey]) -> Result<(HashSet<String>, HashSet<[String; 2]>)> {
    let (mut ids, mut forms) = (HashSet::new(), HashSet::new());
    for &key in keys {
        for version in library.versions(key)? {
            let document = library.version(key, version.number)?.unpack()?;
            for (at, word) in document.words.iter().enumerate() {
                let form = document.form(at).to_lowercase();
                forms.extend(words(&word.lemma).chain(words(&form)).map(|lemma| [lemma, form.clone()]));
            }
            ids.insert(document.id);
        }
    }
    Ok((ids, forms))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= SHORTEST_WORD).map(str::to_lowercase)
}

/// All strings among the values of some JSON, a line each.
fn strings(value: &Value) -> String {
    match value {
        Value::String(string) => format!("{string}\n"),
        Value::Array(values) => values.iter().map(strings).collect(),
        Value::Object(fields) => fields.values().map(strings).collect(),
        _ => String::new(),
    }
}
