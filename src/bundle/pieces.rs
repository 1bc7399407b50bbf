//! What `small` and `smallest` share: pages are cut into pieces, and runs of pieces, called
//! chunks, are coded independently of each other.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::error::{Result, corrupt, ensure};
use super::wire::Reader;
use crate::atlas::AtlasData;
use crate::compose;
use crate::pixels::Image;
use crate::runtime::{Rect, Rotation, Size};

/// The most pixels in a chunk, which bounds the decoder's working memory.
pub(super) const MOST_CHUNK_PIXELS: u64 = 1 << 22;

/// Each chunk costs the decoder a fresh start, so all but the first must be earned by this many pixels.
const PIXELS_PER_CHUNK: u64 = 1 << 12;

const TILE: Size = Size::new(2048, 256);

/// Red in the lowest byte, then green, blue and alpha. One word is quick to compare and hash.
pub(super) type Pixel = u32;

/// Decodes a chunk whose pieces have these sizes, and gives their pixels one after another.
pub(super) type DecodeChunk = fn(Reader<'_>, &[Size]) -> Result<Vec<Pixel>>;

/// How a page is cut up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// Into a grid, which can hold any page.
    Tiles,
    /// Into its frames, with a ring of repeated pixels around each and nothing between them.
    Sprites { extrude: u32 },
}

/// A rectangle of a page that is coded as one upright image. It is never empty.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    /// The name of its first frame; a tile has none.
    #[cfg_attr(
        not(feature = "build"),
        expect(dead_code, reason = "guides the encoder")
    )]
    pub name: &'a str,
    pub page: usize,
    pub rect: Rect,
    pub rotation: Rotation,
    pub extrude: u32,
}

impl Piece<'_> {
    pub(super) fn upright_size(&self) -> Size {
        self.rotation.apply(self.rect.size())
    }

    /// The piece and its ring, as far as a page of `size` goes.
    pub(super) fn footprint(&self, size: Size) -> Rect {
        let Self { rect, extrude, .. } = *self;
        let (x, y) = (
            rect.x.saturating_sub(extrude),
            rect.y.saturating_sub(extrude),
        );
        let right = rect.right().saturating_add(extrude).min(size.width);
        let bottom = rect.bottom().saturating_add(extrude).min(size.height);
        Rect::new(x, y, right - x, bottom - y)
    }
}

/// The distinct rectangles of frames in name order, which puts like next to like; then the tiles.
pub(super) fn list<'a>(parts: &'a AtlasData, cuts: &[Cut]) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    let mut seen = BTreeSet::new();
    for frame in &parts.frames {
        let (page, rect, rotation) = (frame.page, frame.rect, frame.rotation);
        if let Cut::Sprites { extrude } = cuts[page]
            && rect.size().area() > 0
            && seen.insert((page, rect.x, rect.y, rect.width, rect.height))
        {
            pieces.push(Piece {
                name: &frame.name,
                page,
                rect,
                rotation,
                extrude,
            });
        }
    }
    for page in (0..cuts.len()).filter(|&page| cuts[page] == Cut::Tiles) {
        pieces.extend(tiles(parts.pages[page].size).map(|rect| Piece {
            name: "",
            page,
            rect,
            rotation: Rotation::None,
            extrude: 0,
        }));
    }
    pieces
}

fn tiles(page: Size) -> impl Iterator<Item = Rect> {
    let spans = |length: u32, step: u32| {
        let starts = (0..length).step_by(step as usize);
        starts.map(move |start| (start, step.min(length - start)))
    };
    spans(page.height, TILE.height).flat_map(move |(y, height)| {
        spans(page.width, TILE.width).map(move |(x, width)| Rect::new(x, y, width, height))
    })
}

pub(super) fn area(pieces: &[Piece<'_>]) -> u64 {
    pieces.iter().map(|piece| piece.rect.size().area()).sum()
}

struct Chunk<'a> {
    pieces: &'a [Piece<'a>],
    /// For each piece, whether its transparent pixels get their colour by bleeding.
    bleeds: Vec<u8>,
    coded: Reader<'a>,
}

pub(super) fn read_pages(
    mut body: Reader<'_>,
    parts: &AtlasData,
    decode: DecodeChunk,
) -> Result<Vec<Image>> {
    let cuts = parts.pages.iter().map(|_| {
        Ok(match body.choice(&[false, true])? {
            false => Cut::Tiles,
            true => Cut::Sprites {
                extrude: body.number()?,
            },
        })
    });
    let pieces = list(parts, &cuts.collect::<Result<Vec<_>>>()?);
    check_footprints(&pieces, parts)?;
    let chunks = read_chunks(body, &pieces)?;

    let mut pages: Vec<_> = parts
        .pages
        .iter()
        .map(|page| Image::blank(page.size))
        .collect();
    for chunk in chunks {
        let sizes: Vec<_> = chunk.pieces.iter().map(Piece::upright_size).collect();
        let pixels = decode(chunk.coded, &sizes)?;
        let mut pixels = pixels.as_slice();
        for ((piece, size), bleed) in chunk.pieces.iter().zip(sizes).zip(chunk.bleeds) {
            let mut image = Image::blank(size);
            for (to, from) in image.rgba_mut().as_chunks_mut().0.iter_mut().zip(pixels) {
                *to = from.to_le_bytes();
            }
            pixels = &pixels[size.area() as usize..];
            if bleed != 0 {
                compose::bleed(&mut image);
            }
            let (page, position) = (&mut pages[piece.page], piece.rect.position());
            compose::place(page, &image, position, piece.rotation, piece.extrude);
        }
    }
    Ok(pages)
}

/// Without this a small page could ask for any amount of drawing.
fn check_footprints(pieces: &[Piece<'_>], parts: &AtlasData) -> Result<()> {
    let mut room: Vec<_> = parts.pages.iter().map(|page| page.size.area()).collect();
    for piece in pieces {
        let footprint = piece.footprint(parts.pages[piece.page].size);
        let left = room[piece.page].checked_sub(footprint.size().area());
        room[piece.page] = left.ok_or(corrupt("its sprites cover more than their page"))?;
    }
    Ok(())
}

fn read_chunks<'a>(mut body: Reader<'a>, mut pieces: &'a [Piece<'a>]) -> Result<Vec<Chunk<'a>>> {
    let most = 1 + area(pieces) / PIXELS_PER_CHUNK;
    let mut chunks = Vec::new();
    while !pieces.is_empty() {
        ensure((chunks.len() as u64) < most, "it has too many chunks")?;
        let mut coded = Reader::new(body.bytes()?);
        let bleeds = coded.block(|count| {
            let fits = (1..=pieces.len() as u64).contains(&count);
            ensure(fits, "a chunk has the wrong number of pieces").map(|()| count as usize)
        })?;
        let (own, later) = pieces.split_at(bleeds.len());
        ensure(area(own) <= MOST_CHUNK_PIXELS, "a chunk is too large")?;
        chunks.push(Chunk {
            pieces: own,
            bleeds: bleeds.into_owned(),
            coded,
        });
        pieces = later;
    }
    body.finish().map(|()| chunks)
}
