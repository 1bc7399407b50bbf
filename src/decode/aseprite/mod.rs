//! Aseprite documents, composed as the editor exports them.

mod blend;
mod cel;
mod file;
mod layer;
mod palette;
mod render;
mod slice;
mod tile;

use self::cel::ColourMode;
use self::file::File;
use self::render::Renderer;
use super::error::Cause;
use super::limits::Extent;
use super::reader::Reader;
use super::{Cel, Document, Opened};
use crate::atlas::AnimationData;
use crate::limits::Limits;
use crate::runtime::{Repeat, Size};

/// The header of a document.
pub(super) struct Aseprite<'a> {
    extent: Extent,
    mode: ColourMode,
    has_layer_opacity: bool,
    /// Whether a group is composed on its own first, and has an opacity and a blend mode.
    isolates_groups: bool,
    /// For frames that have no duration of their own.
    default_milliseconds: u16,
    pixel_shape: [u8; 2],
    frames: &'a [u8],
}

impl<'a> Aseprite<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Cause> {
        let mut file = Reader(bytes);
        let mut header = Reader(file.take(128)?);
        header.take(6)?;
        let frames = header.u16()?.into();
        let size = header.size()?;
        let (depth, flags, default_milliseconds) = (header.u16()?, header.u32()?, header.u16()?);
        header.take(8)?;
        let transparent = header.u8()?;
        header.take(5)?;
        Ok(Self {
            extent: Extent { size, frames },
            mode: match depth {
                8 => ColourMode::Indexed { transparent },
                16 => ColourMode::Grey,
                _ => ColourMode::Rgba,
            },
            has_layer_opacity: flags & 1 != 0,
            isolates_groups: flags & 2 != 0,
            default_milliseconds,
            pixel_shape: header.array()?,
            frames: file.0,
        })
    }
}

impl Opened for Aseprite<'_> {
    fn extent(&self) -> Extent {
        self.extent
    }

    fn decode(&self, limits: Limits) -> Result<Document, Cause> {
        let file = File::read(self)?;
        let mut renderer = Renderer::new(self, &file, limits)?;
        let mut cels = Vec::with_capacity(file.frames.len());
        for frame in &file.frames {
            cels.push(Cel::from(renderer.render(frame)?));
        }

        let mut warnings = file.warnings;
        slice::apply(&file.slices, &mut cels, &mut warnings);
        if let [width @ 1..=255, height @ 1..=255] = self.pixel_shape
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
        let durations: Vec<_> = file.frames.iter().map(|frame| frame.duration).collect();
        if file.tags.is_empty() {
            let whole = Document::untagged(cels, durations, Repeat::Forever);
            return Ok(Document { warnings, ..whole });
        }
        let animations = file.tags.into_iter().map(|tag| AnimationData {
            name: tag.name,
            frames: tag.cels.clone().collect(),
            durations: durations[tag.cels].to_vec(),
            direction: tag.direction,
            repeat: tag.repeat,
        });
        Ok(Document {
            cels,
            animations: animations.collect(),
            warnings,
        })
    }
}

/// The field types that only this format has.
impl Reader<'_> {
    fn i16(&mut self) -> Result<i16, Cause> {
        self.array().map(i16::from_le_bytes)
    }

    fn size(&mut self) -> Result<Size, Cause> {
        Ok(Size::new(self.u16()?.into(), self.u16()?.into()))
    }

    fn text(&mut self) -> Result<String, Cause> {
        let length = self.u16()?.into();
        Ok(String::from_utf8_lossy(self.take(length)?).into_owned())
    }
}
