//! A mail as a document, followed by its attachments.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::Path;

use encoding_rs::Encoding;
use taleweft_document::{Document, Fields};

use super::replies;
use crate::content::{Chooser, Content, Context, Member, Members};
use crate::error::{Cause, InputError, Place};
use crate::fields::present;
use crate::format::InputFormat;
use crate::formats::html::tree;
use crate::record::Record;

#[derive(Default)]
pub(crate) struct Mail {
    pub subject: String,
    /// The sender's name, or else address.
    pub author: String,
    pub from: String,
    pub to: String,
    pub cc: String,
    pub bcc: String,
    pub date: String,
    pub message_id: String,
    /// Whether its headers name a mail that it answers.
    pub answers: bool,
    pub bodies: Vec<Body>,
    /// Each with its file name.
    pub attachments: Vec<(String, Attachment)>,
    /// What is wrong with the rest of it.
    pub fault: Option<Cause>,
}

pub(crate) enum Body {
    Plain(String),
    Html(String),
}

pub(crate) enum Attachment {
    File { bytes: Vec<u8>, media_type: String, encoding: Option<&'static Encoding> },
    Mail(Box<Mail>),
}

impl Mail {
    fn fields(&self) -> Fields {
        let Self { subject, author, from, to, cc, bcc, date, message_id, .. } = self;
        let known = [("title", subject), ("author", &in_usual_order(author)), ("date", date)];
        let own = [("from", from), ("to", to), ("cc", cc), ("bcc", bcc), ("message_id", message_id)];
        present(known.into_iter().chain(own).map(|(name, value)| (name, Some(value.as_str()))))
    }

    /// Its text is what the sender wrote or forwarded, or else the subject.
    fn document(&self, id: String) -> Result<Document, Cause> {
        let quoting = replies::Quoting::of(&self.subject, self.answers);
        let (mut texts, mut quotations) = (Vec::new(), Vec::new());
        for body in &self.bodies {
            let (text, elements) = match body {
                Body::Plain(text) => (text.replace("\r\n", "\n"), Vec::new()),
                Body::Html(html) => {
                    let page = tree::parse(html)?;
                    let elements = quoting.take_from(&page);
                    (tree::text_of(page.root()), elements)
                }
            };
            let (own, quoted) = quoting.split(&text);
            texts.extend(Some(own).filter(|own| !own.is_empty()));
            quotations.extend([quoted].into_iter().chain(elements).filter(|quoted| !quoted.is_empty()));
        }
        if texts.iter().any(|text| text.starts_with("-----BEGIN PGP MESSAGE-----")) {
            return Err(Cause::Encrypted);
        }
        let text = if texts.is_empty() { self.subject.trim().into() } else { texts.join("\n\n") };
        Ok(Document { fields: self.fields(), quoted_mail: quotations.join("\n\n"), ..Document::new(id, text) })
    }
}

/// Directories write "Orwin, Ada", and texts "Ada Orwin".
fn in_usual_order(name: &str) -> String {
    let is_given = |first: &str| first.len() > 2 && first.chars().skip(1).all(|it| !it.is_uppercase() && it != '.');
    match name.split_once(", ") {
        Some((last, given))
            if !last.contains(' ') && given.split(' ').next().is_some_and(is_given) && !given.contains(',') =>
        {
            format!("{given} {last}")
        }
        _ => name.into(),
    }
}

/// The mail's own record with this `id`, and its attachments as files in `folder`.
pub(crate) fn members(mail: Mail, place: &Place, id: &str, folder: &str, context: &Context) -> Members {
    let mut members = Vec::new();
    add(mail, place, (id, folder), Fields::new(), context, &mut members);
    Box::new(members.into_iter())
}

fn add(
    mut mail: Mail,
    place: &Place,
    (id, folder): (&str, &str),
    inherited: Fields,
    context: &Context,
    members: &mut Vec<Result<Member, InputError>>,
) {
    let (attachments, fault) = (std::mem::take(&mut mail.attachments), mail.fault.take());
    let size = mail.bodies.iter().map(|(Body::Plain(text) | Body::Html(text))| text.len()).sum();
    let (own_id, message_id) = (id.to_owned(), mail.message_id.clone());
    members.push(Ok(Member::Document(Record::parsed(place.clone(), size, context.options.clone(), move |_| {
        let mut document = mail.document(own_id)?;
        document.fields.extend(inherited);
        Ok(document)
    }))));

    let mut names = HashSet::new();
    for ((name, attachment), number) in attachments.into_iter().zip(1..) {
        let name = name.rsplit(['/', '\\']).next().unwrap_or_default().trim().trim_start_matches('.');
        let is_free = !name.is_empty() && names.insert(name.to_owned());
        let name = if is_free { name.to_owned() } else { format!("{number}/{name}").trim_end_matches('/').to_owned() };
        let place = Place::new(format!("{folder}/{name}"));
        let fields = present([("attached_to", Some(id)), ("attached_to_message", Some(&*message_id))]);
        match (context.inside().map(|inside| Context { chooser: Chooser::Sender, ..inside }), attachment) {
            (Err(cause), _) => members.push(Err(place.error(cause))),
            (Ok(context), Attachment::Mail(mail)) => {
                add(*mail, &place, (&place.file, &place.file), fields, &context, members)
            }
            (Ok(context), Attachment::File { bytes, media_type, encoding }) => {
                let format =
                    InputFormat::of_path(Path::new(&name)).or(InputFormat::of_served("", &media_type).unwrap_or(None));
                members.push(match format {
                    Some(_) => Ok(Member::File(Content {
                        format,
                        encoding,
                        fields,
                        ..Content::named(place, Cursor::new(bytes), context)
                    })),
                    None => {
                        let cause = Cause::Unsupported {
                            what: "an attachment of an unknown kind",
                            advice: "save it, and name it",
                        };
                        Err(place.error(cause.passed_over()))
                    }
                });
            }
        }
    }
    members.extend(fault.map(|cause| Err(place.error(cause))));
}
