//! Photos as documents, and an image model from a hub of the test's own on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread;

use serde_json::{Map, json};
use taleweft_pictures::Pixels;

use crate::Folder;

/// A JPEG of one colour, with a caption in XMP.
fn photo(colour: [u8; 3], caption: &str) -> Vec<u8> {
    let plain = Pixels { width: 128, height: 96, colours: colour.repeat(128 * 96) }.to_jpeg();
    let xmp = format!(
        "http://ns.adobe.com/xap/1.0/\0<rdf:RDF><rdf:Description photoshop:DateCreated='1928' photoshop:City='Rheinsberg'>\
         <dc:description>{caption}</dc:description></rdf:Description></rdf:RDF>"
    );
    [&plain[..2], &[0xff, 0xe1], &(xmp.len() as u16 + 2).to_be_bytes(), xmp.as_bytes(), &plain[2..]].concat()
}

/// A network without blocks, which sees a church in whatever is red and a canoe in all else.
fn model() -> Vec<u8> {
    let one_hot = |at: usize, value: f32| Vec::from_iter((0..1000).map(|own| if own == at { value } else { 0.0 }));
    let tensors = [
        ("conv1.weight", vec![1, 3, 1, 1], vec![1.0, 0.0, 0.0]),
        ("bn1.weight", vec![1], vec![1.0]),
        ("bn1.bias", vec![1], vec![0.0]),
        ("bn1.running_mean", vec![1], vec![0.0]),
        ("bn1.running_var", vec![1], vec![1.0]),
        ("fc.weight", vec![1000, 1], one_hot(497, 20.0)),
        ("fc.bias", vec![1000], one_hot(472, 15.0)),
    ];
    let (mut header, mut data) = (Map::new(), Vec::new());
    for (name, shape, values) in tensors {
        let offsets = [data.len(), data.len() + 4 * values.len()];
        header.insert(name.into(), json!({"dtype": "F32", "shape": shape, "data_offsets": offsets}));
        data.extend(values.into_iter().flat_map(f32::to_le_bytes));
    }
    let header = json!(header).to_string();
    [&(header.len() as u64).to_le_bytes()[..], header.as_bytes(), &data].concat()
}

/// The address of a hub that gives the model once.
fn hub() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        assert!(head[0].starts_with("GET /timm/tiny/resolve/main/model.safetensors "));
        stream.write_all(&[b"HTTP/1.1 200 OK\r\n\r\n", &model()[..]].concat()).unwrap();
    });
    address
}

fn album() -> Folder {
    let folder = Folder::with(&[("album/notes.txt", "Kurt Tucholsky wrote of a church.")]);
    folder.write("album/1.jpg", photo([0, 0, 250], "Kurt Tucholsky on an outing"));
    folder.write("album/2.jpg", photo([250, 0, 0], "Kurt Tucholsky on an outing"));
    folder.write("album/3.jpg", photo([240, 0, 0], "Quillon Vrazgath at home"));
    folder
}

#[test]
fn a_photo_is_found_by_its_caption_and_by_what_it_shows() {
    let (folder, hub) = (album(), hub());
    // The second run takes the model from the cache.
    for summary in ["Added 4 documents\n", "Added 0 documents, left 4 unchanged\n"] {
        let mut command = folder.command("add album --image-model timm/tiny");
        let run = command.env("HF_ENDPOINT", &hub).env("XDG_CACHE_HOME", folder.path("cache")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&run.stdout), summary, "{run:?}");
    }
    let best = |topic: &str| {
        let row = folder.with_names(&format!("find|{topic}|--pictures|--top|1|--format|jsonl"));
        serde_json::from_str::<serde_json::Value>(&row).unwrap()["document"].clone()
    };
    assert_eq!(best("photos showing Kurt Tucholsky next to a church"), "album/2.jpg");
    assert_eq!(best("Tucholsky in a boat"), "album/1.jpg");
    assert_eq!(folder.column("list --pictures --until 1930", "place"), ["Rheinsberg"; 3]);
    assert_eq!(folder.run("add album --image-model album/notes.txt").code, Some(1));
}

#[test]
fn photos_are_exported_and_removed_with_their_pictures() {
    let folder = album();
    folder.output("add album");
    folder.output("export -o all.jsonl");
    folder.output("add all.jsonl --library copy.taleweft");
    assert_eq!(folder.rows("list --pictures --library copy.taleweft"), folder.rows("list --pictures"));

    let picture = folder.column("list --pictures", "picture_id").remove(2);
    assert!(folder.has_trace_of(&picture));
    folder.output("remove album/3.jpg");
    assert!(!folder.has_trace_of(&picture) && !folder.has_trace_of("razgath"));
    assert_eq!(folder.rows("list --pictures").len(), 2);
}

#[test]
fn a_story_that_shows_a_photo_is_named_before_that_is_removed() {
    let folder = album();
    folder.output("add album");
    let picture = folder.column("list --pictures", "picture_id").remove(2);
    let story = json!({"version": 1, "title": "Home", "steps": [{"id": "1", "picture": {"id": picture}}]});
    folder.write("home.json", story.to_string());
    assert_eq!(folder.run("story --import home.json --save home").code, Some(0));
    assert_eq!(folder.output("remove album/1.jpg"), "Removed 1 document\n");
    let run = folder.run("remove album/3.jpg --dry-run");
    assert!(run.stderr.contains("the story \"home\" still quotes"), "{run:?}");
}
