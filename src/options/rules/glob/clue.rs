//! The literal text of a pattern, under which the index files it.

use super::{Glob, Segment, Token};
use crate::options::rules::index::Clue;

impl Glob {
    /// One for each alternative. A name that matches fits at least one.
    pub(in crate::options::rules) fn clues(&self) -> impl Iterator<Item = Clue> {
        self.alternatives.iter().map(|each| clue(&each.segments))
    }
}

/// The text before the first wildcard, and the longest run of text after it.
fn clue(segments: &[Segment]) -> Clue {
    let mut runs = vec![String::new()];
    let mut follows_a_part = false;
    for segment in segments {
        // `**` may match nothing, so the `/` beside it need not be there.
        let is_part = !matches!(segment, Segment::AnyDepth);
        let mut run = runs.pop().unwrap_or_default();
        if std::mem::replace(&mut follows_a_part, is_part) && is_part {
            run.push('/');
        }
        match segment {
            Segment::AnyDepth => runs.push(std::mem::take(&mut run)),
            Segment::Literal(text) => run.push_str(text),
            Segment::Pattern(tokens) => {
                for token in tokens {
                    match token {
                        Token::Exactly(character) => run.push(*character),
                        _ => runs.push(std::mem::take(&mut run)),
                    }
                }
            }
        }
        runs.push(run);
    }
    let mut runs = runs.into_iter();
    Clue {
        start: runs.next().unwrap_or_default(),
        later: runs.max_by_key(String::len).unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_that_matches_fits_a_clue() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut text = |pieces: &[&str]| -> String {
            (0..random.usize(1..7))
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect()
        };
        let mut matched = 0;
        for _ in 0..20_000 {
            let pattern = text(&["a", "b", "/", "*", "?", "/**/", "[ab]", "{a,b/}"]);
            let (glob, name) = (Glob::new(&pattern).unwrap(), text(&["a", "b", "a/b"]));
            let fits = |Clue { start, later }| {
                name.strip_prefix(&start)
                    .is_some_and(|rest| rest.contains(&later))
            };
            if glob.matches(&name) {
                matched += 1;
                assert!(glob.clues().any(fits), "{pattern} and {name}");
            }
        }
        assert!(matched > 1000);
    }
}
