//! The web page that shows the atlas.

use std::borrow::Cow;

use super::emitter::Emitter;
use crate::bake::Baked;
use crate::codegen;
use crate::format::{Format, OutputFile};
use crate::parallel;
use crate::preview::{self, PageFile, PageSet, Preview};
use crate::texture::{self, png};

/// `page_files` are those of every set of pages.
pub(super) fn write(emitter: Emitter<'_>, page_files: &[OutputFile]) -> OutputFile {
    let Emitter { baked, plan, .. } = emitter;
    let atlas = baked.renamed.as_ref().unwrap_or(&baked.atlas).atlas();
    let page_sets = baked.sets().map(|set| page_set(emitter, set, page_files));
    let constants = codegen::constant_paths(atlas);
    let html = preview::html(&Preview {
        name: &plan.output.name,
        atlas,
        page_sets: &Vec::from_iter(page_sets),
        frame_files: &Vec::from_iter(baked.sources.iter().map(|source| source.label)),
        frame_constants: &constants.frames,
        animation_constants: &constants.animations,
    });
    emitter.file(Format::Preview, html.into_bytes())
}

fn page_set<'a>(emitter: Emitter<'a>, baked: &Baked<'_>, written: &'a [OutputFile]) -> PageSet<'a> {
    let (atlas, output) = (baked.atlas.atlas(), emitter.plan.for_set(baked.set).output);
    let images = texture::for_preview(&baked.pages, atlas, &output.texture);
    // The layers of an array share one file.
    let pages_in_file = if output.texture.array {
        images.len()
    } else {
        1
    };
    let files = parallel::map(atlas.pages().iter().zip(&*images), |(page, image)| {
        let file = written.iter().find(|file| file.name == page.file_name());
        let png: Cow<'_, [u8]> = match file {
            Some(file) if output.writes_png() => file.bytes.as_slice().into(),
            _ => png::encode(image, output.page_compression, emitter.cache).into(),
        };
        PageFile {
            name: page.file_name().to_owned(),
            size: page.size(),
            bytes: file.map_or(png.len(), |file| file.bytes.len() / pages_in_file),
            png,
        }
    });
    let maps = &emitter.plan.page_sets.maps;
    PageSet {
        scale: baked.atlas.data().scale.0,
        map: baked.set.map.map_or("", |map| &maps[map].suffix),
        files,
    }
}
