//! Seeded runs of all that a user does to files and a library, checked against a plain model of what must be there.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde_json::json;

use crate::Folder;
use crate::library::lines;
use crate::library_identity::sorted;

const STEPS: usize = 36;

/// No step touches it, so there is always a John Smith to split others from.
const ANCHOR: &str = "John Smith wrote a short poem about snails.";

/// A document as the library must have it.
#[derive(Clone, Debug, Default)]
struct Expected {
    /// Whatever the library first called it.
    id: Option<String>,
    versions: Vec<String>,
    current: usize,
    collections: BTreeSet<String>,
    /// Who its John Smith is, if he was split off.
    name: Option<String>,
}

/// A text on the disk, with the number of its document.
type Held = (usize, String);

struct World {
    folder: Folder,
    seed: u64,
    /// The folder of the texts, its files by their names, and the rows of its table, which have no ids.
    root: String,
    files: BTreeMap<String, Held>,
    rows: Vec<Held>,
    documents: BTreeMap<usize, Expected>,
    count: usize,
}

impl World {
    fn below(&mut self, bound: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.seed >> 33) as usize % bound
    }

    fn word(&mut self) -> String {
        (0..10).map(|at| [&b"bdfkmprtvz"[..], b"aiou"][at % 2]).map(|it| it[self.below(it.len())] as char).collect()
    }

    fn new_text(&mut self) -> Held {
        let words: Vec<String> = (0..12).map(|_| self.word()).collect();
        let text = format!("John Smith sold the mill. It held {}.", words.join(" "));
        self.count += 1;
        self.documents.insert(self.count, Expected { versions: vec![text.clone()], ..Expected::default() });
        (self.count, text)
    }

    fn any_document(&mut self) -> Option<usize> {
        let at = self.below(self.documents.len().max(1));
        self.documents.keys().nth(at).copied()
    }

    fn held(&mut self) -> impl Iterator<Item = &mut Held> {
        self.files.values_mut().chain(&mut self.rows)
    }

    /// Writes the texts and adds them, perhaps after a run that is killed.
    fn add(&mut self, collection: Option<&str>) {
        _ = std::fs::remove_dir_all(self.folder.path(&self.root));
        self.files.iter().for_each(|(name, (_, text))| self.folder.write(&format!("{}/{name}.txt", self.root), text));
        let texts = self.rows.iter().map(|(_, text)| text.as_str()).chain([ANCHOR]);
        self.folder.write(&format!("{}/rows.jsonl", self.root), lines(texts.map(|text| json!({"text": text}))));
        let command =
            format!("add {} --any-language {}", self.root, collection.map_or(String::new(), |it| format!("-c {it}")));
        self.perhaps_kill(&command);
        let run = self.folder.run(&command);
        assert_eq!(run.code, Some(0), "{run:?}");
        for number in self.held().map(|(number, _)| *number).collect::<Vec<_>>() {
            self.documents.get_mut(&number).unwrap().collections.extend(collection.map(String::from));
        }
    }

    fn perhaps_kill(&mut self, command: &str) {
        if self.below(2) == 0 {
            let mut child = self.folder.command(command).spawn().unwrap();
            std::thread::sleep(Duration::from_millis(self.below(70) as u64));
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    fn step(&mut self) {
        let Some(number) = self.any_document().filter(|_| self.documents.len() > 2) else { return self.write_new() };
        let (id, word) = (self.documents[&number].id.clone().unwrap(), self.word());
        match self.below(12) {
            0 | 1 => return self.write_new(),
            2 | 3 => {
                let edited = self.held().find(|held| held.0 == number).map(|(_, text)| {
                    *text += &format!(" Then came {word}.");
                    text.clone()
                });
                let document = self.documents.get_mut(&number).unwrap();
                document.current = edited.as_ref().map_or(document.current, |_| document.versions.len());
                document.versions.extend(edited);
            }
            4 => {
                _ = std::fs::remove_dir_all(self.folder.path(&self.root));
                self.root = word;
            }
            5 => {
                let moved = self.files.pop_first().map(|(_, held)| (word, held));
                self.files.extend(moved);
                self.rows.sort_by_key(|(_, text)| text.clone());
                self.rows.reverse();
            }
            6 => self.delete(number),
            7 if self.documents[&number].name.is_none() => {
                let name = format!("Jack T{word}");
                self.folder.with_names(&format!("split|John Smith|--document|{id}|--as|{name}"));
                self.documents.get_mut(&number).unwrap().name = Some(name);
            }
            7 | 8 => {
                let version = self.below(self.documents[&number].versions.len());
                self.folder.output(&format!("restore {id} {}", version + 1));
                self.documents.get_mut(&number).unwrap().current = version;
            }
            9 => self.remove(number, &id),
            10 => {
                self.folder.output("export -o backup.jsonl");
                std::fs::remove_file(self.folder.path("library.taleweft")).unwrap();
                self.perhaps_kill("add backup.jsonl");
                self.folder.output("add backup.jsonl");
            }
            _ => return self.add(Some(&word)),
        }
        self.add(None);
    }

    /// A new row, a new file, or an unrelated text in the place of an old one.
    fn write_new(&mut self) {
        let (held, at) = (self.new_text(), self.below(self.rows.len() + 1));
        match self.below(3) {
            0 => self.rows.insert(at, held),
            1 => _ = self.files.insert("notes".into(), held),
            _ => _ = self.files.insert(format!("file{}", self.count), held),
        }
        self.add(None);
    }

    fn delete(&mut self, number: usize) {
        self.files.retain(|_, held| held.0 != number);
        self.rows.retain(|held| held.0 != number);
    }

    fn remove(&mut self, number: usize, id: &str) {
        self.perhaps_kill(&format!("remove {id}"));
        if self.folder.column("list", "id").iter().any(|listed| listed == id) {
            assert_eq!(self.folder.run(&format!("remove {id}")).stdout, "Removed 1 document\n");
        }
        self.delete(number);
        let Expected { versions, name, .. } = self.documents.remove(&number).unwrap();
        // An index may leave out a word's first letters.
        for last_words in versions.iter().chain(&name).map(|text| text.trim_end_matches('.')) {
            assert!(!self.folder.has_trace_of(&last_words[last_words.len() - 8..]), "{last_words}");
        }
    }

    fn check(&mut self) {
        let (list, texts) = (self.folder.rows("list"), self.folder.column("read", "text"));
        let current = self.documents.values().map(|it| it.versions[it.current].as_str());
        assert_eq!(sorted(texts.iter().map(String::as_str)), sorted(current.chain([ANCHOR])));
        let (versions, people) = (self.folder.rows("versions"), self.folder.rows("entities --type person"));
        for Expected { id, versions: expected, current, collections, name } in self.documents.values_mut() {
            let row = &list[texts.iter().position(|text| *text == expected[*current]).unwrap()];
            assert_eq!(row["id"], **id.get_or_insert_with(|| row["id"].as_str().unwrap().into()));
            assert_eq!((&row["collections"], &row["versions"]), (&json!(collections), &json!(expected.len())));
            let own = versions.iter().filter(|version| version["document"] == row["id"]);
            assert!(expected.len() == 1 || own.map(|version| &version["text"]).eq(expected.iter()));
            if let Some(name) = name {
                let on_him = self.folder.with_names(&format!("list|--mentioning|{name}"));
                assert!(
                    on_him.lines().count() == 1 && on_him.starts_with(&format!("{} ", id.as_ref().unwrap())),
                    "{on_him}"
                );
            }
        }
        let smiths = 1 + self.documents.values().filter(|it| it.name.is_none()).count();
        assert_eq!(people.iter().find(|person| person["name"] == "John Smith").unwrap()["documents"], smiths);
    }
}

#[test]
fn whatever_is_done_the_library_has_what_it_must() {
    let seeds = std::env::var("TALEWEFT_SEEDS").map_or(3, |seeds| seeds.parse().unwrap());
    for seed in 1..=seeds {
        let (files, rows, documents) = Default::default();
        let mut world =
            World { folder: Folder::with(&[]), seed, root: "texts".into(), files, rows, documents, count: 0 };
        for step in 0..STEPS {
            println!("seed {seed}, step {step}");
            world.step();
            world.check();
        }
    }
}
