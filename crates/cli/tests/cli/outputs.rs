use serde_json::json;

use crate::{Folder, TEA};

#[test]
fn fields_reach_every_row_and_none_is_lost() {
    let lines = [json!({"id": "a", "text": TEA, "name": "mine"}), json!({"id": "b", "text": TEA, "outlet": "=1+1"})];
    let folder = Folder::with(&[("in.jsonl", &format!("{}\n{}\n", lines[0], lines[1]))]);
    let rows = folder.rows("chains in.jsonl --select longest");
    assert_eq!([&rows[0]["name"], &rows[0]["input_name"], &rows[1]["outlet"]], ["Ada", "mine", "=1+1"]);
    let expected = "document,entity,name,type,length,steps,events,starts,event_dates,chapters,input_name,outlet\n\
                    a,0,Ada,person,2,\"make:subj; drink:subj\",\"0; 1\",\"4; 18\",\"; \",,mine,\n\
                    b,0,Ada,person,2,\"make:subj; drink:subj\",\"0; 1\",\"4; 18\",\"; \",,,'=1+1\n";
    assert_eq!(folder.output("chains in.jsonl --select longest --format csv"), expected);
}

#[test]
fn every_command_writes_every_table() {
    let folder = Folder::with(&[("tea.txt", TEA)]);
    for (command, rows) in [("read", 8), ("events", 2), ("events --triples", 2), ("chains", 2)] {
        assert_eq!(folder.output(&format!("{command} tea.txt --format tsv")).lines().count(), 1 + rows);
        folder.output(&format!("{command} tea.txt -o out.parquet"));
        assert!(std::fs::read(folder.path("out.parquet")).unwrap().ends_with(b"PAR1"));
    }
}

#[test]
fn a_good_file_outlives_a_run_in_which_all_fails() {
    let folder = Folder::with(&[("out.csv", "yesterday")]);
    assert_eq!(folder.run("chains gone.txt -o out.csv").code, Some(1));
    assert_eq!((folder.names(), folder.read("out.csv")), (vec!["out.csv".into()], "yesterday".into()));
}

#[test]
fn a_folder_s_own_output_is_not_read() {
    let folder = Folder::with(&[("tea.txt", TEA)]);
    for _ in 0..2 {
        folder.output("read . -o out.jsonl");
        assert_eq!(folder.read("out.jsonl").lines().count(), 1);
    }
}

#[test]
fn control_characters_never_reach_people_raw() {
    let line = json!({"id": "a\u{1b}[2J", "title": "b\u{9b}c", "text": "Ada \u{1b}]0;x\u{7} made tea."});
    let run = Folder::with(&[("in.jsonl", &line.to_string())]).run("events in.jsonl \u{1b}gone");
    assert!(run.stdout.starts_with(r"a\u001b[2J · b\u009bc") && run.stderr.contains(r"\u001bgone"), "{run:?}");
    assert!(!(run.stdout + &run.stderr).contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn colours_follow_the_environment() {
    let folder = Folder::with(&[("tea.txt", TEA)]);
    let has_colours = |names: &[&str]| {
        let output = folder.command("chains tea.txt").envs(names.iter().map(|name| (name, "1"))).output().unwrap();
        output.stdout.contains(&0x1b)
    };
    assert_eq!([&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(has_colours), [false, true, false]);
}

#[test]
fn a_closed_pipe_ends_quietly_while_stdin_is_still_open() {
    use std::io::Write;

    let folder = Folder::with(&[]);
    let mut child = folder.command("read - --from jsonl").spawn().unwrap();
    drop(child.stdout.take());
    let mut stdin = child.stdin.take().unwrap();
    writeln!(stdin, "{}", json!({"text": TEA})).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use crate::{Folder, TEA};

    #[test]
    fn a_file_keeps_its_permissions_and_its_links() {
        let folder = Folder::with(&[("tea.txt", TEA), ("old.csv", "")]);
        let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
        fs::set_permissions(folder.path("old.csv"), Permissions::from_mode(0o640)).unwrap();
        symlink("old.csv", folder.path("link.csv")).unwrap();
        folder.output("chains tea.txt -o link.csv");
        folder.output("chains tea.txt -o new.csv");
        assert_eq!((mode("old.csv"), mode("new.csv")), (0o640, mode("tea.txt")));
        assert_eq!(folder.read("old.csv"), folder.output("chains tea.txt -o /dev/stdout --format csv"));
    }

    #[test]
    fn an_interrupt_leaves_the_old_file_and_no_draft() {
        let folder = Folder::with(&[("out.jsonl", "yesterday")]);
        let mut child = folder.command("read - --from jsonl -o out.jsonl").spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        writeln!(stdin, "{{\"text\": \"{TEA}\"}}\nbroken").unwrap();
        // The error on the second line shows that the first has been written.
        BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
        assert_eq!(folder.names().len(), 2);
        Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status().unwrap();
        assert!(!child.wait().unwrap().success());
        assert_eq!((folder.names(), folder.read("out.jsonl")), (vec!["out.jsonl".into()], "yesterday".into()));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_full_disk_is_an_error() {
        let run = Folder::with(&[("tea.txt", TEA)]).run("read tea.txt -o /dev/full");
        assert!(run.code == Some(1) && run.stderr.starts_with("error: cannot write /dev/full: No space"), "{run:?}");
    }
}

#[test]
fn a_row_quotes_only_its_part_of_an_endless_sentence() {
    let clause = |at: usize| {
        let (head, relation) = if at == 0 { (0, "root") } else { (3 * at - 1, "ccomp") };
        let (subject, verb, object) = (3 * at + 1, 3 * at + 2, 3 * at + 3);
        format!(
            "{subject}\tAda\tAda\tPROPN\tNNP\t_\t{verb}\tnsubj\t_\tEntity=(1-person)\n\
             {verb}\ttold\ttell\tVERB\tVBD\t_\t{head}\t{relation}\t_\t_\n\
             {object}\tBo\tBo\tPROPN\tNNP\t_\t{verb}\tobj\t_\tEntity=(2-person)\n"
        )
    };
    let trees: String = (0..300).map(clause).collect();
    let folder = Folder::with(&[("in.conllu", &format!("# global.Entity = eid-etype\n{trees}"))]);
    folder.output("read in.conllu --any-language -o in.jsonl");
    let rows = folder.rows("events in.jsonl");
    let shape = |at: usize| {
        let sentence = rows[at]["sentence"].as_str().unwrap();
        (sentence.starts_with("… "), sentence.split(' ').count(), sentence.ends_with(" …"))
    };
    assert_eq!([0, 150, 299].map(shape), [(false, 201, true), (true, 202, true), (true, 201, false)]);
    for command in ["events", "events --triples", "network"] {
        let rows = folder.rows(&format!("{command} in.jsonl"));
        assert!(!rows.is_empty() && rows.iter().all(|row| row.to_string().len() < 3500), "{command}");
    }
}
