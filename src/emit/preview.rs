//! The web page that shows the atlas.

use std::borrow::Cow;

use rayon::prelude::*;

use super::emitter::Emitter;
use crate::codegen;
use crate::format::{Format, OutputFile};
use crate::pixels::Image;
use crate::preview::{self, PageFile, PageSet, Preview};
use crate::texture::{self, png};

pub(super) fn write<'a>(emitter: Emitter<'_>, page_files: &'a [OutputFile]) -> OutputFile {
    let Emitter { baked, plan, cache } = emitter;
    let atlas = baked.renamed.as_ref().unwrap_or(&baked.atlas).atlas();
    let pages = &baked.pages;
    // The files of the first set of pages come first.
    let is_own = |file: &&OutputFile| {
        atlas
            .pages()
            .iter()
            .any(|page| page.file_name() == file.name)
    };
    let page_files = &page_files[..page_files.iter().take_while(is_own).count()];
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
    let file = |(index, png): (usize, Cow<'a, [u8]>)| PageFile {
        name: atlas.pages()[index].file_name().to_owned(),
        size: pages[index].size(),
        bytes: match page_files {
            [] => png.len(),
            [array] => array.bytes.len() / pages.len(),
            files => files[index].bytes.len(),
        },
        png,
    };
    let colour = PageSet {
        scale: 1.0,
        map: "",
        files: pngs.into_iter().enumerate().map(file).collect(),
    };
    let constants = codegen::constant_paths(atlas);
    let html = preview::html(&Preview {
        name: &plan.output.name,
        atlas,
        page_sets: &[colour],
        frame_files: &Vec::from_iter(baked.sources.iter().map(|source| source.label)),
        frame_constants: &constants.frames,
        animation_constants: &constants.animations,
    });
    emitter.file(Format::Preview, html.into_bytes())
}
