//! Composes the visible layers of each frame.

use std::collections::HashMap;
use std::rc::Rc;

use super::blend;
use super::cel::LayerCel;
use super::chunks::{Chunks, Frame};
use super::header::{ColourMode, Header};
use super::layer::{Layer, LayerKind};
use super::palette::Palette;
use super::stored::StoredBytes;
use super::tile::Tilemap;
use crate::atlas::{CollectVec, sort};
use crate::host::Limits;
use crate::input::decode::cause::Cause;
use crate::input::decode::dimensions::Dimensions;
use crate::input::decode::rgba;
use crate::output::texture::StandIn;
use crate::pixels::Image;
use crate::runtime::{Point, Rect, Size};

/// All layers together may hold this many times `max_total_pixels`. They need a limit because a
/// linked cel takes only a few bytes of the file, however many pixels it paints.
const LAYER_ALLOWANCE: u64 = 8;

pub(super) struct Renderer<'f, 'a> {
    file: &'f Chunks<'a>,
    size: Size,
    mode: ColourMode,
    palette: Palette,
    /// Linked cels and tilesets are decompressed once, as long as they fit in the cache.
    decompressed: HashMap<usize, Rc<Vec<u8>>>,
    cache_bytes_left: u64,
}

/// One cel, or the cels of a group that is composed on its own.
struct PaintItem<'c, 'a> {
    layer: &'c Layer,
    z_index: i64,
    cels: &'c [LayerCel<'a>],
}

impl<'f, 'a> Renderer<'f, 'a> {
    pub(super) fn new(
        header: &Header<'_>,
        file: &'f Chunks<'a>,
        limits: Limits,
    ) -> Result<Self, Cause> {
        let renderer = Self {
            file,
            size: header.dimensions.size,
            mode: header.mode,
            palette: [[0; 4]; 256],
            decompressed: HashMap::new(),
            cache_bytes_left: limits.max_total_pixels,
        };
        let (pixels, limit) = (
            renderer.workload()?,
            limits.max_total_pixels.saturating_mul(LAYER_ALLOWANCE),
        );
        if pixels > limit {
            return Err(Cause::TooManyLayers { pixels, limit });
        }
        renderer.check_parts(limits)?;
        Ok(renderer)
    }

    /// A cel or a tileset is decompressed whole, however little of it the canvas shows.
    fn check_parts(&self, limits: Limits) -> Result<(), Cause> {
        for cel in self.file.frames.iter().flat_map(|frame| &frame.cels) {
            if cel.content.size.area() > 0 {
                Dimensions::still(cel.content.size).check(limits)?;
            }
            if cel.content.tiles.is_some() {
                let pixels = self.tileset(cel)?.1.length / self.mode.bytes_per_pixel();
                let limit = limits.max_total_pixels;
                if pixels > limit {
                    return Err(Cause::TooManyLayers { pixels, limit });
                }
            }
        }
        Ok(())
    }

    /// The pixels that all the frames will decompress and paint.
    fn workload(&self) -> Result<u64, Cause> {
        let mut pixels = 0_u64;
        for frame in &self.file.frames {
            let mut open: &[usize] = &[];
            for cel in &frame.cels {
                let groups = &self.file.layers[cel.layer].groups;
                let shared = open.iter().zip(groups).take_while(|(a, b)| a == b).count();
                open = groups;
                let mut own = cel.content.size.area();
                own += (groups.len() - shared) as u64 * self.size.area();
                if cel.content.tiles.is_some() {
                    let (_, tiles) = self.tileset(cel)?;
                    pixels = pixels.saturating_add(tiles.length / self.mode.bytes_per_pixel());
                    own += self.size.area();
                }
                pixels = pixels.saturating_add(own);
            }
        }
        Ok(pixels)
    }

    /// Call this for every frame in order, since a palette lasts until it is changed.
    pub(super) fn begin_frame(
        &mut self,
        frame: &Frame<'a>,
        stand_ins: &[StandIn],
    ) -> Result<(), Cause> {
        (frame.palettes.iter()).try_for_each(|chunk| chunk.apply(&mut self.palette))?;
        StandIn::put_into(stand_ins, &mut self.palette);
        Ok(())
    }

    /// Paints some or all of the cels of the current frame on a blank canvas.
    pub(super) fn render(&mut self, cels: &[LayerCel<'a>]) -> Result<Image, Cause> {
        self.compose(cels, 0)
    }

    /// `cels` are all those inside one group, which is `depth` groups down.
    fn compose(&mut self, cels: &[LayerCel<'a>], depth: usize) -> Result<Image, Cause> {
        let layers = &self.file.layers;
        let group = |cel: &LayerCel<'_>| layers[cel.layer].groups.get(depth).copied();
        let mut items: Vec<PaintItem<'_, 'a>> = cels
            .chunk_by(|a, b| group(a).is_some() && group(a) == group(b))
            .map(|cels| PaintItem {
                layer: &layers[group(&cels[0]).unwrap_or(cels[0].layer)],
                z_index: group(&cels[0]).map_or(cels[0].z_index.into(), |_| 0),
                cels,
            })
            .collect_vec();
        // No z-index moves a cel below the Background, or the Background above a cel.
        sort::by_key(&mut items, |&PaintItem { layer, z_index, .. }| {
            (!layer.is_background, layer.place + z_index, z_index)
        });

        let mut canvas = Image::blank(self.size);
        for PaintItem { layer, cels, .. } in items {
            let (image, position, opacity) = if group(&cels[0]).is_some() {
                (self.compose(cels, depth + 1)?, Point::new(0, 0), 255)
            } else if let Some((image, position)) = self.visible_part(&cels[0], layer)? {
                (image, position, cels[0].opacity)
            } else {
                continue;
            };
            let opacity = blend::scale(opacity.into(), layer.opacity.into());
            blend::paint(&mut canvas, &image, position, layer.mode, opacity);
        }
        Ok(canvas)
    }

    /// The pixels of `cel` that lie on the canvas, and where.
    fn visible_part(
        &mut self,
        cel: &LayerCel<'a>,
        layer: &Layer,
    ) -> Result<Option<(Image, Point)>, Cause> {
        let content = cel.content;
        let tiles = (content.tiles)
            .map(|format| self.tileset(cel).map(|tileset| (format, tileset)))
            .transpose()?;
        let unit = tiles.map_or(Size::new(1, 1), |(_, (tile, _))| tile);
        let (left, top) = (cel.x.max(0), cel.y.max(0));
        let right =
            (cel.x + i64::from(content.size.width * unit.width)).min(self.size.width.into());
        let bottom =
            (cel.y + i64::from(content.size.height * unit.height)).min(self.size.height.into());
        if right <= left || bottom <= top {
            return Ok(None);
        }
        let [x, y, width, height] =
            [left - cel.x, top - cel.y, right - left, bottom - top].map(|length| length as u32);
        let part = Rect::new(x, y, width, height);

        let bytes = self.decompress(content.stored)?;
        let image = if let Some((format, (tile, stored))) = tiles {
            let tiles = self.decompress(stored)?;
            let tilemap = Tilemap {
                format,
                entries: &bytes,
                columns: content.size.width,
                tile,
                tiles: &self.to_rgba(&tiles, layer),
            };
            Some(tilemap.draw(part))
        } else {
            Image::from_rgba(content.size, self.to_rgba(&bytes, layer)).map(|whole| {
                let is_whole = whole.size() == part.size();
                if is_whole { whole } else { whole.crop(part) }
            })
        };
        Ok(image.map(|image| (image, Point::new(left as u32, top as u32))))
    }

    /// The size of a tile and the tiles, for a cel of a tilemap.
    fn tileset(&self, cel: &LayerCel<'_>) -> Result<(Size, StoredBytes<'a>), Cause> {
        let tileset = match self.file.layers[cel.layer].kind {
            LayerKind::Tilemap { tileset } => self.file.tilesets.get(&tileset),
            _ => None,
        };
        let tileset = tileset.ok_or_else(|| Cause::damaged("a tilemap has no tileset"))?;
        let elsewhere = || Cause::Unsupported("a tileset is in another file".into());
        Ok((tileset.tile, tileset.stored.ok_or_else(elsewhere)?))
    }

    fn decompress(&mut self, stored: StoredBytes<'_>) -> Result<Rc<Vec<u8>>, Cause> {
        if let Some(bytes) = self.decompressed.get(&stored.address()) {
            return Ok(Rc::clone(bytes));
        }
        let bytes = Rc::new(stored.decompress()?);
        if let Some(cache_bytes_left) = self.cache_bytes_left.checked_sub(stored.length) {
            self.cache_bytes_left = cache_bytes_left;
            self.decompressed
                .insert(stored.address(), Rc::clone(&bytes));
        }
        Ok(bytes)
    }

    fn to_rgba(&self, pixels: &[u8], layer: &Layer) -> Vec<u8> {
        match self.mode {
            ColourMode::Rgba => pixels.to_vec(),
            ColourMode::Grey => rgba::from_grey_alpha(pixels),
            ColourMode::Indexed { transparent } => {
                let mut palette = self.palette;
                if !layer.is_background {
                    palette[usize::from(transparent)] = [0; 4];
                }
                rgba::from_indices(pixels, &palette)
            }
        }
    }
}
