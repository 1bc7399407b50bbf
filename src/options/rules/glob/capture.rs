//! What a pattern's wildcards matched, for the `{1}` and `{2}` of a new name.

use super::{Alternative, Glob, Segment, Token};
use crate::atlas::CollectVec;
use crate::options::rules::wildcard::spans;

impl Glob {
    /// How many wildcards there are to [`capture`](Self::capture). Braces do not count.
    pub(in crate::options::rules) fn wildcards(&self) -> usize {
        let count = |Alternative { segments, written }: &Alternative| {
            let each = segments[written.clone()]
                .iter()
                .map(|segment| match segment {
                    Segment::AnyDepth => 1,
                    Segment::Literal(_) => 0,
                    Segment::Pattern(tokens) => {
                        tokens.iter().filter(|token| token.is_wild()).count()
                    }
                });
            each.sum()
        };
        self.alternatives.iter().map(count).min().unwrap_or(0)
    }

    /// What each wildcard matches, if `name` matches. Earlier wildcards take as little as they can.
    pub(in crate::options::rules) fn capture(&self, name: &str) -> Option<Vec<String>> {
        let path = name.split('/').collect_vec();
        // A match of the name itself comes before a match of a folder above it.
        [1, 0].into_iter().find_map(|unused| {
            self.alternatives
                .iter()
                .find_map(|Alternative { segments, written }| {
                    let segments = &segments[..segments.len() - unused];
                    let mut spans =
                        spans(segments, &path, Segment::is_any_depth, Segment::matches)?;
                    // A final `**` also stands for the last part of the name.
                    if let Some(last) = written
                        .clone()
                        .last()
                        .filter(|&last| segments[last].is_any_depth())
                    {
                        spans[last].end = path.len();
                    }
                    let each = segments
                        .iter()
                        .zip(spans)
                        .take(written.end)
                        .skip(written.start);
                    Some(
                        each.flat_map(|(segment, span)| segment.capture(&path[span]))
                            .collect_vec(),
                    )
                })
        })
    }
}

impl Segment {
    /// What its wildcards match in `parts`, which it matches as a whole.
    fn capture(&self, parts: &[&str]) -> Vec<String> {
        match self {
            Self::AnyDepth => vec![parts.join("/")],
            Self::Literal(_) => Vec::new(),
            Self::Pattern(tokens) => {
                let characters: Vec<char> = parts.concat().chars().collect_vec();
                let spans = spans(tokens, &characters, Token::is_any_run, Token::matches);
                let wild = tokens
                    .iter()
                    .zip(spans.unwrap_or_default())
                    .filter(|(token, _)| token.is_wild());
                wild.map(|(_, span)| String::from_iter(&characters[span]))
                    .collect_vec()
            }
        }
    }
}

impl Token {
    fn is_wild(&self) -> bool {
        !matches!(self, Self::Exactly(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wildcards_capture_what_they_match() {
        for (pattern, name, expected) in [
            ("alien*_*", "a_b/alienBlue_jump_1", &["Blue", "jump_1"][..]),
            ("p?_[a-c]*", "p2_b", &["2", "b", ""]),
            ("{x,y}_*", "y_é", &["é"]),
            ("old/**/*_big", "old/a/b/c_big", &["a/b", "c"]),
            ("old/**", "old/a/b", &["a/b"]),
            ("set_*/", "set_7/a/b", &["7"]),
            ("set_*", "set_7/a", &["7"]),
        ] {
            let glob = Glob::new(pattern).unwrap();
            assert_eq!(glob.capture(name).unwrap(), expected, "{pattern}");
            assert_eq!(glob.wildcards(), expected.len(), "{pattern}");
        }
    }
}
