use crate::Folder;

impl Folder {
    /// The stdout of a run that must succeed, with arguments that bars set apart.
    #[track_caller]
    pub fn with_names(&self, arguments: &str) -> String {
        let output = self.command("").args(arguments.split('|')).output().unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn documents_of(&self, name: &str) -> Vec<String> {
        let list = self.with_names(&format!("list|--mentioning|{name}"));
        list.lines().map(|line| line.split('.').next().unwrap().to_owned()).collect()
    }
}

const ORWINS: &[(&str, &str)] = &[
    ("a.txt", "Clara Orwin became mayor of Leeds in 1970. She opened the Halden Library in 1975."),
    ("b.txt", "Mayor Clara Orwin was born in 1931. She died in 2004."),
    ("c.txt", "Peter Orwin won a race in Nairobi in 1988. He joined Kestrel Motors in 1990."),
    ("d.txt", "In 1992 Orwin left Kestrel Motors and moved to Nairobi."),
    ("e.txt", "Orwin wrote a poem about snails."),
];

#[test]
fn a_timeline_joins_one_person_and_leaves_out_her_namesakes() {
    let folder = Folder::with(ORWINS);
    folder.output("add .");
    let rows = folder.with_names("timeline|clara orwin|--format|csv");
    let starts: Vec<&str> = rows.lines().skip(1).map(|row| &row[..4]).collect();
    assert_eq!(starts, ["1931", "1970", "1975", "2004"], "{rows}");
    assert!(rows.contains("b.txt,1,36,53,She died in 2004."), "{rows}");
    assert_eq!(folder.documents_of("Peter Orwin"), ["c", "d"]);
    assert_eq!(folder.with_names("timeline|Clara Orwin|--since|1975|--until|2000").lines().count(), 2);
    assert!(folder.run("timeline Orwin").stderr.contains("the name also fits"));
}

#[test]
fn the_order_of_adding_does_not_change_the_entities() {
    let folder = Folder::with(ORWINS);
    folder.output("add .");
    ORWINS.iter().rev().for_each(|(name, _)| _ = folder.output(&format!("add {name} --library other.taleweft")));
    for column in ["name", "documents", "mentions"] {
        assert_eq!(folder.column("entities", column), folder.column("entities --library other.taleweft", column));
    }
}

#[test]
fn corrections_outlive_a_new_add() {
    let folder = Folder::with(ORWINS);
    folder.write("f.txt", "Clara Dunne studied law in 1950.");
    folder.output("add .");
    folder.with_names("merge|Clara Orwin|Clara Dunne");
    folder.with_names("split|Clara Orwin|--document|b.txt|--as|Clara Orwin the Elder");
    folder.with_names("rename|Peter Orwin|Pete Orwin");
    folder.write("b.txt", "Clara Orwin was born in 1901.");
    folder.write("g.txt", "Clara Dunne married in 1955.");
    folder.output("add . --again");
    assert_eq!(folder.documents_of("Clara Dunne"), ["a", "f", "g"]);
    assert_eq!(folder.documents_of("Clara Orwin the Elder"), ["b"]);
    assert_eq!(folder.documents_of("Pete Orwin"), ["c", "d"]);

    folder.with_names("split|Clara Orwin|--named|Clara Dunne");
    assert_eq!(
        (folder.documents_of("Clara Dunne"), folder.documents_of("Clara Orwin")),
        (vec!["f".into(), "g".into()], vec!["a".into()])
    );
}

#[test]
fn places_are_located_by_their_context() {
    let folder = Folder::with(&[
        ("a.txt", "Ada moved to Cambridge, Massachusetts, and worked in Boston."),
        ("b.txt", "Bo left London for Cambridge, where he taught in England for years."),
    ]);
    folder.output("add .");
    let mut countries = folder.column("entities --named Cambridge", "country");
    countries.sort();
    assert_eq!(countries, ["GB", "US"]);
    folder.pipe("Cy fled to the Republic in 1950.", "add -");
    assert_eq!(folder.column("entities --named Republic", "latitude"), ["null"]);
}

#[test]
fn a_name_goes_on_after_of() {
    let folder = Folder::with(&[
        ("a.txt", "The University of Leeds opened a library."),
        ("b.txt", "The University of the Algarve closed."),
    ]);
    folder.output("add .");
    let mut names = folder.column("entities --named university", "name");
    names.sort();
    assert_eq!(names, ["University of Leeds", "University of the Algarve"]);
}

#[test]
fn points_of_interest_are_loaded_from_a_table() {
    let table = "name,latitude,longitude\nHalden Tower,53.8,-1.5\nNowhere,99,0\n";
    let folder = Folder::with(&[("a.txt", "Tom Reed visited Halden Tower."), ("points.csv", table)]);
    folder.output("add a.txt");
    let run = folder.run("places points.csv");
    assert!(run.code == Some(1) && run.stderr.contains("points.csv, line 3"), "{run:?}");
    assert_eq!(folder.column("places", "name"), ["Halden Tower"]);
    assert_eq!(folder.column("entities --named Tower", "latitude"), ["53.8"]);
}

const SPELLINGS: &[(&str, &str)] = &[
    ("a.txt", "Muammar Gaddafi ruled Libya."),
    ("b.txt", "Muammar Gaddafi left Libya."),
    ("c.txt", "Moammar Qadhafi returned to Libya."),
    ("d.txt", "Dr. John Weller, a surgeon, operated at Halden Hospital."),
    ("e.txt", "John Weller, a footballer, scored for Arsenal."),
    ("f.txt", "The Queen thanked the PM. The First Lady met Torontonians."),
    ("g.txt", "Elizabeth sold a boat in Leeds."),
    ("h.txt", "Elizabeth climbed a hill near Nairobi."),
];

#[test]
fn spellings_join_namesakes_part_and_offices_are_nobody() {
    let folder = Folder::with(SPELLINGS);
    folder.output("add .");
    let people = |library: &str| {
        let rows = folder.rows(&format!("entities --type person --library {library}"));
        rows.iter().map(|row| format!("{} {}", row["name"].as_str().unwrap(), row["documents"])).collect::<Vec<_>>()
    };
    let mut sorted = people("library.taleweft");
    sorted.sort();
    assert_eq!(sorted, ["Elizabeth 1", "Elizabeth 1", "John Weller 1", "John Weller 1", "Muammar Gaddafi 3"]);
    SPELLINGS.iter().rev().for_each(|(name, _)| _ = folder.output(&format!("add {name} --library other.taleweft")));
    assert_eq!(people("other.taleweft"), people("library.taleweft"));
    assert_eq!(folder.column("reread --only-joining --library other.taleweft", "joined"), ["8"]);
    assert_eq!(people("other.taleweft"), people("library.taleweft"));
}
