use std::fs;

use taleweft_sources::{Cause, InputOptions, Inputs};

#[test]
fn a_folder_is_read_in_order_without_hidden_and_unknown_files() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["b.TXT", "a/c", ".git/d.txt", ".e.txt", "f.mp3"] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, name).unwrap();
    }
    let mut records = Inputs::new([folder.path()], InputOptions::default()).records();
    for expected in ["a/c", "b.TXT"] {
        assert_eq!(records.next().unwrap().unwrap().load().unwrap().document.text.as_str(), expected);
    }
    let note = records.next().unwrap().err().unwrap();
    assert!(matches!(note.cause, Cause::Skipped { count: 1, .. }) && !note.is_failure());
    assert!(records.next().is_none());
}

#[test]
fn of_xml_only_feeds_and_stories_are_taken() {
    let files: [(&str, &[u8]); 2] =
        [("a.xml", b"<rss><item><title>Tea</title></item></rss>"), ("b.xml", b"<settings/>")];
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let archive = Inputs::from_bytes("a.zip", crate::archives::zipped(&files), InputOptions::default());
    for mut records in [Inputs::new([folder.path()], InputOptions::default()).records(), archive.records()] {
        assert_eq!(records.next().unwrap().unwrap().load().unwrap().document.text.as_str(), "Tea");
        assert!(matches!(records.next().unwrap().err().unwrap().cause, Cause::Skipped { count: 1, .. }));
    }
}

#[test]
fn an_earlier_output_is_spared_and_an_input_is_never_the_output() {
    let folder = tempfile::tempdir().unwrap();
    let (story, table) = (folder.path().join("story.txt"), folder.path().join("chains.csv"));
    fs::write(&story, "Ada left.").unwrap();
    fs::write(&table, "document,steps\nstory.txt,leave:subj\n").unwrap();
    let mut inputs = Inputs::new([folder.path()], InputOptions::default());
    inputs.spare(Some(&table), false).unwrap();
    assert_eq!(inputs.records().count(), 1);
    fs::write(&table, "key,body\n1,Ada left.\n").unwrap();
    assert!(Inputs::new([folder.path()], InputOptions::default()).spare(Some(&table), false).is_err());
    for input in [folder.path(), &story] {
        let error = Inputs::new([input], InputOptions::default()).spare(Some(&story), false).unwrap_err();
        assert!(matches!(error.cause, Cause::IsOutput));
    }
}
