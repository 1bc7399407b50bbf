//! The `smallest` codec: each pixel is a few yes-or-no questions, arithmetic-coded with odds
//! that are learnt on the way. Every constant here is part of the format.
//!
//! Logistic mixing of more contexts would save a further tenth, for three times the decoding time.

mod coder;
mod colours;
mod links;
mod model;
mod odds;
mod spelling;
mod surroundings;
#[cfg(feature = "build")]
mod template;

use alloc::vec::Vec;

use self::coder::Decoder;
use self::model::Model;
use super::error::{Result, ensure};
use super::pieces::Pixel;
use super::wire::Reader;
use crate::runtime::Size;

pub(super) fn decode(mut coded: Reader<'_>, sizes: &[Size]) -> Result<Vec<Pixel>> {
    let templates = coded.block(|count| {
        let fits = count == sizes.len() as u64;
        ensure(fits, "a chunk has the wrong number of templates").map(|()| sizes.len())
    })?;
    let mut model = Model::new(Decoder::new(coded.bytes()?), sizes);
    coded.finish()?;
    let mut pixels = Vec::with_capacity(sizes.iter().map(|size| size.area() as usize).sum());
    for (piece, &back) in templates.iter().enumerate() {
        let template = piece.checked_sub(back.into());
        let fits = template.is_some_and(|template| sizes[template] == sizes[piece]);
        ensure(fits, "a piece's template has another size")?;
        for row in model.code_piece(piece, back.into(), &[]) {
            pixels.extend_from_slice(row);
        }
        model.coder.check()?;
    }
    model.coder.finish().map(|()| pixels)
}

#[cfg(feature = "build")]
pub(super) fn encode(mut pixels: &[Pixel], sizes: &[Size], coded: &mut super::wire::Writer) {
    let mut model = Model::new(coder::Encoder::new(), sizes);
    let mut finder = template::Finder::default();
    let mut templates = Vec::with_capacity(sizes.len());
    for (piece, &size) in sizes.iter().enumerate() {
        let (own, later) = pixels.split_at(size.area() as usize);
        let back = finder.next(own, size);
        templates.push(back);
        drop(model.code_piece(piece, back.into(), own));
        pixels = later;
    }
    coded.block(&templates, super::wire::Effort::THOROUGH);
    coded.bytes(&model.coder.finish());
}
