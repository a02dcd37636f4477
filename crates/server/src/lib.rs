//! The web app, and the JSON API under it. Routes read a request, call the `taleweft` API and send the result.

mod api;
mod app;
mod error;
mod fault;
mod forms;
mod guard;
mod http;
mod jobs;
mod locking;
mod openapi;
mod pages;
mod recent;
mod routes;

use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;

use taleweft::Pipeline;
use taleweft::library::Library;

use crate::app::App;
pub use crate::error::ServeError;
use crate::guard::Guard;
use crate::http::Site;

/// An address that is held and ready to serve.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    guard: Guard,
}

impl Server {
    /// Takes an address. With a token, whoever lacks it can only play published stories.
    pub fn bind(address: SocketAddr, token: Option<String>) -> Result<Self, ServeError> {
        let guard = Guard::new(address, token)?;
        let bound = TcpListener::bind(address).and_then(|listener| Ok((listener.local_addr()?, listener)));
        let (address, listener) = bound.map_err(|error| ServeError::Listen(address, error))?;
        Ok(Self { listener, address, guard })
    }

    /// Where it listens, with the port that the system chose for port 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves a library until the process ends.
    pub fn run(self, pipeline: Pipeline, library: Library) -> Result<(), ServeError> {
        let app = Arc::new(App::new(pipeline, library)?);
        let site = Site { api: routes::api(), app: app.clone(), guard: self.guard };
        // So the first search is as quick as the others. If this fails, that search says why.
        std::thread::spawn(move || app.library(|library| Ok(app.finder.refresh(library)?)));
        site.serve(self.listener).map_err(|error| ServeError::Listen(self.address, error))
    }
}

/// The API's description in OpenAPI 3.1.
pub fn openapi() -> serde_json::Value {
    openapi::describe(&routes::api())
}
