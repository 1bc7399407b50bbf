//! The values of the keys that say how one type of file is read.

use super::from_json::{FromJson, Parsed};
use crate::format::syntax::tree::Node;

/// What the slices of an Aseprite file become.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slices {
    /// Each is a named box on the frames, which show the whole canvas.
    #[default]
    Boxes,
    /// Each is a sprite, with its own pivot and nine-slice. The rest of the canvas is left out.
    Sprites,
}

impl FromJson for Slices {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        node.choice(&[("boxes", Self::Boxes), ("sprites", Self::Sprites)])
    }
}
