//! The ByteSprite library's file for Starling: a Sparrow descriptor and its image in one.
//!
//! It is one zlib stream with no magic. Inside, everything is big-endian.
//!
//! ```text
//! i16 count, and for each frame:
//!     i16 length, UTF-8 name, f64 x, y, width, height
//!     u8 flag, and if it is set: f64 frameX, frameY, frameWidth, frameHeight
//! f64 width, height
//! A, R, G, B for each pixel, column by column, with straight alpha
//! ```

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::atlas::CollectVec;
use crate::format::checked::{CheckedDescriptor, CheckedPage};
use crate::format::error::{FormatError, Limit, shown_number, warn_once};
use crate::format::geometry::{Extent, Region};
use crate::format::kind::Format;
use crate::format::limits::Tally;
use crate::format::model::{Descriptor, FrameEntry, PageEntry, Trim};
use crate::format::syntax::binary::BinaryReader;
use crate::pixels::Image;
use crate::runtime::Size;

type Inflating<'a> = BinaryReader<ZlibDecoder<&'a [u8]>>;

pub(crate) fn recognises(bytes: &[u8]) -> bool {
    let &[method, flags, ..] = bytes else {
        return false;
    };
    let is_deflate = method & 0x8f == 0x08;
    is_deflate && flags & 0x20 == 0 && u16::from_be_bytes([method, flags]) % 31 == 0
}

impl Inflating<'_> {
    fn short(&mut self, field: &str) -> Result<usize, FormatError> {
        let number = i16::from_be_bytes(self.array(field)?);
        self.unsigned(number, field)
    }

    fn doubles<const N: usize>(&mut self, field: &str) -> Result<[f64; N], FormatError> {
        let mut doubles = [0.0; N];
        for double in &mut doubles {
            *double = f64::from_be_bytes(self.array(field)?);
        }
        Ok(doubles)
    }

    fn region(&mut self, field: &str) -> Result<Region, FormatError> {
        self.doubles(field)
            .map(|[x, y, width, height]| Region::new(x, y, width, height))
    }

    fn image_size(&mut self, limit: u64) -> Result<Size, FormatError> {
        let [width, height] = self.doubles("the image's size")?;
        let size = Extent::new(width, height).to_page_size();
        match size.filter(|&size| Extent::from(size) == Extent::new(width, height)) {
            Some(size) if size.area() <= limit => Ok(size),
            Some(size) => Err(self
                .error(format!(
                    "has a {size} image, which is over the limit of {limit} pixels"
                ))
                .over(Limit::PagePixels)),
            None => Err(self.error(format!(
                "has {} by {} as its image's size",
                shown_number(width),
                shown_number(height)
            ))),
        }
    }
}

pub(crate) fn read(bytes: &[u8], tally: &mut Tally) -> Result<Descriptor, FormatError> {
    let reader = &mut BinaryReader {
        format: Format::ByteSprite,
        stream: ZlibDecoder::new(bytes),
    };
    let count = reader.short("the number of sprites")?;
    tally.add_entries(1 + count)?;
    let mut frames = Vec::new();
    for _ in 0..count {
        let length = reader.short("the length of a name")?;
        tally.add_name(length)?;
        let name = reader.text(length as u64, "a sprite's name")?;
        let mut frame = FrameEntry::new(name, reader.region("a sprite's rectangle")?);
        if reader.array("a sprite's trim")? != [0] {
            frame.trim = Trim::from_starling(reader.region("a sprite's trim")?);
        }
        frames.push(frame);
    }

    let size = reader.image_size(tally.limits.page_pixels)?;
    let columns = reader.bytes(size.area().saturating_mul(4), "the pixels")?;
    // Reading to the end is also what checks the checksum.
    match reader.stream.read(&mut [0]) {
        Ok(0) => {}
        Ok(_) => return Err(reader.error(format!("has more pixels than its {size} image"))),
        Err(error) => return Err(reader.failed(&error, "its checksum")),
    }
    let page = PageEntry {
        size: Some(size),
        pixels: Image::from_rgba(size, transposed(&columns, size.turned(), ARGB_TO_RGBA)),
        ..PageEntry::default()
    };
    Ok(Descriptor {
        frames,
        ..Descriptor::with_page(Format::ByteSprite, page)
    })
}

/// For each channel of the result, the channel that it is taken from.
type ChannelOrder = [usize; 4];
const ARGB_TO_RGBA: ChannelOrder = [1, 2, 3, 0];
const RGBA_TO_ARGB: ChannelOrder = [3, 0, 1, 2];

/// Swaps the rows and columns of `pixels`, which are `size`, and reorders their channels.
fn transposed(pixels: &[u8], size: Size, [a, b, c, d]: ChannelOrder) -> Vec<u8> {
    let (width, height) = (size.width as usize, size.height as usize);
    let mut result = vec![0; pixels.len()];
    let (from, to) = (pixels.as_chunks::<4>().0, result.as_chunks_mut::<4>().0);
    // Index loops, because calls are costly in an unoptimised build script.
    let mut y = 0;
    while y < height {
        let mut x = 0;
        while x < width {
            let pixel = &from[y * width + x];
            to[x * height + y] = [pixel[a], pixel[b], pixel[c], pixel[d]];
            x += 1;
        }
        y += 1;
    }
    result
}

pub(crate) fn write(
    checked: &CheckedDescriptor<'_>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Vec<u8>>, FormatError> {
    let names = checked.names.iter().map(|name| &**name);
    warn_once(
        warnings,
        "the original ByteSprite library cannot load names that hold ', & or <",
        names.filter(|name| name.contains(['\'', '&', '<'])),
    );
    checked.pages.iter().map(write_page).try_collect_vec()
}

fn write_page(page: &CheckedPage<'_>) -> Result<Vec<u8>, FormatError> {
    let image = page
        .entry
        .pixels
        .as_ref()
        .filter(|image| image.size().area() > 0);
    let image = image.ok_or_else(|| {
        FormatError::new("the bytesprite format holds the image, so each page needs its pixels")
    })?;
    let count = i16::try_from(page.frames.len()).map_err(|_| {
        FormatError::new(format!(
            "a page has {} frames, but the bytesprite format holds at most 32,767; \
             repack with a smaller maximum size",
            page.frames.len()
        ))
    })?;

    let mut table = count.to_be_bytes().to_vec();
    let push_region = |table: &mut Vec<u8>,
                       Region {
                           x,
                           y,
                           width,
                           height,
                       }| {
        table.extend([x, y, width, height].map(f64::to_be_bytes).as_flattened());
    };
    for frame in &page.frames {
        table.extend((frame.name.len() as i16).to_be_bytes());
        table.extend_from_slice(frame.name.as_bytes());
        push_region(&mut table, frame.entry.rect);
        table.push(frame.entry.trim.is_some().into());
        if let Some(trim) = frame.entry.trim {
            push_region(&mut table, trim.to_starling());
        }
    }
    let Extent { width, height } = image.size().into();
    table.extend([width, height].map(f64::to_be_bytes).as_flattened());

    let columns = transposed(image.rgba(), image.size(), RGBA_TO_ARGB);
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
    (encoder.write_all(&table))
        .and_then(|()| encoder.write_all(&columns))
        .and_then(|()| encoder.finish())
        .map_err(|error| FormatError::new(format!("could not compress a page: {error}")))
}
