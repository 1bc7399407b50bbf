//! The textures that frames get under a material. The GPU [copies](super::copying) their pixels,
//! since only it can read every format of page.

use std::collections::HashMap;

use bevy_asset::{AssetId, Assets, Handle, RenderAssetUsages};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_image::Image;
use bevy_math::{IVec2, Rect, UVec2, Vec2};
use spritebake::Frame;
use wgpu_types::{Extent3d, TextureDimension, TextureUsages};

use super::{FrameTexture, is_in_use};
use crate::atlases::Atlases;
use crate::loading::pages::{MapRole, MapTexture, Textures, rgba_format};
use crate::picture::{Picture, Subject, source_size, vec2};

/// A larger picture is unpacked at a lower resolution.
const LONGEST_SIDE: f32 = 8192.0;
/// For so many updates a frame keeps its texture, since its animation is likely to come round again.
const PATIENCE: u32 = 600;
/// Positions are kept in these parts of a texel, so that equal pictures have equal keys.
pub(super) const SUBTEXELS: f32 = 64.0;

#[derive(Resource, Default)]
pub(crate) struct Unpacked {
    kept: HashMap<TextureLayout, Kept>,
    /// What the renderer has yet to take.
    pub(super) jobs: Vec<Job>,
}

struct Kept {
    textures: Textures,
    /// How many updates it stays while nothing shows it.
    patience: u32,
    idle: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct TextureLayout {
    size: UVec2,
    patches: Vec<Patch>,
}

/// One rectangle of a page in a texture. Both lists of corners are in [`SUBTEXELS`], and go
/// clockwise from the upright piece's top-left.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Patch {
    pub page: AssetId<Image>,
    pub from: [IVec2; 4],
    pub to: [IVec2; 4],
}

/// One texture to fill.
pub(super) struct Job {
    pub target: Handle<Image>,
    pub patches: Vec<Patch>,
    /// So that none is freed before it has been read.
    _pages: Vec<Handle<Image>>,
}

#[derive(SystemParam)]
pub(crate) struct Unpacker<'w> {
    unpacked: ResMut<'w, Unpacked>,
    images: ResMut<'w, Assets<Image>>,
}

impl Unpacker<'_> {
    /// The textures of `picture`, and the area that they cover. It is `None` if there is nothing to show.
    pub(crate) fn texture(
        &mut self,
        atlases: &Atlases,
        picture: &Picture<'_>,
        margin: u16,
        color: Color,
    ) -> Option<(FrameTexture, Rect)> {
        let mut pieces = Vec::new();
        for (frame, transform) in picture.pieces() {
            let page = atlases.page_image(frame.atlas_id(), frame.page())?;
            pieces.push((page, page.density(&frame), frame.quad(transform)));
        }
        let mut area = picture.area;
        if let Subject::Text(text) = picture.subject {
            // Glyphs may stick out of their text's box. How they were trimmed must not matter.
            for (glyph, at) in text.layout() {
                let min = picture.area.min + (vec2(at) - vec2(glyph.pivot())) * picture.scale;
                area = area.union(Rect::from_corners(
                    min,
                    min + source_size(&glyph) * picture.scale,
                ));
            }
        }
        let margin = picture.scale * f32::from(margin);
        (area.min, area.max) = (area.min - margin, area.max + margin);
        let pixels = area.size() / picture.scale;
        let size = (pixels * pieces.first()?.1).round();
        if !size.is_finite() || size.min_element() < 1.0 {
            return None;
        }
        let size = size.min(Vec2::splat(LONGEST_SIDE));

        let to_uv = |point: Vec2| (point - area.min) / area.size();
        let fixed = |texels: Vec2| (texels * SUBTEXELS).round().as_ivec2();
        let patches = pieces.iter().map(|(page, _, quad)| Patch {
            page: page.textures.colour.id(),
            from: quad.uvs.map(|uv| fixed(vec2(uv) * page.size)),
            to: quad.positions.map(|at| fixed(to_uv(vec2(at)) * size)),
        });
        let layout = TextureLayout {
            size: size.as_uvec2(),
            patches: patches.collect(),
        };
        if !self.unpacked.kept.contains_key(&layout) {
            let pages = Vec::from_iter(pieces.iter().map(|(page, ..)| &page.textures));
            let is_whole = |frame: Frame<'_>| frame.sub_rect().is_none();
            let recurs = matches!(picture.subject, Subject::Plain(frame) if is_whole(frame));
            let kept = Kept {
                textures: self.unpack(&layout, &pages)?,
                patience: if recurs { PATIENCE } else { 0 },
                idle: 0,
            };
            self.unpacked.kept.insert(layout.clone(), kept);
        }
        let texture = FrameTexture {
            textures: self.unpacked.kept.get(&layout)?.textures.clone(),
            color,
            bounds: Rect::from_corners(to_uv(picture.area.min), to_uv(picture.area.max)),
            size: pixels,
        };
        Some((texture, area))
    }

    pub(crate) fn forget_all(&mut self) {
        self.unpacked.kept.clear();
    }

    /// `pages` has the page of each patch.
    fn unpack(&mut self, layout: &TextureLayout, pages: &[&Textures]) -> Option<Textures> {
        let colours = pages.iter().map(|page| page.colour.clone());
        let colour = self.start_job(layout, colours.collect(), true)?;
        let maps = pages.first()?.maps.iter().filter_map(|map| {
            let suffix = map.suffix.clone();
            let sources = pages.iter().map(|page| page.map(&suffix).cloned());
            let is_srgb = MapRole::of(&suffix).is_srgb();
            let image = self.start_job(layout, sources.collect::<Option<_>>()?, is_srgb)?;
            Some(MapTexture { suffix, image })
        });
        let maps = maps.collect();
        Some(Textures { colour, maps })
    }

    fn start_job(
        &mut self,
        layout: &TextureLayout,
        pages: Vec<Handle<Image>>,
        is_srgb: bool,
    ) -> Option<Handle<Image>> {
        let size = Extent3d {
            width: layout.size.x,
            height: layout.size.y,
            depth_or_array_layers: 1,
        };
        let (format, usage) = (rgba_format(is_srgb), RenderAssetUsages::default());
        let mut image = Image::new_uninit(size, TextureDimension::D2, format, usage);
        image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
        image.sampler = self.images.get(pages.first()?)?.sampler.clone();
        let target = self.images.add(image);
        let patches = (layout.patches.iter().zip(&pages)).map(|(&patch, page)| Patch {
            page: page.id(),
            ..patch
        });
        self.unpacked.jobs.push(Job {
            target: target.clone(),
            patches: patches.collect(),
            _pages: pages,
        });
        Some(target)
    }
}

/// Frees the textures that have not shown for long, and the jobs that no renderer has taken.
pub(super) fn tidy(mut unpacked: ResMut<Unpacked>) {
    unpacked.jobs.clear();
    unpacked.kept.retain(|_, kept| {
        kept.idle = match is_in_use(&kept.textures.colour) {
            true => 0,
            false => kept.idle + 1,
        };
        kept.idle <= kept.patience
    });
}
