//! Which file of the library imports from which, as far as rustfmt's layout lets text tell.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// `["format", "json", "read"]` for `src/format/json/read.rs`.
pub type ModulePath = Vec<String>;

/// The code of each file, without comments and unit tests.
pub struct Tree(BTreeMap<ModulePath, String>);

impl Tree {
    pub fn read(source: &Path) -> Self {
        let mut tree = Self(BTreeMap::new());
        tree.add_folder(source, &[]);
        tree.0
            .retain(|path, _| !["lib", "bin"].contains(&&*path[0]));
        tree
    }

    fn add_folder(&mut self, folder: &Path, module: &[String]) {
        for path in folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let mut module = module.to_vec();
            module.extend((stem != "mod").then(|| stem.to_owned()));
            if path.is_dir() {
                self.add_folder(&path, &module);
            } else if path.extension().is_some_and(|extension| extension == "rs") && stem != "tests"
            {
                let text = std::fs::read_to_string(&path).unwrap();
                let code = text.lines().take_while(|line| *line != "mod tests {");
                let code = code.filter(|line| !line.trim_start().starts_with("//"));
                self.0.insert(module, code.collect::<Vec<_>>().join("\n"));
            }
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &ModulePath> {
        self.0.keys()
    }

    /// The other files that define what `file` uses. Passing an item on with `pub use` is no use.
    pub fn imports_of(&self, file: &ModulePath) -> BTreeSet<ModulePath> {
        let mut paths = self.statements(file, &["use "]);
        // Paths that are written out where they are used.
        let children = self
            .files()
            .filter(|other| other[..other.len() - 1] == **file);
        for start in children
            .map(|child| &*child[file.len()])
            .chain(["crate", "super"])
        {
            let lines = self.0[file].lines().filter(|line| !line.contains("use "));
            let lines = lines.filter(|line| !line.contains("pub(in "));
            // What is in quotes may be generated code.
            let lines = lines.flat_map(|line| line.split('"').step_by(2));
            let words = lines
                .flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)));
            let written = words.filter(|word| word.starts_with(&format!("{start}::")));
            paths.extend(written.filter_map(|word| self.absolute(file, word)));
        }
        let files = paths.iter().filter_map(|path| self.defining_file(path));
        files.filter(|other| other != file).collect()
    }

    /// The absolute paths in the statements of `file` that begin with one of `starts`.
    fn statements(&self, file: &ModulePath, starts: &[&str]) -> Vec<ModulePath> {
        let code = format!("\n{}", self.0[file]);
        let mut paths = Vec::new();
        for start in starts {
            for statement in code.split(&format!("\n{start}")).skip(1) {
                expand("", statement.split(';').next().unwrap(), &mut paths);
            }
        }
        paths
            .iter()
            .filter_map(|path| self.absolute(file, path))
            .collect()
    }

    /// Gives `None` for a path into another crate.
    fn absolute(&self, file: &ModulePath, path: &str) -> Option<ModulePath> {
        let mut absolute = file.clone();
        for (index, part) in path.split("::").enumerate() {
            match part {
                "crate" => absolute.clear(),
                "super" => drop(absolute.pop()),
                "self" => {}
                _ => {
                    absolute.push(part.to_owned());
                    if index == 0 && !self.0.contains_key(&absolute) {
                        return None;
                    }
                }
            }
        }
        Some(absolute)
    }

    fn defining_file(&self, path: &[String]) -> Option<ModulePath> {
        let length = (1..=path.len())
            .rev()
            .find(|&length| self.0.contains_key(&path[..length]))?;
        let file = path[..length].to_vec();
        let exports = self.statements(&file, &["pub use ", "pub(crate) use ", "pub(super) use "]);
        match exports.iter().find(|export| {
            export.last() == path.get(length) && *export != &path[..=length.min(path.len() - 1)]
        }) {
            Some(export) => self.defining_file(export),
            None => Some(file),
        }
    }
}

/// Turns `a::{b, c::{d as e}}` into `a::b` and `a::c::d`.
fn expand(prefix: &str, tree: &str, paths: &mut Vec<String>) {
    let Some((start, list)) = tree.trim().split_once('{') else {
        paths.extend(
            tree.split_whitespace()
                .next()
                .map(|path| format!("{prefix}{path}")),
        );
        return;
    };
    let mut depth = 0;
    let is_separator = |character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == ',' && depth == 0
    };
    for item in list.strip_suffix('}').unwrap().split(is_separator) {
        expand(&format!("{prefix}{start}"), item, paths);
    }
}
