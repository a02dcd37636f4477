use memchr::memmem;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use safetensors::tensor::TensorView;

use super::*;

const XMP: &str = r#"<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="r"><rdf:Description rdf:about=""
    xmlns:dc="d" photoshop:City="Kelder" photoshop:DateCreated="1928-05">
    <dc:description><rdf:Alt><rdf:li xml:lang="x-default">Ada &amp; Tomas
    at the quay</rdf:li><rdf:li xml:lang="de">Am Kai</rdf:li></rdf:Alt></dc:description>
    <ext:PersonInImage><rdf:Bag><rdf:li>Ada Orwin</rdf:li></rdf:Bag></ext:PersonInImage>
    <rs:Regions rdf:parseType="Resource"><rs:RegionList><rdf:Bag><rdf:li><rdf:Description rs:Name="Tomas Lind"/></rdf:li>
    </rdf:Bag></rs:RegionList></rs:Regions></rdf:Description></rdf:RDF></x:xmpmeta>"#;

/// Red on the left and blue on the right.
fn flag(width: usize, height: usize) -> Pixels {
    let colour = |at: usize| if at % width < width / 2 { [255, 0, 0] } else { [0, 0, 255] };
    Pixels { width, height, colours: (0..width * height).flat_map(colour).collect() }
}

fn jpeg(segments: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let plain = flag(32, 16).to_jpeg();
    let segment = |(marker, bytes): &(u8, Vec<u8>)| {
        [&[0xff, *marker], &(bytes.len() as u16 + 2).to_be_bytes(), &bytes[..]].concat()
    };
    [&plain[..2], &Vec::from_iter(segments.iter().flat_map(segment)), &plain[2..]].concat()
}

fn exif(caption: &str) -> (u8, Vec<u8>) {
    use exif::{Field, In, Tag, Value};
    let text = |text: &str| Value::Ascii(vec![text.into()]);
    let degrees = |whole: u32| Value::Rational(vec![(whole, 1).into(), (30, 1).into(), (0, 1).into()]);
    let fields = [
        (Tag::ImageDescription, text(caption)),
        (Tag::Make, text("SONY")),
        (Tag::Orientation, Value::Short(vec![6])),
        (Tag::DateTimeOriginal, text("2004:03:02 10:00:00")),
        (Tag::GPSLatitude, degrees(52)),
        (Tag::GPSLatitudeRef, text("N")),
        (Tag::GPSLongitude, degrees(1)),
        (Tag::GPSLongitudeRef, text("W")),
    ];
    let fields = fields.map(|(tag, value)| Field { tag, ifd_num: In::PRIMARY, value });
    let (mut writer, mut bytes) = (exif::experimental::Writer::new(), std::io::Cursor::new(Vec::new()));
    fields.iter().for_each(|field| writer.push_field(field));
    writer.write(&mut bytes, false).unwrap();
    (0xe1, [&b"Exif\0\0"[..], bytes.get_ref()].concat())
}

fn iptc() -> (u8, Vec<u8>) {
    let datasets = [(120, "The quay"), (25, "boats"), (25, "storm"), (55, "19310000"), (101, "Norway")];
    let block =
        datasets.map(|(number, text)| [&[0x1c, 2, number, 0, text.len() as u8], text.as_bytes()].concat()).concat();
    (0xed, [&b"Photoshop 3.0\08BIM\x04\x04\0\0"[..], &(block.len() as u32).to_be_bytes(), &block].concat())
}

fn described() -> Vec<u8> {
    let xmp = (0xe1, format!("http://ns.adobe.com/xap/1.0/\0{XMP}").into());
    jpeg(&[exif("A boat"), xmp, iptc(), (0xfe, b"C:\\Users\\ada".into())])
}

fn metadata(file: &[u8]) -> Metadata {
    Metadata::of(file, |bytes| String::from_utf8_lossy(bytes).into())
}

#[test]
fn xmp_goes_before_iptc_and_that_before_exif() {
    let told =
        |file: Vec<u8>| Some(metadata(&file)).map(|it| [it.caption, it.date].map(Option::unwrap_or_default)).unwrap();
    assert_eq!(told(described()), ["Ada & Tomas at the quay", "1928-05"]);
    assert_eq!(told(jpeg(&[exif("A boat"), iptc()])), ["The quay", "1931"]);
    assert_eq!(told(jpeg(&[exif("A boat")])), ["A boat", "2004-03-02"]);
    assert_eq!(told(jpeg(&[exif("SONY DSC")])), ["", "2004-03-02"]);
    let Metadata { people, keywords, place, point, .. } = metadata(&described());
    assert_eq!([people, keywords, place], [["Ada Orwin", "Tomas Lind"], ["boats", "storm"], ["Kelder", "Norway"]]);
    assert_eq!(point, Some((52.5, -1.5)));
}

#[test]
fn pixels_are_upright_and_no_larger_than_a_screen() {
    let turned = Pixels::of(&described()).unwrap();
    assert!((turned.width, turned.height) == (16, 32) && turned.colours[0] > 200 && turned.colours[45] > 200);
    let large = Pixels::of(&flag(4000, 10).to_jpeg()).unwrap();
    assert_eq!((large.width, large.height), (1600, 4));
    let mut huge = flag(2, 2).to_jpeg();
    let frame = memmem::find(&huge, b"\xff\xc0").unwrap();
    huge[frame + 5..][..4].fill(0xf0);
    assert!(matches!(Pixels::of(&huge), Err(PictureError::TooLarge(..))));
}

#[test]
fn stripping_keeps_the_pixels_and_nothing_else() {
    let file = [described(), b"a film follows".into()].concat();
    let stripped = without_metadata(&file);
    assert_eq!(Pixels::of(&stripped).unwrap(), Pixels::of(&file).unwrap());
    assert_eq!(metadata(&stripped), Metadata::default());
    assert!(["ada", "film", "SONY"].iter().all(|word| memmem::find(&stripped, word.as_bytes()).is_none()));

    let cases: [[&[u8]; 3]; 3] = [
        [b"\x89PNG\r\n\x1a\n\0\0\0\x01IDATxCRC.", b"\0\0\0\x03tEXtAdaCRC.", b"\0\0\0\0IENDCRC."],
        [b"RIFF\x0e\0\0\0WEBP", b"XMP \x03\0\0\0Ada\0", b"VP8L\x02\0\0\0xx"],
        [b"GIF89a\x01\0\x01\0\0\0\0", b"\x21\xfe\x03Ada\0", b"\x2c\0\0\0\0\x01\0\x01\0\0\x02\x01x\0\x3b"],
    ];
    for [before, secret, after] in cases {
        assert_eq!(without_metadata(&[before, secret, after].concat()), [before, after].concat());
    }
    let avif = without_metadata(format!("\0\0\0\x0cftypavif{XMP}").as_bytes());
    assert!(avif.len() == 12 + XMP.len() && memmem::find(&avif, b"Ada").is_none());
}

#[test]
fn a_kind_is_named_when_its_classes_together_are_likely() {
    // Two breeds of dog and a church.
    let mut probabilities = [0.0; classes::COUNT];
    (probabilities[207], probabilities[250], probabilities[497]) = (0.3, 0.3, 0.4);
    let likely = classes::likely(&probabilities);
    assert!(likely[0] == "dog" && likely.contains(&"animal") && !likely.contains(&"church"), "{likely:?}");
}

/// A network of two planes whose weights follow their places, with both kinds of block.
fn tiny_model(extra: Option<&str>) -> Vec<u8> {
    let mut shapes = vec![("fc.weight".to_owned(), vec![1000, 2]), ("fc.bias".into(), vec![1000])];
    let steps = [
        ("", "1", 7),
        ("layer1.0.", "1", 3),
        ("layer1.0.", "2", 3),
        ("layer2.0.", "1", 1),
        ("layer2.0.", "2", 3),
        ("layer2.0.", "3", 1),
    ];
    let steps = steps.map(|(block, number, size)| (format!("{block}conv{number}"), format!("{block}bn{number}"), size));
    for (name, norm, size) in
        steps.into_iter().chain([("layer2.0.downsample.0".into(), "layer2.0.downsample.1".into(), 1)])
    {
        shapes.push((format!("{name}.weight"), vec![2, if size == 7 { 3 } else { 2 }, size, size]));
        shapes
            .extend(["weight", "bias", "running_mean", "running_var"].map(|part| (format!("{norm}.{part}"), vec![2])));
    }
    shapes.extend(extra.map(|name| (name.into(), vec![1])));
    let weight = |name: &str, at: usize| match name.ends_with("var") {
        true => 1.0,
        false => ((at * 7 + name.len()) % 11) as f32 / 20.0 - 0.15,
    };
    let bytes = |(name, shape): &(String, Vec<usize>)| {
        Vec::from_iter((0..shape.iter().product()).flat_map(|at| weight(name, at).to_le_bytes()))
    };
    let bytes = Vec::from_iter(shapes.iter().map(bytes));
    let view = |shape: &[usize], bytes| TensorView::new(safetensors::Dtype::F32, shape.into(), bytes).unwrap();
    safetensors::serialize(shapes.iter().zip(&bytes).map(|((name, shape), bytes)| (name, view(shape, bytes))), None)
        .unwrap()
}

#[test]
fn the_network_computes_what_pytorch_does() {
    let found = ImageModel::new(&tiny_model(None)).unwrap().probabilities(&flag(258, 256));
    // The logarithms of the first classes' odds against the first, from torch.nn.functional on the same weights.
    for (own, expected) in found[1..].iter().zip([-0.2942, 0.0912, -0.0735]) {
        assert!(((own / found[0]).ln() - expected).abs() < 1e-3, "{}", (own / found[0]).ln());
    }
    let error = ImageModel::new(&tiny_model(Some("layer1.0.se.fc1.weight"))).err().unwrap();
    assert!(error.to_string().ends_with("it also has layer1.0.se.fc1.weight"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 200, ..ProptestConfig::default() })]

    #[test]
    fn damage_never_panics(changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..4), end: prop::sample::Index, start in 0..4_usize) {
        let mut file = described();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut file) = byte);
        file[..4].copy_from_slice([b"\xff\xd8\xff\xe1", b"\x89PNG", b"RIFF", b"GIF8"][start]);
        for file in [&file[..], &file[..end.index(file.len())]] {
            _ = (metadata(file), Pixels::of(file));
            prop_assert!(without_metadata(file).len() <= file.len() + 36);
        }
    }

    #[test]
    fn resizing_keeps_the_mean_and_turning_can_be_undone(sides in [1..40_usize, 1..40, 1..40, 1..40], turn in 1..9_u8) {
        let picture = flag(sides[0], sides[1]);
        let mean = |it: &Pixels| it.colours.iter().step_by(3).map(|&red| f32::from(red)).sum::<f32>() / (it.width * it.height) as f32;
        prop_assert!((mean(&picture.resized(sides[2], sides[3])) - mean(&picture)).abs() < 1.0);
        let back = match turn { 6 => 8, 8 => 6, own => own };
        prop_assert_eq!(picture.clone().turned(turn).turned(back), picture);
    }
}
