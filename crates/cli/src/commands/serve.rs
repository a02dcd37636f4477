//! `taleweft serve`

use std::io::{IsTerminal, Write, stdout};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use clap::Args;
use taleweft::library::{AddOptions, memory};
use taleweft_server::{ServeError, Server};

use crate::arguments::{ImageModelArguments, LibraryArguments, SourceArguments};
use crate::console::Console;
use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  taleweft serve                                      The app, on library.taleweft in this folder
  taleweft serve letters/                             Add these first
  TALEWEFT_TOKEN=… taleweft serve --host 0.0.0.0      Let other machines play the published stories";

/// Open the web app: read texts by their events, explore scripts and weave stories
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Serve {
    /// The port to listen on; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 7341)]
    port: u16,

    /// The address to listen on. One that other machines can reach needs a token
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    host: IpAddr,

    /// The editor's secret, of 16 characters or more. Whoever lacks it can only play published stories
    #[arg(long, env = "TALEWEFT_TOKEN", hide_env_values = true)]
    token: Option<String>,

    /// Do not open a browser
    #[arg(long)]
    no_browser: bool,

    #[command(flatten)]
    image_model: ImageModelArguments,

    #[command(flatten)]
    sources: SourceArguments,

    #[command(flatten)]
    library: LibraryArguments,
}

impl Serve {
    pub fn run(self) -> Result<(), Failure> {
        let has_token = self.token.is_some();
        let server = Server::bind(SocketAddr::new(self.host, self.port), self.token).map_err(|error| match error {
            ServeError::Listen(..) => Failure::Serve(error),
            _ => Failure::WrongCall(error.to_string()),
        })?;
        let (pipeline, mut library) =
            (self.image_model.apply(self.sources.pipeline()?)?, self.library.open_or_create()?);
        if !self.sources.is_empty() {
            let (mut inputs, mut console) = (self.sources.inputs(), Console::new(false));
            inputs.spare_library(library.path());
            inputs.recall_from(memory(library.path()));
            let added = pipeline.add(&mut library, inputs.records(), &AddOptions::default(), &mut console)?;
            // What could not be read keeps nobody from the app.
            _ = console.finish(added.progress);
        }

        let url = format!("http://{}/", server.address());
        let editing =
            if has_token { format!(" To edit, open {url}?token= with your token after it.") } else { String::new() };
        // The server is still of use to those who know its port.
        _ = writeln!(stdout(), "Taleweft is at {url} until you press Ctrl-C.{editing}");
        if !self.no_browser && !has_token && stdout().is_terminal() {
            _ = open::that_detached(&url);
        }
        server.run(pipeline, library).map_err(Failure::Serve)
    }
}
