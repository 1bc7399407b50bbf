//! The `spritemap1.json` of Adobe Animate's texture atlas export. It lists the pieces that the
//! `Animation.json` beside it assembles, which is not read.

use super::values::{page, region};
use crate::format::error::FormatError;
use crate::format::kind::Format;
use crate::format::limits::Tally;
use crate::format::model::{Descriptor, FrameEntry, clockwise_if};
use crate::format::syntax::tree::{Node, Value};

pub(crate) fn read(root: Node<'_>, tally: &mut Tally) -> Result<Descriptor, FormatError> {
    let sprites = root.required("ATLAS")?.required("SPRITES")?;
    if !matches!(sprites.value, Value::Array(_)) {
        return Err(sprites.expected("a list"));
    }
    tally.add_entries(1 + sprites.children().count())?;
    let page = root.optional("meta", |meta| page(meta, "resolution"))?;
    let mut descriptor = Descriptor::with_page(Format::Spritemap, page.unwrap_or_default());
    for item in sprites.children() {
        let sprite = item.required("SPRITE")?;
        // Unlike TexturePacker's, the rectangle is given as it lies on the page.
        descriptor.frames.push(FrameEntry {
            rotation: clockwise_if(sprite.optional("rotated", Node::flag)?.unwrap_or(false)),
            line: sprite.line(),
            ..FrameEntry::new(sprite.required("name")?.text()?, region(sprite)?)
        });
    }
    Ok(descriptor)
}
