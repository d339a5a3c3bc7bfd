//! Inside every crate, imports between top-level modules run one way. Cargo sees to that between crates.

#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

const MOST_LINES_IN_A_SERVER_CRATE: usize = 8000;

/// For each top-level module, the others that it names.
type Imports = BTreeMap<String, BTreeSet<String>>;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn members() -> Vec<&'static str> {
    let list = include_str!("../../Cargo.toml").split_once("\nmembers = [").unwrap().1;
    list.split_once(']').unwrap().0.split('"').skip(1).step_by(2).collect()
}

/// Every file under a crate's `src`, by its path from there.
fn sources(member: &str) -> BTreeMap<PathBuf, String> {
    let root = repository().join(member).join("src");
    let (mut folders, mut files) = (vec![root.clone()], BTreeMap::new());
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                files
                    .insert(path.strip_prefix(&root).unwrap().to_owned(), fs::read_to_string(&path).unwrap());
            }
        }
    }
    files
}

/// The first name of each path that starts at the crate's root, in code `depth` modules below it.
/// Unit tests may use anything, and are left out.
fn names_from_the_root(code: TokenStream, depth: usize, names: &mut BTreeSet<String>) {
    let tokens: Vec<_> = code
        .into_iter()
        .filter(|token| !matches!(token, TokenTree::Punct(mark) if mark.as_char() == ':'))
        .collect();
    let is = |at: usize, word: &str| matches!(tokens.get(at), Some(TokenTree::Ident(name)) if name == word);
    for (at, token) in tokens.iter().enumerate() {
        let ends_at_the_root =
            is(at, "crate") || (at + 1 >= depth && (at + 1 - depth..=at).all(|at| is(at, "super")));
        match (token, tokens.get(at + 1)) {
            (TokenTree::Group(_), _) if at > 1 && is(at - 2, "mod") && is(at - 1, "tests") => {}
            (TokenTree::Group(group), _) => names_from_the_root(group.stream(), depth, names),
            (_, Some(TokenTree::Ident(name))) if ends_at_the_root => _ = names.insert(name.to_string()),
            (_, Some(TokenTree::Group(list))) if ends_at_the_root => {
                let list: Vec<_> = list.stream().into_iter().map(|token| token.to_string()).collect();
                names.extend(list.split(|token| token == ",").filter_map(|path| path.first().cloned()));
            }
            _ => {}
        }
    }
}

/// The module behind each name that the crate's root passes on, as in `pub use commit::Commit`.
fn reexports(root: &str) -> BTreeMap<&str, &str> {
    let statements = root.split(';').filter_map(|statement| statement.rsplit_once("use "));
    let paths = statements.filter_map(|(_, path)| path.trim_start_matches("crate::").split_once("::"));
    let words = |names| str::split(names, |letter: char| !letter.is_alphanumeric() && letter != '_');
    paths.flat_map(|(module, names)| words(names).map(move |name| (name, module))).collect()
}

fn imports(sources: &BTreeMap<PathBuf, String>) -> Imports {
    let root = ["lib.rs", "main.rs"].iter().find_map(|name| sources.get(Path::new(name))).unwrap();
    let (reexports, mut imports) = (reexports(root), Imports::new());
    for (path, code) in sources {
        let path = path.with_extension("");
        let modules: Vec<_> =
            path.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod").collect();
        if !matches!(modules[..], ["lib" | "main"] | [.., "tests"]) {
            let names = imports.entry(modules[0].to_owned()).or_default();
            names_from_the_root(code.parse().unwrap(), modules.len(), names);
        }
    }
    let modules: BTreeSet<_> = imports.keys().cloned().collect();
    for (module, names) in &mut imports {
        let behind =
            |name: &String| modules.get(name).or_else(|| modules.get(*reexports.get(name.as_str())?));
        *names = names.iter().filter_map(behind).filter(|&other| other != module).cloned().collect();
    }
    imports
}

/// What is left once every module that imports nothing, or that nothing imports, is taken away.
fn cycles(mut imports: Imports) -> Imports {
    loop {
        let before = imports.clone();
        imports.retain(|module, names| {
            names.retain(|name| before.contains_key(name));
            !names.is_empty() && before.values().any(|names| names.contains(module))
        });
        if imports == before {
            return imports;
        }
    }
}

#[test]
fn no_crate_has_a_cycle_between_its_top_level_modules() {
    let found = members().into_iter().map(|member| (member, cycles(imports(&sources(member)))));
    assert_eq!(found.filter(|(_, cycles)| !cycles.is_empty()).collect::<Vec<_>>(), []);
}

#[test]
fn a_cycle_is_found_through_a_list_a_macro_a_parent_and_a_reexport() {
    let files = [
        ("lib.rs", "mod a; mod b; mod c; mod d; mod e; pub use a::{First, Second};"),
        ("a.rs", "use crate::{b::Thing, e};"),
        ("b/mod.rs", "fn f() { view! { {crate::c::thing()} } }"),
        ("c/inner.rs", "use super::e; use super::super::d::Thing;"),
        ("d.rs", "use crate::Second;"),
        ("e.rs", "// crate::a\n mod tests { use crate::a; }"),
    ];
    let sources = files.into_iter().map(|(path, code)| (path.into(), code.to_owned())).collect();
    assert_eq!(cycles(imports(&sources)).into_keys().collect::<Vec<_>>(), ["a", "b", "c", "d"]);
}

#[test]
fn no_crate_of_the_server_outgrows_a_reader() {
    for member in members().into_iter().filter(|member| member.starts_with("server")) {
        let lines: usize = sources(member).values().map(|code| code.lines().count()).sum();
        assert!(lines <= MOST_LINES_IN_A_SERVER_CRATE, "{member} has {lines} lines");
    }
}
