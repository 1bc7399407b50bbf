//! Named rectangles to cut out of an image.

use std::sync::Arc;

use super::from_json::{FromJson, Parsed};
use crate::atlas::name;
use crate::format::syntax::tree::Node;
use crate::runtime::Rect;

/// The value of a rule's `regions`, in the order in which they were written.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Regions(pub Arc<[Region]>);

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Region {
    pub name: String,
    pub rect: Rect,
}

impl Region {
    pub(super) fn new(name: &str, rect: Rect) -> Self {
        let name = name::normalise(name);
        Self { name, rect }
    }
}

impl Regions {
    /// The error is the cause, without the rule.
    pub(super) fn check(&self) -> Result<(), String> {
        if self.0.is_empty() {
            return Err("`regions` is empty".into());
        }
        self.0
            .iter()
            .try_for_each(|Region { name, rect }| match name::fault(name) {
                Some(fault) => Err(format!("{name:?} cannot name a region, since {fault}")),
                None if rect.size().area() == 0 => {
                    Err(format!("the region {name:?} must be at least 1x1"))
                }
                None => Ok(()),
            })
    }
}

impl FromJson for Regions {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let region = |node: Node<'_>| match node.read::<Vec<u32>>()?[..] {
            [x, y, width, height] => Ok(Region::new(node.key, Rect::new(x, y, width, height))),
            _ => Err(node.error("must be [x, y, width, height]")),
        };
        let regions = node.members()?.into_iter().map(region);
        regions.collect::<Parsed<_>>().map(Self)
    }
}
