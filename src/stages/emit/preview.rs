//! The web page that shows the atlas.

use std::borrow::Cow;

use super::emitter::Emitter;
use crate::atlas::CollectVec;
use crate::format::{Format, OutputFile};
use crate::host::parallel;
use crate::output::preview::{FacingsGroup, PageFile, PageSet, Preview};
use crate::output::texture::png;
use crate::output::{codegen, preview, texture};
use crate::stages::bake::{BakedSet, Origin};

/// `page_files` are those of every set of pages.
pub(super) fn write(emitter: Emitter<'_>, page_files: &[OutputFile]) -> OutputFile {
    let Emitter { baked, plan, .. } = emitter;
    let renamed = match &baked.origin {
        Origin::Kept(sheet) => sheet.renamed.as_ref(),
        Origin::Packed => None,
    };
    let atlas = renamed.unwrap_or(baked.atlas()).atlas();
    let page_sets = baked
        .sets
        .iter()
        .map(|set| page_set(emitter, set, page_files));
    let constants = codegen::constant_paths(atlas);
    let facings = codegen::facings_paths(renamed.unwrap_or(baked.atlas()));
    let html = preview::html(&Preview {
        name: &plan.output.name,
        atlas,
        page_sets: &page_sets.collect_vec(),
        frame_files: &baked
            .sources
            .iter()
            .map(|source| source.label)
            .collect_vec(),
        frame_constants: &constants.frames,
        animation_constants: &constants.animations,
        font_constants: &constants.fonts,
        tile_map_constants: &constants.tile_maps,
        facings: &facings.iter().map(facings_group).collect_vec(),
    });
    emitter.file(Format::Preview, html.into_bytes())
}

fn facings_group(path: &codegen::FacingsPath) -> FacingsGroup<'_> {
    FacingsGroup {
        constant: &path.constant,
        is_animated: path.is_animated,
        members: &path.members,
    }
}

fn page_set<'a>(
    emitter: Emitter<'a>,
    set: &BakedSet<'_>,
    written: &'a [OutputFile],
) -> PageSet<'a> {
    let (atlas, output) = (set.atlas.atlas(), emitter.plan.output_of(set.id));
    let images = texture::for_preview(&set.pages, atlas, &output.texture);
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
    PageSet {
        scale: set.atlas.data().scale.0,
        map: emitter.plan.page_sets.suffix(set.id).unwrap_or_default(),
        files,
    }
}
