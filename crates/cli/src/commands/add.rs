//! `taleweft add`

use clap::Args;
use taleweft::library::{AddOptions, memory};

use crate::arguments::{CrawlArguments, ImageModelArguments, LibraryArguments, OutputArguments, SourceArguments};
use crate::console::Console;
use crate::failure::{Failure, tell_note};

const EXAMPLES: &str = "\
What the library has already is skipped, and an edited text becomes a new version of its document.
If a run is cut short, run it again.

Examples:
  taleweft add letters/                       Into library.taleweft, which is made if need be
  taleweft add news.jsonl --collection news   Into a named collection
  taleweft add backup.jsonl.zst               Take back what `export` wrote
  taleweft add photos/ --image-model timm/resnet18.a1_in1k
                                              Also tell what each photo shows
  taleweft add https://example.org/ --crawl 'the Berlin airlift' --pages 50
                                              Follow the links most relevant to a topic";

/// Read texts into the library, where every command finds them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Add {
    /// Put the documents in this collection. Repeat it for several
    #[arg(short, long, value_name = "NAME")]
    collection: Vec<String>,

    /// Read even the documents that the library has
    #[arg(long)]
    again: bool,

    #[command(flatten)]
    image_model: ImageModelArguments,

    #[command(flatten)]
    output: OutputArguments,

    #[command(flatten)]
    sources: SourceArguments,

    #[command(flatten)]
    library: LibraryArguments,

    #[command(flatten)]
    crawl: CrawlArguments,
}

impl Add {
    pub fn run(self) -> Result<(), Failure> {
        if self.sources.is_empty() {
            return Err(Failure::WrongCall("name an INPUT to add: a file, a folder, a URL, or - for stdin".into()));
        }
        let options = AddOptions { collections: self.collection, again: self.again };
        let pipeline = self.image_model.apply(self.sources.pipeline()?)?;
        let mut inputs = self.crawl.apply(self.sources.inputs(), &pipeline)?;
        self.output.spare(&mut inputs)?;
        let destination = self.output.destination()?;
        let mut library = self.library.open_or_create()?;
        inputs.spare_library(library.path());
        if !options.again {
            inputs.recall_from(memory(library.path()));
        }
        let mut console = Console::new(false);
        let added = pipeline.add(&mut library, inputs.records(), &options, &mut console)?;
        console.clear();
        added.write(destination)?;
        if added.renamed > 0 {
            tell_note(format_args!("{} had the id of another document, and got a longer one", added.renamed));
        }
        if added.failed == 0 { Ok(()) } else { Err(Failure::Inputs) }
    }
}
