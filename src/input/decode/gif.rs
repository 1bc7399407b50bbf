//! The blocks of a GIF, read as browsers read them.
//!
//! `image`'s animation decoder refuses files that browsers play: those without a trailer, with a
//! stray zero between blocks, or with a canvas of size zero. It also loops a GIF that should play
//! once. So the blocks are read here, and only each frame's pixels go to `image`.

use std::time::Duration;

use image::ImageFormat;

use super::animated::{Blend, Disposal, EncodedAnimation, Subimage};
use super::cause::Cause;
use super::dimensions::Dimensions;
use super::document::{Document, ImageFile};
use super::profile::Profile;
use super::reader::Reader;
use super::still;
use crate::atlas::{CollectVec, DEFAULT_DURATION};
use crate::host::Limits;
use crate::output::texture::{ArtPalette, StandIn};
use crate::pixels::Image;
use crate::runtime::{Rect, Repeat, Size};

const EXTENSION: u8 = b'!';
const PICTURE: u8 = b',';
const TRAILER: u8 = b';';
const GRAPHIC_CONTROL: u8 = 0xf9;
const APPLICATION: u8 = 0xff;
const HAS_PALETTE: u8 = 0x80;
const INTERLACED: u8 = 0x40;

/// The first sub-block of the application block that holds a colour profile.
const ICC_PROFILE: &[u8] = b"\x0bICCRGBG1012";

pub(super) struct Gif<'a> {
    animation: EncodedAnimation<Picture<'a>>,
    /// The sub-blocks of its colour profile.
    profile: Option<&'a [u8]>,
    stand_ins: Vec<StandIn>,
}

struct Picture<'a> {
    /// From 2 to 256 RGB colours, a power of two.
    palette: &'a [u8],
    transparent: Option<u8>,
    interlaced: bool,
    /// The code size and the sub-blocks.
    data: &'a [u8],
}

/// What a graphic control block says about the next picture.
#[derive(Clone, Copy, Default)]
struct GraphicControl {
    flags: u8,
    hundredths: u16,
    transparent: u8,
}

impl<'a> Gif<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self, Cause> {
        let mut file = Reader(bytes);
        file.take(6)?;
        let mut size = Size::new(file.u16()?.into(), file.u16()?.into());
        let [flags, _background, _aspect] = file.array()?;
        let shared_palette = palette(&mut file, flags)?;

        let (mut subimages, mut repeat, mut control) = (Vec::new(), Repeat::Times(1), None);
        let mut profile = None;
        loop {
            match file.u8() {
                Ok(PICTURE) => {
                    let control = control.take().unwrap_or_default();
                    subimages.push(subimage(&mut file, control, shared_palette)?);
                }
                Ok(EXTENSION) => match (file.u8()?, sub_blocks(&mut file)?) {
                    (GRAPHIC_CONTROL, &[4, flags, low, high, transparent, ..]) => {
                        control = Some(GraphicControl {
                            flags,
                            hundredths: u16::from_le_bytes([low, high]),
                            transparent,
                        });
                    }
                    (APPLICATION, blocks) => {
                        repeat = looping(blocks).unwrap_or(repeat);
                        profile = profile.or(blocks.strip_prefix(ICC_PROFILE));
                    }
                    _ => {}
                },
                // Some writers end a picture's data twice.
                Ok(0) => {}
                Ok(TRAILER) => break,
                // Some leave out the trailer.
                Err(_) if control.is_none() && !subimages.is_empty() => break,
                Err(cause) => return Err(cause),
                Ok(other) => {
                    return Err(Cause::damaged(format!("it has a block of type {other}")));
                }
            }
        }
        // The canvas grows to hold the first picture.
        if let Some(Subimage { rect, .. }) = subimages.first() {
            size = Size::new(size.width.max(rect.right()), size.height.max(rect.bottom()));
        }
        let animation = EncodedAnimation {
            size,
            subimages,
            repeat,
        };
        Ok(Self {
            animation,
            profile,
            stand_ins: Vec::new(),
        })
    }
}

impl ImageFile for Gif<'_> {
    fn dimensions(&self) -> Dimensions {
        self.animation.dimensions()
    }

    fn decode(&self, limits: Limits) -> Result<Document, Cause> {
        self.animation.render(limits, |picture, size| {
            picture.decode(size, &self.stand_ins)
        })
    }

    fn palette(&self) -> Option<ArtPalette> {
        let of_picture = |Subimage { picture, .. }: &Subimage<Picture<'_>>| {
            let colours = picture.palette.as_chunks().0.iter();
            ArtPalette {
                colours: colours.map(|&[r, g, b]| [r, g, b, 255]).collect_vec(),
                transparent: picture.transparent,
            }
        };
        // Each picture may have a palette of its own.
        let mut palettes = self.animation.subimages.iter().map(of_picture);
        let mut shared = palettes.next()?;
        palettes.all(|other| shared.merge(&other)).then_some(shared)
    }

    fn use_stand_ins(&mut self, stand_ins: &[StandIn]) {
        self.stand_ins = stand_ins.to_vec();
    }

    fn profile(&self) -> Option<Profile> {
        let (mut blocks, mut bytes) = (Reader(self.profile?), Vec::new());
        while let Ok(length @ 1..) = blocks.u8() {
            bytes.extend_from_slice(blocks.take(length.into()).ok()?);
        }
        Some(Profile::Icc(bytes))
    }
}

impl Picture<'_> {
    /// Decodes it as a GIF of its own.
    fn decode(&self, size: Size, stand_ins: &[StandIn]) -> Result<Image, Cause> {
        let sides = [size.width as u16, size.height as u16].map(u16::to_le_bytes);
        let sides = sides.as_flattened();
        let palette_bits = (self.palette.len() / 3).ilog2() as u8;
        let mut palette = self.palette.to_vec();
        StandIn::put_into(stand_ins, palette.as_chunks_mut::<3>().0);
        let file = [
            b"GIF89a",
            sides,
            &[HAS_PALETTE | (palette_bits - 1), 0, 0],
            &palette,
            &[
                EXTENSION,
                GRAPHIC_CONTROL,
                4,
                self.transparent.is_some().into(),
            ],
            &[0, 0, self.transparent.unwrap_or(0), 0],
            &[PICTURE, 0, 0, 0, 0],
            sides,
            &[if self.interlaced { INTERLACED } else { 0 }],
            self.data,
            &[TRAILER],
        ];
        still::decode(ImageFormat::Gif, &file.concat(), size)
    }
}

fn subimage<'a>(
    file: &mut Reader<'a>,
    control: GraphicControl,
    shared_palette: Option<&'a [u8]>,
) -> Result<Subimage<Picture<'a>>, Cause> {
    let mut field = || file.u16().map(u32::from);
    let rect = Rect::new(field()?, field()?, field()?, field()?);
    let flags = file.u8()?;
    let palette = palette(file, flags)?
        .or(shared_palette)
        .ok_or_else(|| Cause::damaged("a frame has no palette"))?;
    let start = file.0;
    let _code_size = file.u8()?;
    let length = 1 + sub_blocks(file)?.len();
    Ok(Subimage {
        picture: Picture {
            palette,
            transparent: (control.flags & 1 != 0).then_some(control.transparent),
            interlaced: flags & INTERLACED != 0,
            data: &start[..length],
        },
        rect,
        blend: Blend::Over,
        disposal: match control.flags >> 2 & 7 {
            2 => Disposal::Clear,
            // Netscape wrote 4 for 3.
            3 | 4 => Disposal::Restore,
            _ => Disposal::Keep,
        },
        duration: match control.hundredths {
            0 | 1 => DEFAULT_DURATION,
            hundredths => Duration::from_millis(u64::from(hundredths) * 10),
        },
    })
}

fn palette<'a>(file: &mut Reader<'a>, flags: u8) -> Result<Option<&'a [u8]>, Cause> {
    (flags & HAS_PALETTE != 0)
        .then(|| file.take(6 << (flags & 7)))
        .transpose()
}

/// A run of sub-blocks, with their lengths and the empty one that ends it.
fn sub_blocks<'a>(file: &mut Reader<'a>) -> Result<&'a [u8], Cause> {
    let mut end = 0;
    while let Some(&length @ 1..) = file.0.get(end) {
        end += 1 + usize::from(length);
    }
    file.take(end + 1)
}

/// Reads a loop block, whose count leaves out the first play.
fn looping(blocks: &[u8]) -> Option<Repeat> {
    let count = (blocks.strip_prefix(b"\x0bNETSCAPE2.0\x03\x01"))
        .or_else(|| blocks.strip_prefix(b"\x0bANIMEXTS1.0\x03\x01"))?;
    Some(match Reader(count).u16().ok()? {
        0 => Repeat::Forever,
        again => Repeat::Times(u32::from(again) + 1),
    })
}
