//! Readies an existing sheet to be written again with its layout as it is.

use std::borrow::Cow;

use super::emit::Baked;
use super::plan::Plan;
use crate::codegen::SourceFile;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Descriptor, Format};
use crate::owned::OwnedAtlas;
use crate::runtime::AlphaMode;
use crate::sheet::Sheet;
use crate::sprite::{self, Candidate};
use crate::texture;

pub(super) fn keep<'a>(sheet: &'a Sheet, plan: &Plan<'_>) -> Result<Baked<'a>> {
    let bad = |cause: &dyn std::fmt::Display| Error::at(ErrorKind::Options, sheet.path(), cause);
    if sheet.pages().is_empty() {
        return Err(Error::at(
            ErrorKind::BadInput,
            sheet.path(),
            "has no page, so there is nothing to write",
        ));
    }
    let (mut parts, mut warnings) = (sheet.parts().clone(), Vec::new());
    let (mut pages, page_count) = (Cow::Borrowed(sheet.pages()), parts.pages.len());
    for (index, page) in parts.pages.iter_mut().enumerate() {
        page.file_name = plan.page_file(index, page_count);
    }
    if let Some(limit) = plan.settings.texture.device.map(|_| plan.layout.max_size)
        && let Some(page) = parts.pages.iter().find(|page| !page.size.fits_in(limit))
    {
        return Err(bad(&format_args!(
            "has a page of {}, but the `device` allows {limit}; repack it",
            page.size
        )));
    }

    let wanted = plan.settings.texture.alpha_mode();
    let multiplies = parts.alpha_mode == AlphaMode::Straight && wanted != AlphaMode::Straight;
    if multiplies {
        parts.alpha_mode = wanted;
        pages
            .to_mut()
            .iter_mut()
            .for_each(|page| texture::premultiply(page, wanted));
    }
    // Descriptors keep the names as written. Constants need them distinct and without extensions.
    let mut descriptor = match sheet.original() {
        Some(original) => original.clone(),
        None => Descriptor::from_atlas(sheet.atlas()),
    };
    descriptor.alpha_mode = parts.alpha_mode;
    for (page, part) in descriptor.pages.iter_mut().zip(&parts.pages) {
        page.image = Some(part.file_name.clone());
    }
    if plan.writes(Format::Rust) {
        let names = sheet.sprite_names();
        parts
            .frames
            .iter_mut()
            .zip(names.names)
            .for_each(|(frame, name)| frame.name = name);
        parts
            .animations
            .iter_mut()
            .zip(sheet.animation_names())
            .for_each(|(animation, name)| animation.name = name);
        warnings = names.warnings;
        if parts.animations.is_empty() {
            let frames = parts.frames.iter();
            let frames: Vec<_> = frames
                .map(|frame| Candidate {
                    name: &frame.name,
                    path: sheet.path(),
                    may_animate: true,
                })
                .collect();
            parts.animations = sprite::infer(&frames, &[], &mut warnings);
        }
    }

    let reuses_pngs = !multiplies && plan.settings.page_compression.is_none();
    Ok(Baked {
        sources: vec![
            SourceFile {
                path: sheet.path(),
                label: sheet.label()
            };
            parts.frames.len()
        ],
        atlas: OwnedAtlas::new(parts).map_err(|cause| bad(&cause))?,
        pages,
        descriptor: Some(descriptor),
        pngs: if reuses_pngs { sheet.pngs() } else { &[] },
        warnings,
    })
}
