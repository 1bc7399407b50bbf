//! Where the names of files end and their extensions begin.

use std::collections::HashSet;

use super::job::{Content, Source};
use super::roles::without_scale;
use crate::atlas::name;
use crate::options::rules::Subject;

/// Tells where the names of files end and their extensions begin.
pub(super) struct Stems {
    eighth_frames: HashSet<String>,
}

impl Stems {
    pub(super) fn new(sources: &[Source]) -> Self {
        let eighth_frames = sources
            .iter()
            .filter_map(|source| stem_before_digit(source, b'8'));
        Self {
            eighth_frames: eighth_frames.map(str::to_owned).collect(),
        }
    }

    pub(super) fn of<'s>(&self, source: &'s Source) -> &'s str {
        if matches!(source.content, Content::Pixels(_) | Content::Frame { .. }) {
            return &source.full_name;
        }
        // `walk.9.png` beside `walk.8.png` is a ninth frame, not a nine-patch.
        let nine_patch =
            stem_before_digit(source, b'9').filter(|stem| !self.eighth_frames.contains(*stem));
        nine_patch.unwrap_or_else(|| name::split_extension(&source.full_name).0)
    }

    /// The names that `source` has besides its own. Rules also match `hero@2x.png` as `hero.png`.
    pub(super) fn aliases(&self, source: &Source, inherited: &[&str]) -> Vec<String> {
        let mut aliases = Vec::new();
        if source.scale.is_some() {
            let stem = self.of(source);
            let unscaled = without_scale(stem);
            aliases.extend([unscaled.clone() + &source.full_name[stem.len()..], unscaled]);
        }
        aliases.extend(inherited.iter().map(|&name| name.to_owned()));
        aliases
    }

    /// Puts a question about `source` to the rules, under all its names and the `inherited` ones.
    pub(super) fn ask_about<T>(
        &self,
        source: &Source,
        inherited: &[&str],
        ask: impl FnOnce(Subject<'_>) -> T,
    ) -> T {
        let aliases = self.aliases(source, inherited);
        let mut names = vec![&source.full_name, self.of(source)];
        names.extend(aliases.iter().map(String::as_str));
        ask(Subject::file(Some(source.input), &names))
    }
}

pub(super) fn is_nine_patch(source: &Source, stem: &str) -> bool {
    stem_before_digit(source, b'9') == Some(stem)
}

/// The `walk` of a file name such as `walk.8.png`, if that has `digit` between its dots.
fn stem_before_digit(source: &Source, digit: u8) -> Option<&str> {
    match source.full_name.as_bytes() {
        [
            start @ ..,
            b'.',
            found,
            b'.',
            b'p' | b'P',
            b'n' | b'N',
            b'g' | b'G',
        ] if *found == digit => source.full_name.get(..start.len()),
        _ => None,
    }
}
