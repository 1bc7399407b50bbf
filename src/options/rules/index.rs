//! Finds the few patterns that may match a name, so that matching does not cost rules times sprites.
//!
//! A pattern is filed under two pieces of literal text: what a matching name must start with, and
//! what it must hold somewhere after that. `ui/icons/*_big` has `ui/icons/` and `_big`.

/// The literal text in a pattern. Either part may be empty.
pub(super) struct Clue {
    pub start: String,
    pub later: String,
}

/// The numbers of patterns, by their clues.
#[derive(Default)]
pub(super) struct PatternIndex(Trie<Trie<Vec<usize>>>);

impl PatternIndex {
    pub(super) fn insert(&mut self, clue: &Clue, pattern: usize) {
        self.0.entry(&clue.start).entry(&clue.later).push(pattern);
    }

    /// Adds to `found` every pattern whose clue fits `name`, perhaps more than once.
    pub(super) fn candidates(&self, name: &str, found: &mut Vec<usize>) {
        self.0.for_each_prefix(name.as_bytes(), |by_later, rest| {
            found.extend_from_slice(by_later.value_of_empty_key().map_or(&[], Vec::as_slice));
            for start in (0..rest.len()).take_while(|_| by_later.has_longer_keys()) {
                by_later.for_each_prefix(&rest[start..], |patterns, after| {
                    if after.len() < rest.len() - start {
                        found.extend_from_slice(patterns);
                    }
                });
            }
        });
    }
}

/// A map from text to `T`, with a node for each byte. The root is the first node, if there is any.
struct Trie<T>(Vec<Node<T>>);

struct Node<T> {
    value: Option<T>,
    children: Vec<Edge>,
}

struct Edge {
    byte: u8,
    node: usize,
}

impl<T> Default for Trie<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Default> Trie<T> {
    fn entry(&mut self, key: &str) -> &mut T {
        let empty = || Node {
            value: None,
            children: Vec::new(),
        };
        if self.0.is_empty() {
            self.0.push(empty());
        }
        let mut at = 0;
        for &byte in key.as_bytes() {
            at = self.0[at].child(byte).unwrap_or_else(|| {
                let node = self.0.len();
                self.0[at].children.push(Edge { byte, node });
                self.0.push(empty());
                node
            });
        }
        self.0[at].value.get_or_insert_default()
    }

    fn value_of_empty_key(&self) -> Option<&T> {
        self.0.first()?.value.as_ref()
    }

    fn has_longer_keys(&self) -> bool {
        self.0.len() > 1
    }

    /// Calls `visit` for each key that `text` starts with, with its value and the rest of `text`.
    fn for_each_prefix<'t>(&self, mut text: &'t [u8], mut visit: impl FnMut(&T, &'t [u8])) {
        let nodes @ [root, ..] = self.0.as_slice() else {
            return;
        };
        let mut node = root;
        loop {
            if let Some(value) = &node.value {
                visit(value, text);
            }
            let [byte, rest @ ..] = text else { return };
            let Some(child) = node.child(*byte) else {
                return;
            };
            (node, text) = (&nodes[child], rest);
        }
    }
}

impl<T> Node<T> {
    /// A slice pattern, since this runs for each byte of each name and calls are costly unoptimised.
    fn child(&self, byte: u8) -> Option<usize> {
        let mut edges = self.children.as_slice();
        while let [edge, others @ ..] = edges {
            if edge.byte == byte {
                return Some(edge.node);
            }
            edges = others;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_patterns_whose_text_occurs_are_candidates() {
        let clues = [
            ("", ""),
            ("ui/", "_big"),
            ("ui/a", ""),
            ("", "idle"),
            ("hero/", "ui"),
        ];
        let mut index = PatternIndex::default();
        for (pattern, (start, later)) in clues.into_iter().enumerate() {
            let (start, later) = (start.into(), later.into());
            index.insert(&Clue { start, later }, pattern);
        }
        for (name, expected) in [
            ("ui/a_big", &[0, 1, 2][..]),
            ("ui/b", &[0]),
            ("_big/ui/idle", &[0, 3]),
            ("hero/suit", &[0, 4]),
        ] {
            let mut found = Vec::new();
            index.candidates(name, &mut found);
            found.sort_unstable();
            assert_eq!(found, expected, "{name}");
        }
    }
}
