//! What a picture's file says of it. XMP is believed before IPTC, and that before EXIF, as most programs do.

use std::io::Cursor;

use exif::{Context, Exif, In, Tag, Value};

use crate::{iptc, xmp};

/// The most people and keywords that are kept.
const LONGEST_LIST: usize = 200;

/// Where TIFF keeps IPTC's datasets.
const IPTC_TAG: Tag = Tag(Context::Tiff, 33723);

/// What a picture's file says of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metadata {
    /// Its headline or title.
    pub title: Option<String>,
    /// Its description.
    pub caption: Option<String>,
    /// The people who are named as being in it.
    pub people: Vec<String>,
    /// Its keywords.
    pub keywords: Vec<String>,
    /// Its photographer.
    pub author: Option<String>,
    /// Its agency, or whoever else is to be credited.
    pub credit: Option<String>,
    /// When it was taken, as `1928`, `1928-05` or `1928-05-12`.
    pub date: Option<String>,
    /// The names of its place, from the spot to the country.
    pub place: Vec<String>,
    /// The camera's latitude and longitude.
    pub point: Option<(f64, f64)>,
}

impl Metadata {
    /// Damaged metadata gives what can be read of it. `decode` is for text that tells no encoding.
    pub fn of(file: &[u8], decode: impl Fn(&[u8]) -> String) -> Self {
        let (exif, properties) = (exif_of(file), xmp::packet(file).map(|at| xmp::properties(&file[at])));
        let in_tiff = exif.as_ref().and_then(iptc_in_tiff).unwrap_or_default();
        let datasets = [iptc::datasets(&in_tiff), iptc::in_file(file)].concat();
        // The values of the first of these properties that has any, or else those of the dataset.
        let all = |names: &[&str], dataset: Option<u8>| {
            let of_xmp = names.iter().map(|name| {
                tidied(properties.iter().flatten().filter(|(own, _)| own == name).map(|(_, value)| value.clone()))
            });
            let of_iptc = tidied(datasets.iter().filter(|it| Some(it.0) == dataset).map(|(_, bytes)| decode(bytes)));
            of_xmp.chain([of_iptc]).find(|values| !values.is_empty()).unwrap_or_default()
        };
        let first = |names: &[&str], dataset: u8| all(names, Some(dataset)).into_iter().next();
        let of_exif = |tag: Tag| tidied(ascii(exif.as_ref()?, tag).map(&decode)).pop();
        let dates =
            [first(&["DateCreated"], 55), all(&["DateTimeOriginal"], None).pop(), of_exif(Tag::DateTimeOriginal)];
        let place = [
            first(&["LocationShown/Sublocation", "Location"], 92),
            first(&["LocationShown/City", "City"], 90),
            first(&["LocationShown/ProvinceState", "State"], 95),
            first(&["LocationShown/CountryName", "Country"], 101),
        ];
        let people = ["PersonInImage", "Regions/RegionList/Name", "RegionInfo/Regions/PersonDisplayName"];
        let caption = first(&["description"], 120).or_else(|| of_exif(Tag::ImageDescription));
        let point = exif.as_ref().and_then(|exif| {
            let latitude = degrees(exif, Tag::GPSLatitude, Tag::GPSLatitudeRef, 90.0)?;
            Some((latitude, degrees(exif, Tag::GPSLongitude, Tag::GPSLongitudeRef, 180.0)?))
        });
        Self {
            title: first(&["Headline"], 105).or_else(|| first(&["title"], 5)),
            caption: caption.filter(|caption| !is_camera_s(caption, of_exif(Tag::Make).as_deref())),
            people: tidied(people.iter().flat_map(|name| all(&[name], None))),
            keywords: all(&["subject"], Some(25)),
            author: first(&["creator"], 80).or_else(|| of_exif(Tag::Artist)),
            credit: first(&["Credit"], 110),
            date: dates.into_iter().flatten().find_map(|written| day(&written)),
            place: tidied(place.into_iter().flatten()),
            // A receiver without a fix writes zeros.
            point: point.filter(|&point| point != (0.0, 0.0)),
        }
    }
}

pub(crate) fn exif_of(file: &[u8]) -> Option<Exif> {
    let read = exif::Reader::new().continue_on_error(true).read_from_container(&mut Cursor::new(file));
    read.or_else(|error| error.distill_partial_result(drop)).ok()
}

/// How the pixels are to be turned, from 1 to 8.
pub(crate) fn orientation(file: &[u8]) -> u8 {
    let told = exif_of(file).and_then(|exif| exif.get_field(Tag::Orientation, In::PRIMARY)?.value.get_uint(0));
    told.filter(|told| (1..=8).contains(told)).unwrap_or(1) as u8
}

fn ascii(exif: &Exif, tag: Tag) -> Option<&[u8]> {
    let Value::Ascii(texts) = &exif.get_field(tag, In::PRIMARY)?.value else { return None };
    texts.first().map(Vec::as_slice)
}

/// Photoshop declares these bytes to be long numbers.
fn iptc_in_tiff(exif: &Exif) -> Option<Vec<u8>> {
    let bytes = if exif.little_endian() { u32::to_le_bytes } else { u32::to_be_bytes };
    match &exif.get_field(IPTC_TAG, In::PRIMARY)?.value {
        Value::Long(numbers) => Some(numbers.iter().copied().flat_map(bytes).collect()),
        Value::Byte(bytes) | Value::Undefined(bytes, _) => Some(bytes.clone()),
        _ => None,
    }
}

fn degrees(exif: &Exif, tag: Tag, side: Tag, most: f64) -> Option<f64> {
    let Value::Rational(parts) = &exif.get_field(tag, In::PRIMARY)?.value else { return None };
    let degrees: f64 = parts.iter().zip([1.0, 60.0, 3600.0]).map(|(part, share)| part.to_f64() / share).sum();
    let sign = if matches!(ascii(exif, side)?, b"S" | b"W") { -1.0 } else { 1.0 };
    (degrees <= most).then(|| sign * (degrees * 1e6).round() / 1e6)
}

/// Each value once, on one line.
fn tidied(values: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut tidied = Vec::new();
    for value in values.into_iter().take(LONGEST_LIST) {
        let words = value.split(|sign: char| sign.is_whitespace() || sign.is_control()).filter(|it| !it.is_empty());
        let value = words.collect::<Vec<_>>().join(" ");
        tidied.extend((!value.is_empty() && !tidied.contains(&value)).then_some(value));
    }
    tidied
}

/// Cameras fill the description with their own name, a file's or a placeholder, and programs copy that to XMP.
fn is_camera_s(caption: &str, make: Option<&str>) -> bool {
    let make = make.and_then(|make| make.split(' ').next()).unwrap_or_default().to_uppercase();
    let is_label = caption.split(' ').count() <= 4 && !caption.contains(char::is_lowercase);
    is_label && (!make.is_empty() && caption.contains(&make) || caption.contains("CAMERA") || caption.contains("DCIM"))
        || caption == "default"
}

/// The date in `1928:05:12 10:00:00`, `1928-05` or `19280000`, where zeros stand for what is not known.
fn day(written: &str) -> Option<String> {
    let digits: String = written.split([' ', 'T']).next()?.chars().filter(|sign| !":-".contains(*sign)).collect();
    let is_known = |part: &&str| part.parse::<u16>().is_ok_and(|number| number > 0);
    let parts: Vec<&str> = [0..4, 4..6, 6..8].into_iter().map_while(|at| digits.get(at).filter(is_known)).collect();
    (!parts.is_empty()).then(|| parts.join("-"))
}
