//! No file of the crate imports itself, by way of any others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

type Module = Vec<String>;

/// Each file's code without comments and unit tests, by its module's path.
fn modules() -> BTreeMap<Module, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files =
        walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()).filter(|it| it.is_file());
    let module = |file: std::path::PathBuf| {
        let stem = file.strip_prefix(&root).unwrap().with_extension("");
        let steps = stem.iter().map(|step| step.to_string_lossy().into_owned()).filter(|it| it != "mod" && it != "lib");
        let text = fs::read_to_string(file).unwrap();
        let lines =
            text.split("mod tests {").next().unwrap().lines().filter(|line| !line.trim_start().starts_with("//"));
        (steps.collect(), lines.collect::<Vec<_>>().join("\n"))
    };
    files.map(module).collect()
}

/// Adds each path of the tree that `code` starts with, and gives the rest of the code.
fn expand<'a>(mut code: &'a str, mut path: Module, paths: &mut Vec<Module>) -> &'a str {
    loop {
        code = code.trim_start();
        if let Some(mut rest) = code.strip_prefix('{') {
            while !rest.trim_start().starts_with('}') {
                rest = expand(rest, path.clone(), paths).trim_start_matches(|sign| sign != ',' && sign != '}');
                rest = rest.strip_prefix(',').unwrap_or(rest);
            }
            return &rest.trim_start()[1..];
        }
        let (name, rest) = code.split_at(code.find(|sign: char| !sign.is_alphanumeric() && sign != '_').unwrap());
        match name {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            _ => path.push(name.into()),
        }
        let Some(rest) = rest.strip_prefix("::") else {
            paths.push(path);
            return rest;
        };
        code = rest;
    }
}

/// The modules that are in a circle, or import one. A module counts as importing those that it declares.
fn entangled(modules: &BTreeMap<Module, String>) -> Vec<String> {
    let mut imports = BTreeMap::<&Module, BTreeSet<Module>>::new();
    for (module, code) in modules {
        let mut paths: Vec<Module> =
            modules.keys().filter(|other| other.split_last().is_some_and(|it| it.1 == &module[..])).cloned().collect();
        for (at, _) in code.match_indices("crate::").chain(code.match_indices("super::")) {
            expand(&code[at..], module.clone(), &mut paths);
        }
        let file = |path: Module| {
            (0..=path.len()).rev().map(|length| path[..length].to_vec()).find(|it| modules.contains_key(it))
        };
        imports.insert(module, paths.into_iter().filter_map(file).filter(|other| other != module).collect());
    }
    while let Some(&free) =
        imports.iter().find(|(_, own)| own.iter().all(|it| !imports.contains_key(it))).map(|it| it.0)
    {
        imports.remove(free);
    }
    imports.keys().map(|module| module.join("::")).collect()
}

#[test]
fn imports_have_no_circle() {
    let mut modules = modules();
    assert_eq!(entangled(&modules), [""; 0]);
    // The check itself must be able to fail.
    *modules.get_mut(&vec!["meter".to_owned()]).unwrap() += "use crate::{limits, formats::{package::Package}};";
    assert!(entangled(&modules).contains(&"meter".to_owned()));
}
