//! The operations, with a file for each part of the app.

mod adding;
mod corrections;
mod details;
mod entities;
mod findings;
mod library;
mod overview;
mod pictures;
mod places;
mod reading;
mod scripts;
mod session;
mod speech;
mod stories;
mod tables;
mod unread;
mod versions;

use crate::api::Api;

pub(crate) fn api() -> Api {
    let mut api = Api::default();
    session::register(&mut api);
    stories::register(&mut api);
    pictures::register(&mut api);
    places::register(&mut api);
    library::register(&mut api);
    adding::register(&mut api);
    reading::register(&mut api);
    versions::register(&mut api);
    details::register(&mut api);
    unread::register(&mut api);
    entities::register(&mut api);
    corrections::register(&mut api);
    overview::register(&mut api);
    speech::register(&mut api);
    findings::register(&mut api);
    tables::register(&mut api);
    scripts::register(&mut api);
    api
}
