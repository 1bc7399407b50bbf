//! Matches a sequence against a pattern in which some elements stand for any run of others.
//! It serves both for the characters of a name and for its folders.

use crate::atlas::CollectVec;
use std::ops::Range;

/// Only the latest wildcard is ever retried, so no pattern takes exponential time. `begin` is told
/// each time that an element of the pattern is tried at an index into the text.
pub(super) fn wildcard_match<P, T>(
    pattern: &[P],
    text: &[T],
    is_wildcard: impl Fn(&P) -> bool,
    matches: impl Fn(&P, &T) -> bool,
    mut begin: impl FnMut(usize, usize),
) -> bool {
    let (mut in_pattern, mut in_text) = (0, 0);
    let mut retry = None;
    while in_text < text.len() {
        begin(in_pattern, in_text);
        if in_pattern < pattern.len() && is_wildcard(&pattern[in_pattern]) {
            in_pattern += 1;
            retry = Some((in_pattern, in_text + 1));
        } else if in_pattern < pattern.len() && matches(&pattern[in_pattern], &text[in_text]) {
            in_pattern += 1;
            in_text += 1;
        } else if let Some(next) = retry {
            (in_pattern, in_text) = next;
            retry = Some((in_pattern, in_text + 1));
        } else {
            return false;
        }
    }
    (in_pattern..=pattern.len()).for_each(|element| begin(element, text.len()));
    pattern[in_pattern..].iter().all(is_wildcard)
}

/// The part of `text` that each element of `pattern` matches, if the whole matches.
pub(super) fn spans<P, T>(
    pattern: &[P],
    text: &[T],
    is_wildcard: impl Fn(&P) -> bool,
    matches: impl Fn(&P, &T) -> bool,
) -> Option<Vec<Range<usize>>> {
    let mut starts = vec![0; pattern.len() + 1];
    let begin = |element: usize, index| starts[element] = index;
    wildcard_match(pattern, text, is_wildcard, matches, begin)
        .then(|| starts.windows(2).map(|pair| pair[0]..pair[1]).collect_vec())
}
