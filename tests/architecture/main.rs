//! The source keeps the shape that `docs/architecture.md` describes.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use imports::{ModulePath, Tree};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The modules in the manual's list, from the top down. An indented one lies in the folder above it.
fn listed_modules() -> Vec<ModulePath> {
    let manual = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let (_, section) = manual.split_once("## Modules").unwrap();
    let mut modules = Vec::<ModulePath>::new();
    for line in section.split("```").nth(1).unwrap().lines().skip(1) {
        let name = line
            .split_whitespace()
            .next()
            .unwrap()
            .trim_end_matches('/');
        let folder = modules.last().filter(|_| line.starts_with(' '));
        let folder = folder.map(|last| last[0].clone());
        modules.push(folder.into_iter().chain([name.to_owned()]).collect());
    }
    modules
}

#[test]
fn a_module_imports_only_from_those_below_it_in_the_manual() {
    let (tree, order) = (Tree::read(&repository().join("src")), listed_modules());
    for module in &order {
        assert!(
            tree.files().any(|file| file == module),
            "there is no {module:?}"
        );
    }
    // A file that has no line of its own has the rank of its folder, which is above all its parts.
    let rank = |file: &ModulePath| {
        let rank = order.iter().rposition(|module| file.starts_with(module));
        rank.unwrap_or_else(|| panic!("{file:?} is not listed"))
    };
    for file in tree.files() {
        for imported in tree.imports_of(file) {
            assert!(
                rank(&imported) >= rank(file),
                "{file:?} imports {imported:?}"
            );
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let tree = Tree::read(&repository().join("src"));
    // The runtime's types have methods that give each other, as a frame gives its quad.
    let files = tree.files().filter(|file| file[0] != "runtime");
    let mut left: BTreeMap<_, _> = files.map(|file| (file, tree.imports_of(file))).collect();
    assert!(left.values().flatten().count() > 500);
    // A file that imports none of those left, or that none of them imports, is on no circle.
    loop {
        let imported: BTreeSet<_> = left.values().flatten().cloned().collect();
        let before: BTreeSet<_> = left.keys().copied().collect();
        left.retain(|file, imports| {
            imports.retain(|import| before.contains(import));
            imported.contains(*file) && !imports.is_empty()
        });
        if left.len() == before.len() {
            break;
        }
    }
    let mut circle = Vec::from_iter(left.keys().next().copied());
    while let Some(next) = circle.last().and_then(|last| left[last].first()) {
        assert!(!circle.contains(&next), "{circle:?} leads to {next:?}");
        circle.push(next);
    }
}
