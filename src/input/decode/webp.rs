//! The chunks of a still or animated WebP.
//!
//! `image`'s animation decoder paints the canvas black if the header does not declare alpha, and
//! libwebp leaves it undeclared when opaque frames move over a transparent canvas. So the chunks are
//! read here, and each frame goes to `image` as a still.

use std::time::Duration;

use image::ImageFormat;

use super::animated::{Blend, Disposal, EncodedAnimation, Subimage};
use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Document, ImageFile, repeat_from_count};
use super::profile::Profile;
use super::reader::Reader;
use super::still;
use crate::host::Limits;
use crate::pixels::Image;
use crate::runtime::{Point, Rect, Repeat, Size};

pub(super) struct WebP<'a> {
    animation: EncodedAnimation<Picture<'a>>,
    /// All the file's chunks.
    body: Reader<'a>,
}

struct Picture<'a> {
    /// The `ALPH` chunk of a lossy picture.
    alpha: Option<Chunk<'a>>,
    colour: Chunk<'a>,
    size: Size,
}

#[derive(Clone, Copy)]
struct Chunk<'a> {
    name: [u8; 4],
    data: &'a [u8],
}

impl<'a> Chunk<'a> {
    fn read(file: &mut Reader<'a>) -> Result<Self, Cause> {
        let (name, length) = (file.array()?, file.u32()? as usize);
        let data = file.take(length)?;
        // The last chunk may lack its padding.
        file.0 = file.0.get(length % 2..).unwrap_or_default();
        Ok(Self { name, data })
    }

    fn write(self, file: &mut Vec<u8>) {
        file.extend_from_slice(&self.name);
        file.extend_from_slice(&(self.data.len() as u32).to_le_bytes());
        file.extend_from_slice(self.data);
        file.resize(file.len().next_multiple_of(2), 0);
    }
}

impl<'a> WebP<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Cause> {
        let mut file = Reader(Chunk::read(&mut Reader(bytes))?.data);
        file.take(4)?;
        let body = file;
        let first = Chunk::read(&mut file)?;
        let mut header = Reader(first.data);
        let is_animated = &first.name == b"VP8X" && header.u32()? & 2 != 0;
        if !is_animated {
            let picture = Picture::read(body)?;
            let size = picture.size;
            let animation = EncodedAnimation {
                size,
                subimages: vec![Subimage::whole(picture, size)],
                repeat: Repeat::Forever,
            };
            return Ok(Self { animation, body });
        }

        let mut animation = EncodedAnimation {
            size: Size::new(header.u24()? + 1, header.u24()? + 1),
            subimages: Vec::new(),
            repeat: Repeat::Forever,
        };
        while !file.0.is_empty() {
            let chunk = Chunk::read(&mut file)?;
            let mut fields = Reader(chunk.data);
            match &chunk.name {
                b"ANIM" => {
                    let _background = fields.u32()?;
                    animation.repeat = repeat_from_count(fields.u16()?.into());
                }
                b"ANMF" => animation.subimages.push(subimage(fields)?),
                _ => {}
            }
        }
        Ok(Self { animation, body })
    }
}

impl ImageFile for WebP<'_> {
    fn dimensions(&self) -> Dimensions {
        self.animation.dimensions()
    }

    fn decode(&self, limits: Limits) -> Result<Document, Cause> {
        self.animation.render(limits, Picture::decode)
    }

    fn profile(&self) -> Option<Profile> {
        let mut body = self.body;
        let mut chunks = std::iter::from_fn(|| Chunk::read(&mut body).ok());
        let profile = chunks.find(|chunk| &chunk.name == b"ICCP")?;
        Some(Profile::Icc(profile.data.to_vec()))
    }
}

fn subimage(mut fields: Reader<'_>) -> Result<Subimage<Picture<'_>>, Cause> {
    let position = Point::new(fields.u24()? * 2, fields.u24()? * 2);
    // The picture's own size is the one that decoding allocates.
    let _size = fields.take(6)?;
    let duration = Duration::from_millis(fields.u24()?.into());
    let flags = fields.u8()?;
    let picture = Picture::read(fields)?;
    Ok(Subimage {
        rect: Rect::at(position, picture.size),
        picture,
        blend: match flags & 2 {
            0 => Blend::Over,
            _ => Blend::Replace,
        },
        disposal: match flags & 1 {
            0 => Disposal::Keep,
            _ => Disposal::Clear,
        },
        duration,
    })
}

impl<'a> Picture<'a> {
    /// The first picture among `chunks`.
    fn read(mut chunks: Reader<'a>) -> Result<Self, Cause> {
        const SIDE: u32 = (1 << 14) - 1;
        let mut alpha = None;
        loop {
            let colour = Chunk::read(&mut chunks)?;
            let mut header = Reader(colour.data);
            let size = match &colour.name {
                b"VP8 " => {
                    header.take(6)?;
                    let sides = header.u32()?;
                    Size::new(sides & SIDE, sides >> 16 & SIDE)
                }
                b"VP8L" => {
                    alpha = None;
                    header.take(1)?;
                    let sides = header.u32()?;
                    Size::new((sides & SIDE) + 1, (sides >> 14 & SIDE) + 1)
                }
                b"ALPH" => {
                    alpha = Some(colour);
                    continue;
                }
                _ => continue,
            };
            return Ok(Self {
                alpha,
                colour,
                size,
            });
        }
    }

    /// Decodes it as a WebP of its own.
    fn decode(&self, size: Size) -> Result<Image, Cause> {
        const HAS_ALPHA: [u8; 4] = [0x10, 0, 0, 0];
        let mut file = b"RIFF\0\0\0\0WEBP".to_vec();
        if let Some(alpha) = self.alpha {
            let [width, height] = [size.width - 1, size.height - 1].map(u32::to_le_bytes);
            let header = Chunk {
                name: *b"VP8X",
                data: &[&HAS_ALPHA, &width[..3], &height[..3]].concat(),
            };
            header.write(&mut file);
            alpha.write(&mut file);
        }
        self.colour.write(&mut file);
        let length = (file.len() - 8) as u32;
        file[4..8].copy_from_slice(&length.to_le_bytes());
        still::decode(ImageFormat::WebP, &file, size)
    }
}
