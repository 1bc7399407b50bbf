//! Pages and their maps as Bevy's images.

use std::sync::Arc;

use bevy_asset::{Assets, Handle, RenderAssetUsages};
use bevy_image::{Image, ImageSampler};
use bevy_math::{Rect, Vec2};
use spritebake::{Frame, OwnedAtlas};
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

use crate::picture::vec2;

/// Decoded pages, and the atlas that they belong to if that is new too.
pub(super) struct NewArt {
    pub atlas: Option<OwnedAtlas>,
    pub pages: Vec<Image>,
    pub maps: Vec<NewMap>,
}

pub(super) struct NewMap {
    pub suffix: String,
    pub pages: Vec<Image>,
}

#[derive(Debug)]
pub(crate) struct PageImage {
    pub textures: Textures,
    /// In texels, which need not be the atlas's pixels.
    pub size: Vec2,
}

/// An image of colours, and the maps that share its layout.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Textures {
    pub colour: Handle<Image>,
    pub maps: Arc<[MapTexture]>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct MapTexture {
    pub suffix: String,
    pub image: Handle<Image>,
}

/// What a map holds, which its suffix tells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MapRole {
    Normal,
    Emissive,
    Other,
}

impl MapRole {
    pub(crate) fn of(suffix: &str) -> Self {
        match &*suffix.trim_start_matches(['_', '-', '.']).to_lowercase() {
            "n" | "normal" | "normals" => Self::Normal,
            "e" | "emissive" | "emission" | "glow" => Self::Emissive,
            _ => Self::Other,
        }
    }

    /// Light is a colour. Any other map is data, which a shader must get as it is stored.
    pub(crate) fn is_srgb(self) -> bool {
        self == Self::Emissive
    }
}

impl Textures {
    pub(crate) fn map(&self, suffix: &str) -> Option<&Handle<Image>> {
        Some(&self.maps.iter().find(|map| map.suffix == suffix)?.image)
    }

    pub(crate) fn map_for(&self, role: MapRole) -> Option<&Handle<Image>> {
        let mut maps = self.maps.iter();
        Some(&maps.find(|map| MapRole::of(&map.suffix) == role)?.image)
    }
}

impl NewArt {
    pub(super) fn into_pages(
        self,
        sampler: &ImageSampler,
        images: &mut Assets<Image>,
    ) -> Vec<PageImage> {
        let mut add = |mut image: Image| {
            image.sampler = sampler.clone();
            images.add(image)
        };
        let maps = self.maps.into_iter();
        let mut maps = Vec::from_iter(maps.map(|map| (map.suffix, map.pages.into_iter())));
        let with_maps = |page: Image| {
            let (size, colour) = (page.size_f32(), add(page));
            let maps = maps.iter_mut().filter_map(|(suffix, pages)| {
                let (suffix, image) = (suffix.clone(), add(pages.next()?));
                Some(MapTexture { suffix, image })
            });
            let maps = maps.collect();
            let textures = Textures { colour, maps };
            PageImage { textures, size }
        };
        self.pages.into_iter().map(with_maps).collect()
    }
}

impl PageImage {
    /// Texels to each pixel of `frame`, which lies on this page.
    pub(crate) fn density(&self, frame: &Frame<'_>) -> Vec2 {
        self.size / vec2(frame.page_size().to_vec2())
    }

    /// The texels of `frame`.
    pub(crate) fn rect(&self, frame: &Frame<'_>) -> Rect {
        let (rect, density) = (frame.rect().to_f32(), self.density(frame));
        let min = Vec2::new(rect.x, rect.y);
        Rect {
            min: min * density,
            max: (min + Vec2::new(rect.width, rect.height)) * density,
        }
    }
}

pub(crate) fn rgba_format(is_srgb: bool) -> TextureFormat {
    match is_srgb {
        true => TextureFormat::Rgba8UnormSrgb,
        false => TextureFormat::Rgba8Unorm,
    }
}

pub(super) fn image_of(page: spritebake::Image, is_srgb: bool) -> Image {
    let size = Extent3d {
        width: page.size().width,
        height: page.size().height,
        depth_or_array_layers: 1,
    };
    Image::new(
        size,
        TextureDimension::D2,
        page.into_rgba(),
        rgba_format(is_srgb),
        RenderAssetUsages::default(),
    )
}
