//! The chunks of a PNG or APNG.
//!
//! The decoder is given only the chunks that make pixels. Gamma is thus ignored, as engines ignore
//! it, and broken metadata or data after the end does no harm.
//!
//! Frames are handed to it one by one, as stills. `image`'s own APNG decoder refuses 16-bit files,
//! and its rounding makes an opaque pixel translucent when something is blended over it.

use std::time::Duration;

use image::ImageFormat;

use super::animated::{Blend, Disposal, EncodedAnimation, Subimage};
use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Document, ImageFile, repeat_from_count};
use super::profile::{Conversion, Profile};
use super::reader::Reader;
use super::still;
use crate::atlas::CollectVec;
use crate::host::Limits;
use crate::output::png_chunk::{SIGNATURE, checksum, write_chunk};
use crate::output::texture::{ArtPalette, StandIn};
use crate::pixels::Image;
use crate::runtime::{Rect, Repeat, Size};

const GREY: u8 = 0;
const INDEXED: u8 = 3;
const GREY_ALPHA: u8 = 4;

pub(super) struct Png<'a> {
    header: Chunk<'a>,
    palette: Option<Chunk<'a>>,
    transparency: Option<Chunk<'a>>,
    stand_ins: Vec<StandIn>,
    icc_profile: Option<Chunk<'a>>,
    code_points: Option<Chunk<'a>>,
    /// A picture is its `IDAT` or `fdAT` chunks.
    animation: EncodedAnimation<Vec<Chunk<'a>>>,
}

#[derive(Clone, Copy)]
struct Chunk<'a> {
    name: [u8; 4],
    data: &'a [u8],
    /// With the length, name and checksum.
    whole: &'a [u8],
}

impl<'a> Chunk<'a> {
    fn read(file: &mut Reader<'a>) -> Result<Self, Cause> {
        // Slice patterns make no calls, and every run walks the chunks of every file.
        let start = file.0;
        let [a, b, c, d, n0, n1, n2, n3, ref rest @ ..] = *start else {
            return Err(Cause::Truncated);
        };
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        let Some((data, [_, _, _, _, later @ ..])) = rest.split_at_checked(length) else {
            return Err(Cause::Truncated);
        };
        file.0 = later;
        Ok(Self {
            name: [n0, n1, n2, n3],
            data,
            whole: &start[..length + 12],
        })
    }

    /// The data, if its checksum is right. The decoder checks only chunks that reach it unchanged.
    fn verified(&self) -> Result<&'a [u8], Cause> {
        let (body, stored) = self.whole[4..].split_at(self.data.len() + 4);
        if checksum(body) == stored {
            Ok(self.data)
        } else {
            let name = self.name.escape_ascii();
            Err(Cause::damaged(format!(
                "its {name} chunk fails its checksum"
            )))
        }
    }
}

impl<'a> Png<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Cause> {
        let mut file = Reader(bytes);
        file.take(SIGNATURE.len())?;
        let header = Chunk::read(&mut file)?;
        if &header.name == b"CgBI" {
            return Err(Cause::Unsupported("Xcode has rewritten it for iOS".into()));
        } else if &header.name != b"IHDR" || header.data.len() != 13 {
            return Err(Cause::damaged("it does not begin with an IHDR chunk"));
        }
        let mut fields = Reader(header.data);
        let size = Size::new(fields.u32_be()?, fields.u32_be()?);

        let (mut palette, mut transparency, mut control) = (None, None, None);
        let (mut icc_profile, mut code_points) = (None, None);
        let mut default_picture = Vec::new();
        // Each `fcTL` chunk with its pixels. The first may come before `acTL`.
        let mut frames: Vec<(Chunk<'a>, Vec<Chunk<'a>>)> = Vec::new();
        // A missing IEND chunk is no error. If pixels are missing too, the decoder says so.
        while let Ok(chunk) = Chunk::read(&mut file) {
            let in_preamble = default_picture.is_empty();
            match &chunk.name {
                b"IEND" => break,
                b"PLTE" if in_preamble => palette = Some(chunk),
                b"tRNS" if in_preamble => transparency = Some(chunk),
                b"acTL" if in_preamble => control = Some(chunk),
                b"iCCP" if in_preamble => icc_profile = icc_profile.or(Some(chunk)),
                b"cICP" if in_preamble => code_points = code_points.or(Some(chunk)),
                b"fcTL" => frames.push((chunk, Vec::new())),
                b"IDAT" | b"fdAT" => {
                    if &chunk.name == b"IDAT" {
                        default_picture.push(chunk);
                    }
                    if let Some((_, picture)) = frames.last_mut() {
                        picture.push(chunk);
                    }
                }
                _ => {}
            }
        }

        let (mut subimages, mut repeat) = (Vec::new(), Repeat::Forever);
        if let Some(control) = control {
            let mut fields = Reader(control.verified()?);
            if frames.len() < fields.u32_be()? as usize {
                return Err(Cause::Truncated);
            }
            repeat = repeat_from_count(fields.u32_be()?);
            for (frame_control, picture) in frames {
                subimages.push(subimage(frame_control, picture, size)?);
            }
        }
        if subimages.is_empty() {
            subimages.push(Subimage::whole(default_picture, size));
        }
        Ok(Self {
            header,
            palette,
            transparency,
            stand_ins: Vec::new(),
            icc_profile,
            code_points,
            animation: EncodedAnimation {
                size,
                subimages,
                repeat,
            },
        })
    }

    fn picture(&self, chunks: &[Chunk<'_>], size: Size) -> Result<Image, Cause> {
        if chunks.is_empty() {
            return Err(Cause::Truncated);
        }
        self.decode_chunks(chunks, size).map_err(|cause| {
            // The decoder has checked these checksums already, but does not say so in plain words.
            let failed = chunks.iter().find_map(|chunk| chunk.verified().err());
            failed.unwrap_or(cause)
        })
    }

    fn decode_chunks(&self, chunks: &[Chunk<'_>], size: Size) -> Result<Image, Cause> {
        let format = &self.header.verified()?[8..];
        // The decoder would skip a damaged tRNS chunk, and the sprite would turn opaque.
        let alphas = (self.transparency.as_ref().map(Chunk::verified)).transpose()?;
        let &[
            depth @ (1 | 2 | 4 | 8),
            INDEXED,
            compression,
            filter,
            interlace,
        ] = format
        else {
            let file = assemble(size, format, self.transparency.iter().chain(chunks))?;
            return still::decode(ImageFormat::Png, &file, size);
        };
        // The decoder is told that indices are greys. Its own look-up is slow in an unoptimised
        // build, drops a tRNS chunk that is longer than the palette, and panics on some palettes.
        let format = [depth, GREY, compression, filter, interlace];
        let file = assemble(size, &format, chunks.iter())?;
        let colours = self
            .palette
            .ok_or_else(|| Cause::damaged("it has no palette"))?;
        let mut colours = colours.verified()?.to_vec();
        StandIn::put_into(&self.stand_ins, colours.as_chunks_mut::<3>().0);
        let palette = palette_by_grey(&colours, alphas.unwrap_or_default(), depth);
        still::decode_indexed(ImageFormat::Png, &file, size, &palette)
    }
}

impl ImageFile for Png<'_> {
    fn dimensions(&self) -> Dimensions {
        self.animation.dimensions()
    }

    fn decode(&self, limits: Limits) -> Result<Document, Cause> {
        self.animation
            .render(limits, |chunks, size| self.picture(chunks, size))
    }

    fn palette(&self) -> Option<ArtPalette> {
        let colours = self.palette.filter(|_| self.header.data[9] == INDEXED)?;
        let alphas = self.transparency.map_or(&[][..], |chunk| chunk.data);
        let alphas = alphas.iter().chain(std::iter::repeat(&255));
        let entries = colours.data.as_chunks().0.iter().zip(alphas);
        Some(ArtPalette::new(
            entries.map(|(&[r, g, b], &alpha)| [r, g, b, alpha]),
        ))
    }

    fn use_stand_ins(&mut self, stand_ins: &[StandIn]) {
        self.stand_ins = stand_ins.to_vec();
    }

    fn profile(&self) -> Option<Profile> {
        // Code points take precedence. Their third number is 0 for RGB, the only kind in a PNG.
        if let Some(chunk) = self.code_points
            && let Ok(&[primaries, transfer, 0, range]) = chunk.verified()
            && let Some(profile) = Profile::code_points(primaries, transfer, range != 0)
        {
            return Some(profile);
        }
        let after_name = self.icc_profile?.data.splitn(2, |&byte| byte == 0).nth(1);
        let deflated = after_name.and_then(|rest| rest.strip_prefix(&[0]));
        Some(Profile::DeflatedIcc(deflated.unwrap_or_default().to_vec()))
    }

    /// 16-bit files are often linear, and their shadows would show bands if they were narrowed first.
    fn convert_samples(
        &self,
        conversion: &Conversion,
        limits: Limits,
    ) -> Result<Option<Vec<Image>>, Cause> {
        let format @ &[16, colour, ..] = &self.header.data[8..] else {
            return Ok(None);
        };
        let Some(matrix) = conversion.for_deep(matches!(colour, GREY | GREY_ALPHA)) else {
            return Ok(None);
        };
        let document = self.animation.render(limits, |chunks, size| {
            let file = assemble(size, format, self.transparency.iter().chain(chunks))?;
            still::decode_with(ImageFormat::Png, &file, size, |samples, colour| {
                Some(matrix.of_deep(&samples, colour.channel_count().into()))
            })
        })?;
        Ok(Some(
            document.cels.into_iter().map(|cel| cel.image).collect_vec(),
        ))
    }
}

/// The colour for each 8-bit grey that the decoder makes of an index of `depth` bits.
///
/// As in browsers, an entry without a colour is black, and one without an alpha is opaque.
fn palette_by_grey(colours: &[u8], alphas: &[u8], depth: u8) -> [[u8; 4]; 256] {
    let colours = colours.as_chunks::<3>().0;
    let (coloured, translucent) = (colours.len(), alphas.len());
    let count = coloured.max(translucent).min(1 << depth);
    let greys_per_index = 255 / ((1 << depth) - 1);
    let mut palette = [[0, 0, 0, 255]; 256];
    let mut at = 0;
    while at < count {
        let [red, green, blue] = if at < coloured { colours[at] } else { [0; 3] };
        let alpha = if at < translucent { alphas[at] } else { 255 };
        palette[at * greys_per_index] = [red, green, blue, alpha];
        at += 1;
    }
    palette
}

fn subimage<P>(frame_control: Chunk<'_>, picture: P, canvas: Size) -> Result<Subimage<P>, Cause> {
    let mut fields = Reader(frame_control.verified()?);
    let _sequence_number = fields.u32_be()?;
    let (width, height) = (fields.u32_be()?, fields.u32_be()?);
    let rect = Rect::new(fields.u32_be()?, fields.u32_be()?, width, height);
    if !rect.is_inside(canvas) {
        return Err(Cause::damaged(format!(
            "a frame of {} at {}, {} leaves its {canvas} canvas",
            rect.size(),
            rect.x,
            rect.y
        )));
    }
    let seconds = Duration::from_secs(fields.u16_be()?.into());
    let duration = match fields.u16_be()? {
        0 => seconds / 100,
        divisor => seconds / divisor.into(),
    };
    Ok(Subimage {
        picture,
        rect,
        duration,
        disposal: match fields.u8()? {
            1 => Disposal::Clear,
            2 => Disposal::Restore,
            _ => Disposal::Keep,
        },
        blend: match fields.u8()? {
            0 => Blend::Replace,
            _ => Blend::Over,
        },
    })
}

/// A still PNG of `chunks`. `format` is the part of the header that follows the size.
fn assemble<'c>(
    size: Size,
    format: &[u8],
    chunks: impl Iterator<Item = &'c Chunk<'c>> + Clone,
) -> Result<Vec<u8>, Cause> {
    let length: usize = chunks.clone().map(|chunk| chunk.whole.len()).sum();
    let mut file = Vec::with_capacity(length + 64);
    file.extend_from_slice(SIGNATURE);
    let header = [
        &size.width.to_be_bytes(),
        &size.height.to_be_bytes(),
        format,
    ]
    .concat();
    write_chunk(&mut file, b"IHDR", &header);
    for chunk in chunks {
        if &chunk.name == b"fdAT" {
            let mut data = Reader(chunk.verified()?);
            let _sequence_number = data.u32_be()?;
            write_chunk(&mut file, b"IDAT", data.0);
        } else {
            file.extend_from_slice(chunk.whole);
        }
    }
    file.extend_from_slice(b"\0\0\0\0IEND\xae\x42\x60\x82");
    Ok(file)
}
