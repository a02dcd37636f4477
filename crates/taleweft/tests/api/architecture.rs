use std::fs;
use std::path::Path;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The crates of ARCHITECTURE.md's table, from the top.
fn listed() -> Vec<String> {
    let page = fs::read_to_string(Path::new(ROOT).join("ARCHITECTURE.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Crate |")).skip(2);
    rows.map_while(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0.into())).collect()
}

/// The folders of our own crates that a manifest depends on in any way.
fn imported(manifest: &str) -> Vec<&str> {
    let words = manifest.lines().filter_map(|line| line.split([' ', '.', '=']).next());
    words.filter_map(|word| word.strip_prefix("taleweft-").or((word == "taleweft").then_some(word))).collect()
}

#[test]
fn each_crate_is_in_the_table_and_imports_only_those_above_it() {
    let (crates, listed) = (Path::new(ROOT).join("crates"), listed());
    let mut folders: Vec<_> =
        fs::read_dir(&crates).unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir()).collect();
    let mut expected: Vec<_> = listed.iter().map(|name| crates.join(name)).collect();
    folders.sort();
    expected.sort();
    assert_eq!(folders, expected);
    for (at, name) in listed.iter().enumerate() {
        let manifest = fs::read_to_string(crates.join(name).join("Cargo.toml")).unwrap();
        let imported = imported(&manifest);
        assert!(
            name != "cli" || imported.starts_with(&["taleweft", "server"]),
            "the manifests are misread: {imported:?}"
        );
        for other in imported {
            assert!(listed[..at].iter().any(|above| above == other), "{name} imports {other}, which is not above it");
        }
    }
}
