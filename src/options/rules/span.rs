//! Runs of numbers, which `spritebake.json` writes as `3` or `"0..3"`.

use super::from_json::{FromJson, Parsed};
use crate::format::syntax::tree::{Node, Value};

/// The numbers from `first` to `last`, with both. They may count down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub first: usize,
    pub last: usize,
}

impl Span {
    pub(super) fn of(number: usize) -> Self {
        Self {
            first: number,
            last: number,
        }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        Some(Self {
            first: first.trim().parse().ok()?,
            last: last.trim_start_matches('=').trim().parse().ok()?,
        })
    }

    pub(crate) fn highest(self) -> usize {
        self.first.max(self.last)
    }

    pub(crate) fn numbers(self) -> impl Iterator<Item = usize> {
        let Self { first, last } = self;
        (0..=first.abs_diff(last)).map(move |by| if first < last { first + by } else { first - by })
    }
}

impl FromJson for Span {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let span = match node.value {
            Value::String(_) => Self::parse(&node.text()?),
            _ => node.read().ok().map(Self::of),
        };
        span.ok_or_else(|| node.expected(r#"a number from 0, or a range such as "0..3""#))
    }
}
