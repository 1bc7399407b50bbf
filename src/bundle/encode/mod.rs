//! Writes a bundle.

mod chunking;
mod page_split;

use super::limits::Limits;
use super::sections::{Attached, BundledMap};
use super::subimages::{self, PageSplit, Pixel, Subimage};
use super::wire::{Effort, Writer};
use super::{container, sections, small, smallest, table};
use crate::atlas::{AtlasData, CollectVec, Compression, OwnedAtlas};
use crate::host::cache::{Cache, Digest};
use crate::host::parallel;
use crate::pixels::{Image, compose};
use crate::runtime::Size;

/// What goes into a bundle.
pub(crate) struct Input<'a> {
    pub atlas: &'a OwnedAtlas,
    /// One for each of the atlas's pages, of the size that the atlas gives.
    pub pages: &'a [Image],
    pub pixels: PixelCodec<'a>,
    pub maps: &'a [BundledMap<'a>],
    /// For each page, the JPEG file that is stored in place of its pixels. It may be empty.
    pub jpegs: &'a [Option<&'a [u8]>],
}

/// The codec, and what it needs.
pub(crate) enum PixelCodec<'a> {
    /// For each page that is no JPEG, the zlib stream of its RGBA rows, each after a filter byte of 0.
    Fast {
        deflated_rows: &'a [Option<Vec<u8>>],
    },
    Small(Composition),
    Smallest(Composition),
}

/// How the pages were probably composed. The encoder checks this against the pixels, so a wrong
/// guess only makes the file larger.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Composition {
    pub bleed: bool,
    pub extrude: u32,
}

/// A codec that works on chunks of subimages.
struct ChunkCodec {
    compression: Compression,
    /// Larger chunks compress better; smaller ones spread over threads and stay cached.
    chunk_pixels: u64,
    encode: fn(&[Pixel], &[Size], &mut Writer),
}

const SMALL: ChunkCodec = ChunkCodec {
    compression: Compression::Small,
    chunk_pixels: 1 << 20,
    encode: small::encode,
};

const SMALLEST: ChunkCodec = ChunkCodec {
    compression: Compression::Smallest,
    chunk_pixels: 1 << 21,
    encode: smallest::encode,
};

pub(crate) fn encode(input: &Input<'_>, cache: &Cache) -> Vec<u8> {
    let parts = input.atlas.data();
    let attached = &Attached {
        maps: input.maps.to_vec(),
        jpegs: input.jpegs.to_vec(),
    };
    let (codec, composition) = match input.pixels {
        PixelCodec::Fast { deflated_rows } => {
            let head = write_head(parts, attached, Effort::Store);
            let streams = deflated_rows.iter().flatten().collect_vec();
            return seal(Compression::Fast, &head.0, &streams);
        }
        PixelCodec::Small(composition) => (SMALL, composition),
        PixelCodec::Smallest(composition) => (SMALLEST, composition),
    };
    let mut splits = page_split::choose_splits(parts, input.pages, composition.extrude);
    for (page, split) in splits.iter_mut().enumerate() {
        if attached.jpeg(page).is_some() {
            *split = PageSplit::Absent;
        }
    }
    let subimages = subimages::list(parts, &splits);
    let chunks = parallel::map(chunking::split(&subimages, codec.chunk_pixels), |chunk| {
        let key = chunk_key(chunk, input.pages).value(&(codec.compression, composition.bleed));
        cache.get_or(key, || {
            encode_chunk(chunk, input.pages, &codec, composition.bleed)
        })
    });

    let mut head = write_head(parts, attached, Effort::THOROUGH);
    for split in splits {
        match split {
            PageSplit::Absent => {}
            PageSplit::Tiles => head.byte(0),
            PageSplit::Cutouts { extrude } => {
                head.byte(1);
                head.number(extrude.into());
            }
        }
    }
    seal(codec.compression, &head.0, &Vec::from_iter(&chunks))
}

/// A bundle from which only the atlas can be decoded.
pub(crate) fn encode_without_pixels(atlas: &OwnedAtlas) -> Vec<u8> {
    let head = write_head(atlas.data(), &Attached::default(), Effort::Store);
    seal(Compression::Fast, &head.0, &[])
}

/// The table and the sections.
fn write_head(atlas: &AtlasData, attached: &Attached<'_>, effort: Effort) -> Writer {
    Writer(
        [
            table::write(atlas, effort),
            sections::write(atlas, attached, effort),
        ]
        .concat(),
    )
}

/// Builds a file whose body is `head` and then each of `strings`, preceded by its length.
fn seal(compression: Compression, head: &[u8], strings: &[&Vec<u8>]) -> Vec<u8> {
    let length_of = |string: &&Vec<u8>| {
        let mut length = Writer::default();
        length.count(string.len());
        length.0
    };
    let lengths = strings.iter().map(length_of).collect_vec();
    let mut parts = vec![head];
    for (length, string) in lengths.iter().zip(strings) {
        parts.extend([length.as_slice(), string]);
    }
    container::seal(compression, &parts)
}

/// A chunk's cache key. It leaves out where the subimages lie, so that chunks stay cached when only
/// the layout changes.
fn chunk_key(chunk: &[Subimage<'_>], pages: &[Image]) -> Digest {
    chunk
        .iter()
        .fold(Digest::of("bundle chunk"), |key, subimage| {
            let image = subimage.cut(pages);
            key.value(&image.size()).bytes(image.rgba())
        })
}

fn encode_chunk(
    chunk: &[Subimage<'_>],
    pages: &[Image],
    codec: &ChunkCodec,
    try_bleed: bool,
) -> Vec<u8> {
    let mut pixels = vec![0; subimages::area(chunk) as usize];
    let mut unfilled = pixels.as_mut_slice();
    let mut bleeds = Vec::with_capacity(chunk.len());
    for subimage in chunk {
        let image = subimage.cut(pages);
        let bleed = try_bleed && {
            let mut bled = image.clone();
            compose::bleed(&mut bled);
            bled == image
        };
        bleeds.push(u8::from(bleed));
        let (own, later) = unfilled.split_at_mut(image.size().area() as usize);
        pack_pixels(&image, bleed, own);
        unfilled = later;
    }
    let sizes = chunk.iter().map(Subimage::upright_size).collect_vec();
    let mut coded = Writer::default();
    coded.block(&bleeds, Effort::THOROUGH);
    (codec.encode)(&pixels, &sizes, &mut coded);
    coded.0.shrink_to_fit();
    coded.0
}

/// Copies `image` into `pixels`, which start as zeros. If `bleed` is set, transparent pixels stay
/// zero, since the decoder restores their colours.
fn pack_pixels(image: &Image, bleed: bool, pixels: &mut [Pixel]) {
    let rgba = image.rgba().as_chunks::<4>().0;
    let (mut at, count) = (0, rgba.len());
    while at < count {
        if rgba[at][3] != 0 || !bleed {
            pixels[at] = Pixel::from_le_bytes(rgba[at]);
        }
        at += 1;
    }
}

/// Warns if the decoder would refuse this atlas by default. The packer allows more than the
/// decoder does, and the failure would otherwise show only in the game.
pub(crate) fn limits_warning(atlas: &AtlasData) -> Option<String> {
    let limits = Limits::default();
    let entries = limits
        .table_budget()
        .entries
        .spend(count_entries(atlas) as u64);
    let error = limits.check_pages(&atlas.pages).err().or(entries.err())?;
    Some(format!(
        "the game will need `Bundle::decode_with_limits`: {error}"
    ))
}

/// The items of all lists, which the decoder counts against its limit.
fn count_entries(atlas: &AtlasData) -> usize {
    let frames = atlas.frames.iter().map(|frame| {
        let outline = frame.outline.as_ref();
        let outline = outline.map_or(0, |it| it.vertices.len() + it.triangles.len());
        1 + frame.meta.marks.len() + frame.pieces.len() + outline
    });
    let animations = atlas.animations.iter().map(|animation| {
        let marks: usize = animation.marks.iter().map(|it| 1 + it.len()).sum();
        1 + animation.frames.len() + animation.cues.len() + marks
    });
    let fonts = (atlas.fonts.iter()).map(|it| 1 + it.glyphs.len() + it.kerning.len());
    atlas.pages.len() + atlas.tile_maps.len() + frames.chain(animations).chain(fonts).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::atlas::{AnimationEntry, PageData};

    #[test]
    fn an_atlas_past_the_decoders_limits_gives_a_warning() {
        let warning = |pages, steps| {
            let page = PageData {
                file_name: String::new(),
                size: Size::new(4096, 4096),
            };
            limits_warning(&AtlasData {
                pages: vec![page; pages],
                animations: vec![AnimationEntry::new("long", vec![0; steps])],
                ..AtlasData::default()
            })
        };
        assert_eq!(warning(16, (1 << 20) - 17), None);
        assert!(warning(17, 1).unwrap().contains("max_pixels"));
        assert!(warning(16, (1 << 20) - 16).unwrap().contains("max_entries"));
    }
}
