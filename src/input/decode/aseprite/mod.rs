//! Aseprite documents, composed as the editor exports them.
//!
//! The reader is our own because the published ones fall short. `asefile` panics on damaged files,
//! ignores the z-index of cels and builds a second version of `image`, and `aseprite-loader` cannot
//! open tilemaps. Ours also checks every size against the limits before it allocates.

mod animations;
mod blend;
mod cel;
mod chunks;
mod fields;
mod header;
mod layer;
mod palette;
mod render;
mod slice;
mod split;
mod stored;
mod tag;
mod tile;

use self::chunks::Chunks;
use self::header::{ColourMode, Header};
use self::render::Renderer;
use self::split::Split;
use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Cel, Document, ImageFile};
use super::profile::Profile;
use crate::atlas::CollectVec;
use crate::host::{Limits, Warning, WarningKind};
use crate::options::rules::FileRules;
use crate::output::texture::{ArtPalette, StandIn};
use crate::pixels::Image;

pub(super) struct Aseprite<'a> {
    header: Header<'a>,
    chunks: Chunks<'a>,
    split: Split,
    stand_ins: Vec<StandIn>,
}

impl<'a> Aseprite<'a> {
    pub(super) fn open(bytes: &'a [u8], rules: &FileRules) -> Result<Self, Cause> {
        let header = Header::read(bytes)?;
        let chunks = Chunks::read(&header, rules.layers.as_deref())?;
        let split = Split::new(&chunks, header.dimensions.size, rules)?;
        Ok(Self {
            header,
            chunks,
            split,
            stand_ins: Vec::new(),
        })
    }
}

impl ImageFile for Aseprite<'_> {
    fn dimensions(&self) -> Dimensions {
        self.header.dimensions
    }

    fn pixels(&self) -> u64 {
        self.split.pixels(self.header.dimensions.frames)
    }

    fn decode(&self, limits: Limits) -> Result<Document, Cause> {
        self.split.check(self.header.dimensions, limits)?;
        let mut warnings = self.warnings();
        let animations =
            animations::read(&self.chunks, &self.split, limits.max_sprites, &mut warnings)?;
        let mut cels = self.cels(limits, &mut warnings)?;
        self.name_cels(&mut cels, !animations.of_tags.is_empty());
        Ok(Document {
            cels,
            animations: animations.of_tags,
            timelines: animations.timelines,
            font: None,
            warnings,
        })
    }

    /// That of the first frame.
    fn palette(&self) -> Option<ArtPalette> {
        let ColourMode::Indexed { transparent } = self.header.mode else {
            return None;
        };
        let mut colours = [[0; 4]; 256];
        for chunk in &self.chunks.frames.first()?.palettes {
            chunk.apply(&mut colours).ok()?;
        }
        let last = colours.iter().rposition(|&colour| colour != [0; 4])?;
        Some(ArtPalette {
            colours: colours[..=last].to_vec(),
            transparent: Some(transparent),
        })
    }

    fn use_stand_ins(&mut self, stand_ins: &[StandIn]) {
        self.stand_ins = stand_ins.to_vec();
    }

    fn profile(&self) -> Option<Profile> {
        Some(Profile::Icc(self.chunks.icc_profile?.to_vec()))
    }
}

impl Aseprite<'_> {
    /// All the frames of the first part, then those of the next.
    fn cels(&self, limits: Limits, warnings: &mut Vec<Warning>) -> Result<Vec<Cel>, Cause> {
        let Self {
            header,
            chunks,
            split,
            stand_ins,
        } = self;
        let slices_are_boxes = split.slices[0].index.is_none();
        if slices_are_boxes {
            let canvases = chunks.frames.len() * split.layers.len();
            slice::check_box_count(&chunks.slices, canvases, limits.max_sprites)?;
        }

        let mut renderer = Renderer::new(header, chunks, limits)?;
        let mut by_part: Vec<Vec<Cel>> = vec![Vec::new(); split.count()];
        for (number, frame) in chunks.frames.iter().enumerate() {
            renderer.begin_frame(frame, stand_ins)?;
            for (layer, parts) in split
                .layers
                .iter()
                .zip(by_part.chunks_mut(split.slices.len()))
            {
                let canvas = renderer.render(frame.cels_on(layer.index))?;
                if slices_are_boxes {
                    parts[0].push(Cel::from(canvas));
                    continue;
                }
                for (slice, cels) in split.slices.iter().zip(parts) {
                    let cut = slice
                        .index
                        .and_then(|index| chunks.slices[index].cut(&canvas, number));
                    // A frame on which the slice is hidden keeps its index in the animations.
                    cels.push(cut.unwrap_or_else(|| Image::blank(slice.size).into()));
                }
            }
        }

        if slices_are_boxes {
            // Every layer has the same slices, and so the same warnings.
            let mut clashes = Vec::new();
            for cels in &mut by_part {
                clashes = slice::apply(&chunks.slices, cels);
            }
            warnings.extend(clashes);
        }
        Ok(by_part.into_iter().flatten().collect_vec())
    }

    /// Like those of a whole file, the frames of a part are numbered only if they are animated.
    fn name_cels(&self, cels: &mut [Cel], is_animated: bool) {
        for ((layer, slice), cels) in self
            .split
            .parts()
            .zip(cels.chunks_mut(self.chunks.frames.len()))
        {
            let part = split::joined(&[&layer.name, &slice.name]);
            for (number, cel) in cels.iter_mut().enumerate().filter(|_| !part.is_empty()) {
                cel.name = Some(if is_animated {
                    format!("{part}/{number}")
                } else {
                    part.clone()
                });
            }
        }
    }

    fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.split.warnings.clone();
        if let [width @ 1..=255, height @ 1..=255] = self.header.pixel_shape
            && width != height
        {
            warnings.push(WarningKind::NonSquarePixels.says(format!(
                "its pixel aspect ratio is {width}:{height}, but its pixels are packed as squares; \
                 scale the sprite when you draw it"
            )));
        }
        if !self.chunks.layers.iter().any(layer::Layer::shows_pixels) {
            warnings.push(
                WarningKind::BlankDocument.says("it has no visible layer, so every frame is blank"),
            );
        }
        warnings
    }
}
