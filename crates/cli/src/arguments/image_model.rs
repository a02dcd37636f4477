//! The argument of the commands that add photos.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use taleweft::{Error, Pipeline};

#[derive(Args)]
pub struct ImageModelArguments {
    /// Tell what photos show, with the model in a folder or one that is fetched from huggingface.co, such as
    /// timm/resnet18.a1_in1k (47 MB)
    #[arg(long, value_name = "NAME|FOLDER", value_hint = ValueHint::DirPath)]
    image_model: Option<PathBuf>,
}

impl ImageModelArguments {
    pub fn apply(&self, pipeline: Pipeline) -> Result<Pipeline, Error> {
        self.image_model.iter().try_fold(pipeline, |pipeline, name| pipeline.with_image_model(name))
    }
}
