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
mod split;
mod stored;
mod tag;
mod tile;

use self::chunks::Chunks;
use self::header::Header;
use self::render::Renderer;
use self::split::{Part, Split};
use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Cel, Document, ImageFile};
use crate::atlas::AnimationData;
use crate::limits::Limits;
use crate::pixels::Image;
use crate::rules::FileRules;

pub(super) struct Aseprite<'a> {
    header: Header<'a>,
    chunks: Chunks<'a>,
    split: Split,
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
        let animations = self.animations(limits, &mut warnings)?;
        let mut cels = self.cels(limits, &mut warnings)?;
        self.name_cels(&mut cels, !animations.is_empty());
        Ok(Document {
            cels,
            animations,
            warnings,
        })
    }
}

impl Aseprite<'_> {
    /// Each layer with each slice, in the order that their frames have in the document.
    fn parts(&self) -> impl Iterator<Item = (&Part, &Part)> {
        let Split { layers, slices, .. } = &self.split;
        layers
            .iter()
            .flat_map(move |layer| slices.iter().map(move |slice| (layer, slice)))
    }

    /// The animations of the tags, once for each part. Without tags, all frames make one.
    fn animations(
        &self,
        limits: Limits,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<AnimationData>, Cause> {
        let durations: Vec<_> = self
            .chunks
            .frames
            .iter()
            .map(|frame| frame.duration)
            .collect();
        let (frame_count, limit) = (durations.len(), limits.max_sprites);
        let mut of_one_part = tag::animations(&self.chunks.tags, &durations, limit, warnings)?;
        if of_one_part.is_empty() && frame_count > 1 {
            let all = AnimationData::new(String::new(), (0..frame_count).collect());
            of_one_part.push(AnimationData { durations, ..all });
        }
        let listed: usize = of_one_part
            .iter()
            .map(|animation| animation.frames.len())
            .sum();
        if listed.saturating_mul(self.split.count()) > limit {
            return Err(Cause::TagsTooLong { limit });
        }

        let mut animations = Vec::new();
        for (number, (layer, slice)) in self.parts().enumerate() {
            for animation in &of_one_part {
                let first = number * frame_count;
                animations.push(AnimationData {
                    name: joined(&[&layer.name, &slice.name, &animation.name]),
                    frames: animation.frames.iter().map(|frame| first + frame).collect(),
                    ..animation.clone()
                });
            }
        }
        Ok(animations)
    }

    /// All the frames of the first part, then those of the next.
    fn cels(&self, limits: Limits, warnings: &mut Vec<String>) -> Result<Vec<Cel>, Cause> {
        let Self {
            header,
            chunks,
            split,
        } = self;
        let slices_are_boxes = split.slices[0].index.is_none();
        if slices_are_boxes {
            let canvases = chunks.frames.len() * split.layers.len();
            slice::check_box_count(&chunks.slices, canvases, limits.max_sprites)?;
        }

        let mut renderer = Renderer::new(header, chunks, limits)?;
        let mut by_part: Vec<Vec<Cel>> = vec![Vec::new(); split.count()];
        for (number, frame) in chunks.frames.iter().enumerate() {
            renderer.begin_frame(frame)?;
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
                    // A frame on which the slice is hidden keeps its place in the animations.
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
        Ok(by_part.into_iter().flatten().collect())
    }

    /// Like those of a whole file, the frames of a part are numbered only if they are animated.
    fn name_cels(&self, cels: &mut [Cel], is_animated: bool) {
        for ((layer, slice), cels) in self.parts().zip(cels.chunks_mut(self.chunks.frames.len())) {
            let part = joined(&[&layer.name, &slice.name]);
            for (number, cel) in cels.iter_mut().enumerate().filter(|_| !part.is_empty()) {
                cel.name = Some(if is_animated {
                    format!("{part}/{number}")
                } else {
                    part.clone()
                });
            }
        }
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = self.split.warnings.clone();
        if let [width @ 1..=255, height @ 1..=255] = self.header.pixel_shape
            && width != height
        {
            warnings.push(format!(
                "its pixel aspect ratio is {width}:{height}, but its pixels are packed as squares; \
                 scale the sprite when you draw it"
            ));
        }
        if !self.chunks.layers.iter().any(layer::Layer::shows_pixels) {
            warnings.push("it has no visible layer, so every frame is blank".into());
        }
        warnings
    }
}

/// Those of `names` that are not empty, with `/` between them.
fn joined(names: &[&str]) -> String {
    let names: Vec<&str> = names
        .iter()
        .copied()
        .filter(|name| !name.is_empty())
        .collect();
    names.join("/")
}
