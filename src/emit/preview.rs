//! The web page that shows the atlas.

use std::borrow::Cow;

use rayon::prelude::*;

use super::emitter::Emitter;
use crate::codegen;
use crate::format::{Format, OutputFile};
use crate::pixels::Image;
use crate::preview::{self, Preview};
use crate::texture::{self, png};

pub(super) fn write(emitter: Emitter<'_>, page_files: &[OutputFile]) -> OutputFile {
    let Emitter { baked, plan, cache } = emitter;
    let (atlas, pages) = (baked.atlas.atlas(), &baked.pages);
    let pngs: Vec<Cow<'_, [u8]>> = if plan.output.writes_png() {
        page_files
            .iter()
            .map(|file| file.bytes.as_slice().into())
            .collect()
    } else {
        let encode = |page: &Image| png::encode(page, plan.output.page_compression, cache).into();
        let shown = texture::for_preview(pages, atlas, &plan.output.texture);
        shown.par_iter().map(encode).collect()
    };
    let page_bytes = |page: usize| match page_files {
        [] => pngs[page].len(),
        [array] => array.bytes.len() / pages.len(),
        files => files[page].bytes.len(),
    };
    let constants = codegen::constant_paths(atlas);
    let html = preview::html(&Preview {
        name: &plan.output.name,
        atlas,
        page_pngs: &Vec::from_iter(pngs.iter().map(AsRef::as_ref)),
        page_bytes: &Vec::from_iter((0..pages.len()).map(page_bytes)),
        frame_constants: &constants.frames,
        animation_constants: &constants.animations,
    });
    emitter.file(Format::Preview, html.into_bytes())
}
