//! The other packers, and the sweep over page sizes that none of them does for itself.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use binpack2d::Dimension;
use binpack2d::maxrects::{Heuristic, MaxRectsBin};
use rectangle_pack::{GroupedRectsToPlace, RectToInsert, TargetBin};
use spritebake::Size;
use texture_packer::texture::Texture;
use texture_packer::texture::memory_rgba8_texture::RGBA8;
use texture_packer::{TexturePacker, TexturePackerConfig};

const WIDTHS: u32 = 32;

pub struct Peer {
    pub name: &'static str,
    /// Packs the sizes into a page, turning them if it may and can, and returns the part used.
    pack: fn(sizes: &[Size], page: Size, rotate: bool) -> Option<Size>,
    /// It spreads over whatever page it is given, so its height has to be searched for.
    spreads: bool,
}

pub const PEERS: [Peer; 4] = [
    Peer {
        name: "binpack2d",
        pack: binpack2d,
        spreads: false,
    },
    Peer {
        name: "crunch",
        pack: crunch,
        spreads: true,
    },
    Peer {
        name: "texture_packer",
        pack: texture_packer,
        spreads: false,
    },
    Peer {
        name: "rectangle-pack",
        pack: rectangle_pack,
        spreads: true,
    },
];

impl Peer {
    /// The smallest page over widths from 1:2 to 2:1, tallest sizes first. Sizes include the gap.
    pub fn sweep(&self, sizes: &[Size], limit: u32, rotate: bool) -> Option<Size> {
        let mut sizes = sizes.to_vec();
        sizes.sort_by_key(|size| Reverse((size.height, size.width)));
        let area: u64 = sizes.iter().map(|size| size.area()).sum();
        let widest = sizes.iter().map(|size| size.width).max()?;
        let narrowest = ((area / 2).isqrt().max(area / u64::from(limit)) as u32)
            .max(widest)
            .min(limit);
        let span = ((area * 2).isqrt() as u32).clamp(narrowest, limit) - narrowest;

        let mut best: Option<Size> = None;
        for step in 0..WIDTHS {
            let width = narrowest + span * step / (WIDTHS - 1);
            let mut too_low = (area / u64::from(width)).saturating_sub(1) as u32;
            let mut height = limit;
            if let Some(best) = best.filter(|_| self.spreads) {
                height = height.min((best.area() / u64::from(width)) as u32);
            }
            let mut enough = None;
            while height > too_low {
                match (self.pack)(&sizes, Size::new(width, height), rotate) {
                    Some(used) => {
                        best = best
                            .into_iter()
                            .chain([used])
                            .min_by_key(|page| page.area());
                        enough = Some(used.height);
                    }
                    None => too_low = height,
                }
                height = enough
                    .filter(|_| self.spreads)
                    .map_or(0, |enough| too_low.midpoint(enough));
            }
        }
        best
    }
}

/// The size that reaches all these bottom-right corners.
fn extent(corners: impl IntoIterator<Item = (u32, u32)>) -> Size {
    corners.into_iter().fold(Size::default(), |size, (x, y)| {
        Size::new(size.width.max(x), size.height.max(y))
    })
}

fn binpack2d(sizes: &[Size], page: Size, _rotate: bool) -> Option<Size> {
    let mut bin = MaxRectsBin::new(page.width as i32, page.height as i32);
    let place = |size: &Size| {
        let rect = bin.insert(
            &Dimension::new(size.width as i32, size.height as i32),
            Heuristic::BottomLeftRule,
        )?;
        Some((rect.x() as u32 + size.width, rect.y() as u32 + size.height))
    };
    sizes
        .iter()
        .map(place)
        .collect::<Option<Vec<_>>>()
        .map(extent)
}

fn crunch(sizes: &[Size], page: Size, rotate: bool) -> Option<Size> {
    let rotation = if rotate {
        crunch::Rotation::Allowed
    } else {
        crunch::Rotation::None
    };
    let items = sizes
        .iter()
        .map(|size| crunch::Item::new((), size.width as usize, size.height as usize, rotation));
    let page = crunch::Rect::of_size(page.width as usize, page.height as usize);
    let placed = crunch::pack(page, items).ok()?;
    Some(extent(placed.iter().map(|item| {
        (item.rect.right() as u32, item.rect.bottom() as u32)
    })))
}

fn rectangle_pack(sizes: &[Size], page: Size, _rotate: bool) -> Option<Size> {
    let mut rects = GroupedRectsToPlace::<usize, ()>::new();
    for (index, size) in sizes.iter().enumerate() {
        rects.push_rect(index, None, RectToInsert::new(size.width, size.height, 1));
    }
    let mut bins = BTreeMap::from([((), TargetBin::new(page.width, page.height, 1))]);
    let placed = rectangle_pack::pack_rects(
        &rects,
        &mut bins,
        &rectangle_pack::volume_heuristic,
        &rectangle_pack::contains_smallest_box,
    )
    .ok()?;
    let places = placed.packed_locations().values();
    Some(extent(
        places.map(|((), at)| (at.x() + at.width(), at.y() + at.height())),
    ))
}

fn texture_packer(sizes: &[Size], page: Size, rotate: bool) -> Option<Size> {
    let mut packer = TexturePacker::new_skyline(TexturePackerConfig {
        max_width: page.width,
        max_height: page.height,
        allow_rotation: rotate,
        texture_padding: 0,
        trim: false,
        ..TexturePackerConfig::default()
    });
    for (index, &size) in sizes.iter().enumerate() {
        packer.pack_own(index, Blank(size)).ok()?;
    }
    let frames = packer.get_frames().values().map(|frame| frame.frame);
    Some(extent(
        frames.map(|rect| (rect.x + rect.w, rect.y + rect.h)),
    ))
}

/// A texture without pixels, so that only the packing is timed.
#[derive(Clone)]
struct Blank(Size);

impl Texture for Blank {
    type Pixel = RGBA8;

    fn width(&self) -> u32 {
        self.0.width
    }

    fn height(&self) -> u32 {
        self.0.height
    }

    fn get(&self, _x: u32, _y: u32) -> Option<RGBA8> {
        None
    }

    fn set(&mut self, _x: u32, _y: u32, _pixel: RGBA8) {}
}
