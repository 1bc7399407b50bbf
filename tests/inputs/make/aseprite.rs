//! Aseprite documents.

use super::{words, zlib};
use crate::packed::Rgba;

pub struct Header {
    pub width: u16,
    pub height: u16,
    pub depth: u16,
    pub isolates_groups: bool,
    pub transparent_index: u8,
    pub pixel_shape: [u8; 2],
}

impl Header {
    pub fn rgba(width: u16, height: u16) -> Self {
        Self {
            width,
            height,
            depth: 32,
            isolates_groups: false,
            transparent_index: 0,
            pixel_shape: [1, 1],
        }
    }

    /// Each frame is a list of chunks.
    pub fn with_frames(&self, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
        let flags = if self.isolates_groups { 3 } else { 1 };
        let mut file = words(&[
            0xa5e0,
            frames.len() as u16,
            self.width,
            self.height,
            self.depth,
            flags,
        ]);
        file.resize(124, 0);
        file[24] = self.transparent_index;
        file[30..32].copy_from_slice(&self.pixel_shape);
        for chunks in frames {
            let header = words(&[0xf1fa, chunks.len() as u16, 50, 0, 0, 0]);
            file.extend(sized(&[header, chunks.concat()]));
        }
        sized(&[file])
    }

    pub fn with(&self, chunks: &[Vec<u8>]) -> Vec<u8> {
        self.with_frames(&[chunks.to_vec()])
    }
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub name: &'static str,
    pub flags: u16,
    pub kind: u16,
    pub level: u16,
    pub blend: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer {
    name: "layer",
    flags: 1,
    kind: 0,
    level: 0,
    blend: 0,
    opacity: 255,
};
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub const CHILD: Layer = Layer { level: 1, ..LAYER };
/// It uses tileset 0.
pub const TILEMAP: Layer = Layer { kind: 2, ..LAYER };

impl Layer {
    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub fn hidden(self) -> Self {
        Self { flags: 0, ..self }
    }

    pub fn chunk(self) -> Vec<u8> {
        let fields = [
            0x2004,
            self.flags,
            self.kind,
            self.level,
            0,
            0,
            self.blend,
            self.opacity.into(),
            0,
        ];
        sized(&[words(&fields), text(self.name), longs(&[0])])
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub x: i16,
    pub y: i16,
    pub opacity: u8,
    pub z_index: i16,
}

pub const FLIP_X: i32 = 1 << 29;
pub const FLIP_Y: i32 = 1 << 30;
pub const FLIP_DIAGONAL: i32 = 1 << 31;

pub fn on(layer: u16) -> Cel {
    Cel {
        layer,
        x: 0,
        y: 0,
        opacity: 255,
        z_index: 0,
    }
}

impl Cel {
    pub fn row(self, pixels: &[Rgba]) -> Vec<u8> {
        self.samples(pixels.len() as u16, 1, pixels.as_flattened())
    }

    pub fn samples(self, width: u16, height: u16, samples: &[u8]) -> Vec<u8> {
        self.chunk(2, &[words(&[width, height]), zlib(samples)])
    }

    pub fn uncompressed(self, pixel: Rgba) -> Vec<u8> {
        self.chunk(0, &[words(&[1, 1]), pixel.to_vec()])
    }

    pub fn link(self, frame: u16) -> Vec<u8> {
        self.chunk(1, &[words(&[frame])])
    }

    pub fn tiles(self, row: &[i32]) -> Vec<u8> {
        let masks = longs(&[FLIP_X - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL]);
        self.chunk(
            3,
            &[
                words(&[row.len() as u16, 1, 32]),
                masks,
                vec![0; 10],
                zlib(&longs(row)),
            ],
        )
    }

    fn chunk(self, kind: u16, content: &[Vec<u8>]) -> Vec<u8> {
        sized(&[
            words(&[0x2005, self.layer, self.x as u16, self.y as u16]),
            vec![self.opacity],
            words(&[kind, self.z_index as u16]),
            vec![0; 5],
            content.concat(),
        ])
    }
}

pub fn palette(colours: &[Rgba]) -> Vec<u8> {
    let count = colours.len() as i32;
    let entries = colours
        .iter()
        .flat_map(|colour| [&[0, 0], &colour[..]].concat());
    sized(&[
        words(&[0x2019]),
        longs(&[count, 0, count - 1, 0, 0]),
        entries.collect(),
    ])
}

/// What recent versions write for an opaque palette.
pub fn rgb_palette(colours: &[[u8; 3]]) -> Vec<u8> {
    sized(&[
        words(&[0x0004, 1]),
        vec![0, colours.len() as u8],
        colours.concat(),
    ])
}

/// Tileset 0, of 2x2 tiles. `None` leaves the tiles in another file.
pub fn tileset(tiles: Option<&[[Rgba; 4]]>) -> Vec<u8> {
    let (flags, count, rest) = tiles.map_or((5, 0, longs(&[0, 0])), |tiles| {
        let packed = zlib(tiles.as_flattened().as_flattened());
        (
            6,
            tiles.len() as i32,
            [longs(&[packed.len() as i32]), packed].concat(),
        )
    });
    sized(&[
        words(&[0x2023]),
        longs(&[0, flags, count]),
        words(&[2, 2]),
        vec![0; 16],
        text("tiles"),
        rest,
    ])
}

pub fn tag(name: &str, first: u16, last: u16, direction: u8, repeat: u16) -> Vec<u8> {
    let range = words(&[0x2018, 1, 0, 0, 0, 0, first, last]);
    sized(&[
        range,
        vec![direction],
        words(&[repeat]),
        vec![0; 10],
        text(name),
    ])
}

/// It belongs to the layer, cel, tag or slice before it.
pub fn user_data(content: &str) -> Vec<u8> {
    sized(&[words(&[0x2020]), longs(&[1]), text(content)])
}

/// The chunk with a cel's precise bounds.
pub fn icc_profile(profile: &[u8]) -> Vec<u8> {
    let length = longs(&[profile.len() as i32]);
    sized(&[words(&[0x2007, 2]), vec![0; 14], length, profile.to_vec()])
}

pub fn cel_extra() -> Vec<u8> {
    sized(&[words(&[0x2006]), vec![0; 36]])
}

pub const HAS_CENTRE: i32 = 1;
pub const HAS_PIVOT: i32 = 2;

/// A key is its frame and bounds, then its centre and pivot if `flags` say so.
pub fn slice(name: &str, flags: i32, keys: &[&[i32]]) -> Vec<u8> {
    sized(&[
        words(&[0x2022]),
        longs(&[keys.len() as i32, flags, 0]),
        text(name),
        longs(&keys.concat()),
    ])
}

fn sized(parts: &[Vec<u8>]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as i32 + 4]), body].concat()
}

fn text(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

fn longs(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|long| long.to_le_bytes()).collect()
}
