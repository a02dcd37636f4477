//! The model that tells what photos show. It is the user's own file, or comes from the model hub when they name it.

use std::fs;
use std::path::{Path, PathBuf};

use taleweft_pictures::ImageModel;
use taleweft_sources::{Cause, InputError, Place, stamp};

const WEIGHTS: &str = "model.safetensors";

/// The most bytes of the weights. The largest ResNet has 240 MB.
const LARGEST: usize = 512 << 20;

pub(crate) struct LoadedModel {
    pub network: ImageModel,
    /// The hash of its weights.
    pub stamp: i64,
}

impl LoadedModel {
    /// From a folder or a file, or else from the hub by a name such as `timm/resnet18.a1_in1k`.
    pub fn open(name: &Path) -> Result<Self, InputError> {
        let place = Place::new(name.to_string_lossy());
        let file = match name.to_str().filter(|own| !name.exists() && is_hub_name(own)) {
            Some(name) => fetched(name).map_err(|cause| place.error(cause))?,
            None if name.is_dir() => name.join(WEIGHTS),
            None => name.into(),
        };
        Self::read(&file).map_err(|cause| Place::new(file.to_string_lossy()).error(cause))
    }

    fn read(file: &Path) -> Result<Self, Cause> {
        let about = fs::metadata(file)?;
        if !about.is_file() || about.len() > LARGEST as u64 {
            return Err(Cause::Unsupported { what: "no file of up to 512 MiB", advice: "name a model's folder" });
        }
        let bytes = fs::read(file)?;
        Ok(Self { network: ImageModel::new(&bytes)?, stamp: stamp(&bytes) })
    }
}

/// Only timm's models have the layout that is read, so a mistyped folder is never asked of the hub.
fn is_hub_name(name: &str) -> bool {
    let is_plain = |model: &str| model.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
    name.strip_prefix("timm/").is_some_and(|model| model.starts_with(char::is_alphabetic) && is_plain(model))
}

/// The file in the user's cache, which is fetched unless it is there. Only a model that loads is kept.
#[cfg(feature = "web")]
fn fetched(name: &str) -> Result<PathBuf, Cause> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
    let cache = variable("XDG_CACHE_HOME").map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(".cache")));
    let homeless = Cause::Unsupported { what: "a model with no cache to go to", advice: "set XDG_CACHE_HOME" };
    let folder = cache.ok_or(homeless)?.join("taleweft").join(name);
    let file = folder.join(WEIGHTS);
    if !file.exists() {
        let hub = variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".into());
        let url = format!("{}/{name}/resolve/main/{WEIGHTS}", hub.to_string_lossy().trim_end_matches('/'));
        fs::create_dir_all(&folder)?;
        let mut partial = tempfile::NamedTempFile::new_in(&folder)?;
        taleweft_sources::download(&url, LARGEST, &mut partial)?;
        LoadedModel::read(partial.path())?;
        partial.persist(&file).map_err(|failure| failure.error)?;
    }
    Ok(file)
}

#[cfg(not(feature = "web"))]
fn fetched(_: &str) -> Result<PathBuf, Cause> {
    Err(Cause::Unsupported { what: "a model on the hub", advice: "download it, and name its folder" })
}
