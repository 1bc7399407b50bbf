//! The order of names.

use ::core::cmp::Ordering;

/// Compares names as people do: folder by folder, numbers by value, and ASCII letters
/// whatever their case. `run_2` comes before `run_10`.
///
/// Only equal names compare equal, and the names below one folder stay together.
#[must_use]
pub fn natural_order(a: &str, b: &str) -> Ordering {
    // Slice patterns, because this sorts thousands of names in unoptimised build scripts.
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    let mut tie = Ordering::Equal;
    loop {
        match (a, b) {
            ([b'0'..=b'9', ..], [b'0'..=b'9', ..]) => {
                let (left, right) = (Number::at_start_of(a), Number::at_start_of(b));
                let by_value = left
                    .digits
                    .len()
                    .cmp(&right.digits.len())
                    .then(left.digits.cmp(right.digits));
                if by_value.is_ne() {
                    return by_value;
                }
                tie = tie.then(left.zeros.cmp(&right.zeros));
                (a, b) = (left.rest, right.rest);
            }
            ([x, a_rest @ ..], [y, b_rest @ ..]) if *x == *y && *x != b'/' => {
                (a, b) = (a_rest, b_rest);
            }
            ([b'/', a_rest @ ..], [b'/', b_rest @ ..]) if tie.is_eq() => (a, b) = (a_rest, b_rest),
            ([] | [b'/', ..], [] | [b'/', ..]) => return tie.then(a.len().cmp(&b.len())),
            ([] | [b'/', ..], _) => return Ordering::Less,
            (_, [] | [b'/', ..]) => return Ordering::Greater,
            ([x, a_rest @ ..], [y, b_rest @ ..]) => {
                let by_letter = x.to_ascii_lowercase().cmp(&y.to_ascii_lowercase());
                if by_letter.is_ne() {
                    return by_letter;
                }
                tie = tie.then(x.cmp(y));
                (a, b) = (a_rest, b_rest);
            }
        }
    }
}

/// A run of digits of any length, split from what follows it.
struct Number<'a> {
    zeros: usize,
    digits: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Number<'a> {
    fn at_start_of(mut text: &'a [u8]) -> Self {
        let mut zeros = 0;
        while let [b'0', rest @ ..] = text {
            zeros += 1;
            text = rest;
        }
        let mut rest = text;
        while let [b'0'..=b'9', later @ ..] = rest {
            rest = later;
        }
        let digits = text.get(..text.len() - rest.len()).unwrap_or_default();
        Self {
            zeros,
            digits,
            rest,
        }
    }
}
