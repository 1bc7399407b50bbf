//! Rebuilds pages from chunks. A chunk is a run of subimages that is coded independently of the
//! other chunks.

use alloc::vec::Vec;
use core::ops::Range;

use super::bleed::bled_image;
use super::error::{Result, corrupt, ensure};
use super::sections::Attached;
use super::subimages::{self, PageSplit, Pixel, Subimage, area};
use super::wire::Reader;
use crate::atlas::{AtlasData, CollectVec};
use crate::pixels::{Image, compose};
use crate::runtime::Size;

/// The most pixels in a chunk, which bounds the decoder's working memory.
pub(super) const MOST_CHUNK_PIXELS: u64 = 1 << 22;

/// Each chunk makes the decoder set up its tables again, so a file may have only one chunk, plus
/// one for every this many pixels.
const PIXELS_PER_CHUNK: u64 = 1 << 12;

/// A codec's decoder. It takes a chunk and the sizes of its subimages, and returns their pixels one
/// after another.
pub(super) type DecodeChunk = fn(Reader<'_>, &[Size]) -> Result<Vec<Pixel>>;

struct Chunk<'a> {
    subimages: &'a [Subimage<'a>],
    /// For each subimage, whether its transparent pixels get their colour by bleeding.
    bleeds: Vec<u8>,
    coded: Reader<'a>,
}

/// Decodes the `wanted` pages, and only the chunks that they need. A JPEG page is left blank.
pub(super) fn read_pages(
    mut body: Reader<'_>,
    parts: &AtlasData,
    attached: &Attached<'_>,
    wanted: Range<usize>,
    decode: DecodeChunk,
) -> Result<Vec<Image>> {
    let splits = (0..parts.pages.len()).map(|page| {
        Ok(match attached.jpeg(page) {
            Some(_) => PageSplit::Absent,
            None if body.choice(&[false, true])? => PageSplit::Cutouts {
                extrude: body.number()?,
            },
            None => PageSplit::Tiles,
        })
    });
    let splits = splits.try_collect_vec()?;
    let subimages = subimages::list(parts, &splits);
    check_work(&subimages, parts, &splits)?;
    let chunks = read_chunks(body, &subimages)?;

    let mut pages = parts.pages[wanted.clone()]
        .iter()
        .map(|page| Image::blank(page.size))
        .collect_vec();
    let is_wanted = |subimage: &Subimage<'_>| subimage.touches(&wanted);
    for chunk in chunks {
        if !chunk.subimages.iter().any(is_wanted) {
            continue;
        }
        let sizes = chunk
            .subimages
            .iter()
            .map(Subimage::upright_size)
            .collect_vec();
        let pixels = decode(chunk.coded, &sizes)?;
        let mut pixels = pixels.as_slice();
        for ((subimage, size), bleed) in chunk.subimages.iter().zip(sizes).zip(chunk.bleeds) {
            let own;
            (own, pixels) = pixels.split_at(size.area() as usize);
            if !is_wanted(subimage) {
                continue;
            }
            let image = image_of(own, size, bleed != 0);
            subimage.draw(&image, &mut pages, wanted.start, &splits);
        }
    }
    Ok(pages)
}

fn image_of(pixels: &[Pixel], size: Size, bleeds: bool) -> Image {
    // The first way to bleed is the quicker one when optimised, and the second when not.
    if bleeds && !cfg!(debug_assertions) {
        return bled_image(pixels, size);
    }
    let mut image = Image::blank(size);
    for (to, from) in image.rgba_mut().as_chunks_mut().0.iter_mut().zip(pixels) {
        *to = from.to_le_bytes();
    }
    if bleeds {
        compose::bleed(&mut image);
    }
    image
}

/// Refuses subimages that cover more than their page. Otherwise a small page could ask for any
/// amount of drawing.
pub(super) fn check_work(
    subimages: &[Subimage<'_>],
    parts: &AtlasData,
    splits: &[PageSplit],
) -> Result<()> {
    let mut room = parts
        .pages
        .iter()
        .map(|page| page.size.area())
        .collect_vec();
    for subimage in subimages.iter().filter(|it| it.pieces.is_empty()) {
        let footprint = subimage.footprint(parts.pages[subimage.page].size);
        let left = room[subimage.page].checked_sub(footprint.size().area());
        room[subimage.page] = left.ok_or(corrupt("its cutouts cover more than their page"))?;
    }
    ensure(
        subimages::are_pieces_in_bounds(subimages, parts, splits),
        "its pieces leave their pages, or cover them too many times",
    )
}

fn read_chunks<'a>(
    mut body: Reader<'a>,
    mut subimages: &'a [Subimage<'a>],
) -> Result<Vec<Chunk<'a>>> {
    let most = 1 + area(subimages) / PIXELS_PER_CHUNK;
    let mut chunks = Vec::new();
    while !subimages.is_empty() {
        ensure((chunks.len() as u64) < most, "it has too many chunks")?;
        let mut coded = Reader::new(body.bytes()?);
        let bleeds = coded.block(|count| {
            let fits = (1..=subimages.len() as u64).contains(&count);
            ensure(fits, "a chunk has the wrong number of subimages").map(|()| count as usize)
        })?;
        let (own, later) = subimages.split_at(bleeds.len());
        ensure(area(own) <= MOST_CHUNK_PIXELS, "a chunk is too large")?;
        chunks.push(Chunk {
            subimages: own,
            bleeds: bleeds.into_owned(),
            coded,
        });
        subimages = later;
    }
    body.finish().map(|()| chunks)
}
