//! The frames and chunks of a document, with the pixels still compressed.

use std::collections::HashMap;
use std::time::Duration;

use super::cel::{CelContent, LayerCel};
use super::header::Header;
use super::layer::{Layer, LayerTree};
use super::palette::{PaletteChunk, PaletteEncoding};
use super::slice::Slice;
use super::tag::Tag;
use super::tile::Tileset;
use crate::atlas::{DEFAULT_DURATION, sort};
use crate::input::decode::cause::Cause;
use crate::input::decode::reader::Reader;

#[derive(Default)]
pub(super) struct Chunks<'a> {
    /// From the bottom up, each group before its children.
    pub layers: Vec<Layer>,
    pub tilesets: HashMap<u32, Tileset<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag>,
    /// In the order of their names, since the editor reverses them whenever it saves.
    pub slices: Vec<Slice>,
    pub icc_profile: Option<&'a [u8]>,
}

pub(super) struct Frame<'a> {
    pub duration: Duration,
    /// The cels of visible layers, in the order of the layers.
    pub cels: Vec<LayerCel<'a>>,
    /// Changes that hold from this frame on.
    pub palettes: Vec<PaletteChunk<'a>>,
}

impl<'a> Frame<'a> {
    /// The cels of one layer, or of all.
    pub(super) fn cels_on(&self, layer: Option<usize>) -> &[LayerCel<'a>] {
        let Some(layer) = layer else {
            return &self.cels;
        };
        let start = self.cels.partition_point(|cel| cel.layer < layer);
        &self.cels[start..self.cels.partition_point(|cel| cel.layer <= layer)]
    }
}

/// The state that is needed only while reading.
struct Parser<'h, 'a> {
    header: &'h Header<'a>,
    file: Chunks<'a>,
    layers: LayerTree,
    /// The cels of earlier frames, by frame and layer, so that a linked cel can find its original.
    cels: HashMap<(usize, usize), LayerCel<'a>>,
    /// Whether a user data chunk would belong to the frame's latest cel.
    follows_cel: bool,
    has_rgba_palette: bool,
}

impl<'a> Chunks<'a> {
    pub(super) fn read(
        header: &Header<'a>,
        layer_patterns: Option<&[String]>,
    ) -> Result<Self, Cause> {
        let mut parser = Parser {
            header,
            file: Chunks::default(),
            layers: LayerTree::new(layer_patterns)?,
            cels: HashMap::new(),
            follows_cel: false,
            has_rgba_palette: false,
        };
        let mut frames = Reader(header.frames);
        for _ in 0..header.dimensions.frames {
            let frame = parser.frame(sized_block(&mut frames)?)?;
            parser.file.frames.push(frame);
        }
        parser.file.layers = parser.layers.into_layers()?;
        sort::by(&mut parser.file.slices, Slice::order);
        Ok(parser.file)
    }
}

/// The body of a frame or chunk. The length in front of it includes its own four bytes.
fn sized_block<'a>(outer: &mut Reader<'a>) -> Result<Reader<'a>, Cause> {
    let length = outer.u32()?.saturating_sub(4);
    outer.take(length as usize).map(Reader)
}

/// The text in a user data chunk, if it has any.
fn user_text(mut chunk: Reader<'_>) -> Option<&[u8]> {
    const HAS_TEXT: u32 = 1;
    chunk.u32().ok().filter(|flags| flags & HAS_TEXT != 0)?;
    let length = chunk.u16().ok()?;
    chunk.take(length.into()).ok().map(<[u8]>::trim_ascii)
}

/// The profile in a colour profile chunk, which may instead name sRGB or give a bare gamma.
fn icc_profile(mut chunk: Reader<'_>) -> Option<&[u8]> {
    const EMBEDDED: u16 = 2;
    chunk.u16().ok().filter(|&kind| kind == EMBEDDED)?;
    let _flags_gamma_and_padding = chunk.take(14).ok()?;
    let length = chunk.u32().ok()?;
    Some(chunk.take(length as usize).unwrap_or_default())
}

impl<'a> Parser<'_, 'a> {
    fn frame(&mut self, mut block: Reader<'a>) -> Result<Frame<'a>, Cause> {
        if block.u16()? != 0xf1fa {
            let number = self.file.frames.len() + 1;
            return Err(Cause::damaged(format!("frame {number} has no header")));
        }
        let (short_count, milliseconds) = (block.u16()?, block.u16()?);
        block.take(2)?;
        let count = match block.u32()? {
            0 => short_count.into(),
            long_count => long_count,
        };
        let mut frame = Frame {
            duration: [milliseconds, self.header.default_milliseconds]
                .into_iter()
                .find(|&milliseconds| milliseconds > 0)
                .map_or(DEFAULT_DURATION, |found| {
                    Duration::from_millis(found.into())
                }),
            cels: Vec::new(),
            palettes: Vec::new(),
        };
        for _ in 0..count {
            self.chunk(sized_block(&mut block)?, &mut frame)?;
        }
        self.follows_cel = false;
        let now = self.file.frames.len();
        self.cels
            .extend(frame.cels.iter().map(|&cel| ((now, cel.layer), cel)));
        sort::by_key(&mut frame.cels, |cel| cel.layer);
        Ok(frame)
    }

    fn chunk(&mut self, mut chunk: Reader<'a>, frame: &mut Frame<'a>) -> Result<(), Cause> {
        let kind = chunk.u16()?;
        let follows_cel = std::mem::take(&mut self.follows_cel);
        let mut palette = |encoding| frame.palettes.push(PaletteChunk { encoding, chunk });
        match kind {
            // These two only repeat the RGBA palette, where there is one, for old readers.
            0x0004 if !self.has_rgba_palette => palette(PaletteEncoding::Rgb),
            0x0011 if !self.has_rgba_palette => palette(PaletteEncoding::SixBitRgb),
            0x2019 => {
                self.has_rgba_palette = true;
                palette(PaletteEncoding::Rgba);
            }
            0x2004 => self.layers.add(chunk, self.header)?,
            0x2005 => {
                let cel = self.cel(chunk)?;
                self.follows_cel = cel.is_some();
                frame.cels.extend(cel);
            }
            // A cel's precise bounds lie between it and its user data.
            0x2006 => self.follows_cel = follows_cel,
            0x2007 => self.file.icc_profile = icc_profile(chunk),
            0x2020 if follows_cel => {
                if let Some((cel, text)) = frame.cels.last_mut().zip(user_text(chunk)) {
                    cel.user_text = text;
                }
            }
            0x2018 => self.file.tags.extend(Tag::read_all(chunk)?),
            0x2022 => self.file.slices.push(Slice::read(chunk)?),
            0x2023 => {
                let id = chunk.u32()?;
                let tileset = Tileset::read(chunk, self.header.mode)?;
                self.file.tilesets.insert(id, tileset);
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives `None` for a cel that does not show.
    fn cel(&self, mut chunk: Reader<'a>) -> Result<Option<LayerCel<'a>>, Cause> {
        let now = self.file.frames.len();
        let missing = |what| {
            let number = now + 1;
            Cause::damaged(format!(
                "a cel in frame {number} refers to a missing {what}"
            ))
        };
        let layer = chunk.u16()?.into();
        if !(self.layers.get(layer).ok_or_else(|| missing("layer"))?).shows_pixels() {
            return Ok(None);
        }
        let (x, y, opacity) = (chunk.i16()?, chunk.i16()?, chunk.u8()?);
        let (kind, z_index) = (chunk.u16()?, chunk.i16()?);
        chunk.take(5)?;
        let mut user_text: &[u8] = &[];
        let content = match kind {
            0 => CelContent::raw(chunk, self.header.mode)?,
            1 => {
                let original = self.cels.get(&(chunk.u16()?.into(), layer));
                let original = original.ok_or_else(|| missing("cel"))?;
                user_text = original.user_text;
                original.content
            }
            2 => CelContent::compressed(chunk, self.header.mode)?,
            3 => CelContent::tiles(chunk)?,
            _ => return Err(Cause::Unsupported(format!("it has a cel of type {kind}"))),
        };
        Ok(Some(LayerCel {
            layer,
            x: x.into(),
            y: y.into(),
            opacity,
            z_index,
            content,
            user_text,
        }))
    }
}
