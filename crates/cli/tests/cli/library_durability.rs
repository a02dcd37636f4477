use std::io::Write;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::json;

use crate::library::lines;
use crate::{Folder, TEA};

fn notes(numbers: std::ops::Range<usize>) -> String {
    lines(numbers.map(|n| json!({"id": n, "text": format!("Ada Orwin sold {n} mills to Tom Reed in {}.", 1800 + n)})))
}

fn wait_for_documents(folder: &Folder, count: usize) {
    let start = Instant::now();
    while folder.run("list").stdout.lines().count() < count {
        assert!(start.elapsed() < Duration::from_secs(120), "nothing was saved");
        thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn a_killed_add_keeps_what_it_saved_and_the_next_finishes_the_job() {
    let folder = Folder::with(&[]);
    let mut add = folder.command("add - --from jsonl").spawn().unwrap();
    let mut stdin = add.stdin.take().unwrap();
    stdin.write_all(notes(0..5).as_bytes()).unwrap();
    // The input is still open, so this reads beside the writer.
    wait_for_documents(&folder, 5);
    add.kill().unwrap();
    add.wait().unwrap();
    assert_eq!(folder.rows("timeline Orwin").len(), 5);
    assert_eq!(folder.column("entities --named Reed", "documents"), ["5"]);
    assert_eq!(folder.pipe(&notes(0..8), "add -").stdout, "Added 3 documents, left 5 unchanged\n");
    assert_eq!(folder.column("entities --named Reed", "documents"), ["8"]);
}

#[test]
fn writers_at_once_lose_nothing_and_store_nothing_twice() {
    let folder = Folder::with(&[("a.jsonl", &notes(0..20)), ("b.jsonl", &notes(20..40))]);
    let writers = ["a.jsonl", "b.jsonl", "a.jsonl"].map(|file| folder.command(&format!("add {file}")).spawn().unwrap());
    for writer in writers {
        let output = writer.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert_eq!(
        (folder.rows("read").len(), folder.column("entities --named Orwin", "documents")),
        (40, vec!["40".into()])
    );
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_and_spoils_nothing() {
    let folder = Folder::with(&[("tea.txt", TEA), ("notes.jsonl", &notes(0..150))]);
    folder.output("add tea.txt");
    // With the signal ignored, a write past the limit fails as it does on a full disk.
    let script = format!("trap '' XFSZ; ulimit -f 200; exec '{}' add notes.jsonl", env!("CARGO_BIN_EXE_taleweft"));
    let output = std::process::Command::new("sh").args(["-c", &script]).current_dir(&folder.0).output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("make room"),
        "{output:?}"
    );
    assert_eq!(folder.column("read", "text")[0], TEA);
    folder.output("add notes.jsonl");
    assert_eq!(folder.rows("read").len(), 151);
}

#[test]
fn newer_damaged_and_foreign_files_are_refused_and_left_untouched() {
    let folder = Folder::with(&[("tea.txt", TEA), ("more.txt", "Bo left.")]);
    folder.output("add tea.txt");
    let whole = fs::read(folder.path("library.taleweft")).unwrap();
    let changed = |at: std::ops::Range<usize>, byte: u8| {
        let mut bytes = whole.clone();
        bytes[at].fill(byte);
        bytes
    };
    for (bytes, message) in [
        (changed(63..64, 3), "has format version 3"),
        (changed(68..72, 0), "not a Taleweft library"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (whole[..whole.len() - 3].to_vec(), "damaged"),
        ([&whole[..], b"the start of a page"].concat(), "cut short"),
        (changed(8192..whole.len() / 2, 0xee), "damaged"),
        (TEA.repeat(40).into_bytes(), "not a Taleweft library"),
        (b"x".to_vec(), "not a Taleweft library"),
    ] {
        folder.write("bad.taleweft", &bytes);
        for command in ["add more.txt", "list", "remove tea.txt"] {
            let run = folder.run(&format!("{command} --library bad.taleweft"));
            assert!(run.code == Some(1) && run.stderr.contains(message), "{command}, {message}: {run:?}");
        }
        assert!(fs::read(folder.path("bad.taleweft")).unwrap() == bytes, "{message}");
    }
}

#[test]
fn an_empty_file_is_no_library_until_something_is_added() {
    let folder = Folder::with(&[("tea.txt", TEA), ("library.taleweft", "")]);
    let run = folder.run("list");
    assert!(run.code == Some(1) && run.stderr.contains("there is no library"), "{run:?}");
    assert_eq!(folder.read("library.taleweft"), "");
    folder.output("add tea.txt");
}

#[cfg(unix)]
#[test]
fn a_library_is_read_where_no_file_can_be_made_beside_it() {
    let folder = Folder::with(&[("tea.txt", TEA), ("more.txt", "Bo left.")]);
    folder.output("add tea.txt --library 100%?.taleweft");
    let read = || ["list", "find tea", "export"].map(|it| folder.output(&format!("{it} --library 100%?.taleweft")));
    let expected = read();
    // Permissions do not bind root, so links to nowhere stand in for a read-only folder.
    for name in ["100%?.taleweft-wal", "100%?.taleweft-shm"] {
        std::os::unix::fs::symlink("no/such/folder", folder.path(name)).unwrap();
    }
    assert_eq!(read(), expected);
    let run = folder.run("add more.txt --library 100%?.taleweft");
    assert!(run.code == Some(1) && run.stderr.contains("may not be written"), "{run:?}");
}

/// Stops a command by a signal, and gives a folder with a copy of the library's file alone.
#[cfg(unix)]
fn copy_after(signal: &str, mut child: std::process::Child, folder: &Folder) -> Folder {
    // Waiting would close the input, and so let the command end by itself.
    let _stdin = child.stdin.take();
    std::process::Command::new("kill").args([signal, &child.id().to_string()]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    assert!(!folder.path("library.taleweft-wal").exists());
    let copy = Folder::with(&[]);
    copy.write("library.taleweft", fs::read(folder.path("library.taleweft")).unwrap());
    copy
}

#[cfg(unix)]
#[test]
fn a_stopped_server_leaves_the_file_whole() {
    use std::io::BufRead;

    let folder = Folder::with(&[]);
    let mut server = folder.command("serve SAMPLES --port 0").spawn().unwrap();
    std::io::BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(copy_after("-TERM", server, &folder).rows("list").len(), 4);
}

#[cfg(unix)]
#[test]
fn a_stopped_add_leaves_the_file_whole_and_its_counts_right() {
    let folder = Folder::with(&[]);
    let mut add = folder.command("add - --from jsonl").spawn().unwrap();
    add.stdin.as_mut().unwrap().write_all(notes(0..5).as_bytes()).unwrap();
    wait_for_documents(&folder, 5);
    let copy = copy_after("-TERM", add, &folder);
    // Where nothing can be written, opening the copy cannot have put it right.
    for name in ["library.taleweft-wal", "library.taleweft-shm"] {
        std::os::unix::fs::symlink("no/such/folder", copy.path(name)).unwrap();
    }
    assert_eq!(copy.column("entities --named Reed", "documents"), ["5"]);
}
