//! Aseprite documents, composed as the editor exports them.
//!
//! The reader is our own because the published ones fall short. `asefile` panics on damaged files,
//! ignores the z-index of cels and builds a second version of `image`, and `aseprite-loader` cannot
//! open tilemaps. Ours also checks every size against the limits before it allocates.

mod blend;
mod cel;
mod chunks;
mod fields;
mod header;
mod layer;
mod palette;
mod render;
mod slice;
mod stored;
mod tag;
mod tile;

use self::chunks::Chunks;
use self::header::Header;
use self::render::Renderer;
use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Cel, Document, ImageFile};
use crate::limits::Limits;
use crate::runtime::Repeat;

pub(super) struct Aseprite<'a>(Header<'a>);

impl<'a> Aseprite<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Cause> {
        Header::read(bytes).map(Self)
    }
}

impl ImageFile for Aseprite<'_> {
    fn dimensions(&self) -> Dimensions {
        self.0.dimensions
    }

    fn decode(&self, limits: Limits) -> Result<Document, Cause> {
        let file = Chunks::read(&self.0)?;
        let mut warnings = Vec::new();
        let durations: Vec<_> = file.frames.iter().map(|frame| frame.duration).collect();
        let animations =
            tag::animations(&file.tags, &durations, limits.max_sprites, &mut warnings)?;
        slice::check_box_count(&file.slices, file.frames.len(), limits.max_sprites)?;

        let mut renderer = Renderer::new(&self.0, &file, limits)?;
        let mut cels = Vec::with_capacity(file.frames.len());
        for frame in &file.frames {
            cels.push(Cel::from(renderer.render(frame)?));
        }

        slice::apply(&file.slices, &mut cels, &mut warnings);
        if let [width @ 1..=255, height @ 1..=255] = self.0.pixel_shape
            && width != height
        {
            warnings.push(format!(
                "its pixel aspect ratio is {width}:{height}, but its pixels are packed as squares; \
                 scale the sprite when you draw it"
            ));
        }
        if !file.layers.iter().any(layer::Layer::shows_pixels) {
            warnings.push("it has no visible layer, so every frame is blank".into());
        }
        if animations.is_empty() {
            let whole = Document::untagged(cels, durations, Repeat::Forever);
            return Ok(Document { warnings, ..whole });
        }
        Ok(Document {
            cels,
            animations,
            warnings,
        })
    }
}
