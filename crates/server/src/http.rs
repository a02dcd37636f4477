//! HTTP: from a request to its operation, and back with the headers that keep users' text inert.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;

use axum::body::{Body, HttpBody, to_bytes};
use axum::extract::Request;
use axum::handler::HandlerWithoutStateExt;
use axum::http::header::{self, HeaderName};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::api::{Answer, Api, Call, File};
use crate::app::App;
use crate::fault::{Fault, Result};
use crate::guard::Guard;
use crate::{openapi, pages};

/// Requests beyond this many at once wait their turn.
const THREADS: usize = 64;
/// Street tiles are the one outside request, and the visitor must turn them on.
const PAGE_POLICY: &str = "default-src 'self'; img-src 'self' data: blob: https://tile.openstreetmap.org; \
    style-src 'self' 'unsafe-inline'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";
/// What the API sends may hold users' markup, so a browser that opens it must run none of it.
const API_POLICY: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

pub(crate) struct Site {
    pub(crate) api: Api,
    pub(crate) app: Arc<App>,
    pub(crate) guard: Guard,
}

impl Site {
    pub(crate) fn serve(self, listener: TcpListener) -> io::Result<()> {
        let site = Arc::new(self);
        let handler = move |request: Request| site.clone().respond(request);
        listener.set_nonblocking(true)?;
        let runtime =
            tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(THREADS).build()?;
        runtime.block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, handler.into_make_service()).await
        })
    }

    async fn respond(self: Arc<Self>, request: Request) -> Response {
        let (head, body) = request.into_parts();
        let mut response = match self.guard.cookie(head.uri.query()) {
            // The token leaves the address bar and the history at once.
            Some(cookie) => ([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response(),
            None => match self.answer(&head, body).await {
                Ok(file) => response(file),
                Err(fault) => {
                    (fault.status, fault.into_file().map_or_else(|_| Response::default(), response)).into_response()
                }
            },
        };
        let policy = if head.uri.path().starts_with("/api/") { API_POLICY } else { PAGE_POLICY };
        let headers = [
            (header::CONTENT_SECURITY_POLICY, policy),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-store"),
            (header::REFERRER_POLICY, "strict-origin-when-cross-origin"),
            (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
        ];
        response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
        response
    }

    async fn answer(self: Arc<Self>, head: &Parts, body: Body) -> Result<File> {
        let (is_editor, path) = (self.guard.admit(head)?, head.uri.path());
        if head.method == Method::GET && path == "/api/openapi.json" {
            return openapi::describe(&self.api).into_file();
        }
        if matches!(head.method, Method::GET | Method::HEAD) && !path.starts_with("/api/") {
            return pages::page(path);
        }
        let found = self.api.operations.iter().position(|own| own.path == path && own.method() == head.method);
        let number =
            found.ok_or_else(|| Fault::not_found("there is no such operation; /api/openapi.json lists them"))?;
        let operation = &self.api.operations[number];
        if !is_editor && !operation.is_public {
            return Err(Fault::new(
                StatusCode::UNAUTHORIZED,
                "only the editor may do this; open the address with the token",
            ));
        }

        let limit = operation.limit();
        let too_large =
            || Fault::new(StatusCode::PAYLOAD_TOO_LARGE, format!("this request may have {} MiB at most", limit >> 20));
        if body.size_hint().lower() > limit as u64 {
            return Err(too_large());
        }
        let body = to_bytes(body, limit).await.map_err(|_| too_large())?;
        let call = Call { app: self.app.clone(), is_editor, query: head.uri.query().unwrap_or_default().into(), body };
        let done = tokio::task::spawn_blocking(move || (self.api.operations[number].run)(&call)).await;
        done.unwrap_or_else(|_| Err(Fault::internal()))
    }
}

fn response(File { media_type, name, bytes }: File) -> Response {
    let saved = name.map(|name| {
        let encoded = utf8_percent_encode(&name, NON_ALPHANUMERIC);
        [(header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{encoded}"))]
    });
    ([(header::CONTENT_TYPE, media_type)], saved, bytes).into_response()
}
