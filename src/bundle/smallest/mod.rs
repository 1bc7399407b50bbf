//! The `smallest` codec. Each pixel is coded as the answers to a few yes-or-no questions, such as
//! "is it the colour on its left?". An arithmetic coder stores the answers, using probabilities
//! that it learns from earlier answers. Every constant here is part of the format.
//!
//! Logistic mixing of more contexts would save a further tenth, for three times the decoding time.

mod coder;
mod colours;
mod matches;
mod model;
mod neighbourhood;
mod probability;
#[cfg(feature = "build")]
mod reference;
mod residual;

use alloc::vec::Vec;

use self::coder::Decoder;
use self::model::Model;
use super::error::{Result, ensure};
use super::subimages::Pixel;
use super::wire::Reader;
use crate::runtime::Size;

pub(super) fn decode(mut coded: Reader<'_>, sizes: &[Size]) -> Result<Vec<Pixel>> {
    let references = coded.block(|count| {
        let fits = count == sizes.len() as u64;
        ensure(fits, "a chunk has the wrong number of references").map(|()| sizes.len())
    })?;
    let mut model = Model::new(Decoder::new(coded.bytes()?), sizes);
    coded.finish()?;
    let mut pixels = Vec::with_capacity(sizes.iter().map(|size| size.area() as usize).sum());
    for (subimage, &back) in references.iter().enumerate() {
        let reference = subimage.checked_sub(back.into());
        let fits = reference.is_some_and(|reference| sizes[reference] == sizes[subimage]);
        ensure(fits, "a subimage's reference has another size")?;
        for row in model.code_subimage(subimage, back.into(), &[]) {
            pixels.extend_from_slice(row);
        }
        model.coder.check()?;
    }
    model.coder.finish().map(|()| pixels)
}

#[cfg(feature = "build")]
pub(super) fn encode(mut pixels: &[Pixel], sizes: &[Size], coded: &mut super::wire::Writer) {
    let mut model = Model::new(coder::Encoder::new(), sizes);
    let mut finder = reference::ReferenceFinder::default();
    let mut references = Vec::with_capacity(sizes.len());
    for (subimage, &size) in sizes.iter().enumerate() {
        let (own, later) = pixels.split_at(size.area() as usize);
        let back = finder.next(own, size);
        references.push(back);
        drop(model.code_subimage(subimage, back.into(), own));
        pixels = later;
    }
    coded.block(&references, super::wire::Effort::THOROUGH);
    coded.bytes(&model.coder.finish());
}
