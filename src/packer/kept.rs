//! Readies an existing sheet to be written again with its layout as it is.

use std::borrow::Cow;

use super::emit::Baked;
use super::plan::Plan;
use crate::codegen::SourceFile;
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use crate::owned::{AtlasParts, OwnedAtlas};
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
    warnings.extend(check_texture(&parts, plan).map_err(|cause| bad(&cause))?);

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
    let mut descriptor = sheet.without_pixels();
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
        warnings.extend(names.warnings);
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

/// Refuses what the texture options cannot make of the sheet, and warns of what they may spoil.
fn check_texture(parts: &AtlasParts, plan: &Plan<'_>) -> Result<Option<String>, String> {
    let options = &plan.settings.texture;
    let limit = plan.layout.max_size;
    for size in parts
        .pages
        .iter()
        .map(|page| page.size)
        .filter(|_| options.device.is_some())
    {
        if !size.fits_in(limit) {
            return Err(format!(
                "has a page of {size}, but the `device` allows {limit}; repack it"
            ));
        }
        if options.needs_power_of_two() && !size.area().is_power_of_two() {
            return Err(format!(
                "has a page of {size}, but mip levels on this `device` need powers of two; repack it"
            ));
        }
    }
    match (parts.alpha_mode, options.premultiply, options.srgb) {
        (AlphaMode::Premultiplied, _, true) => Err(
            "is premultiplied, but not in the linear light that `srgb` needs; turn it off, or repack the sheet".into(),
        ),
        (AlphaMode::PremultipliedLinear, true, false) => Err(
            "is premultiplied in linear light; turn `srgb` on, or repack the sheet".into(),
        ),
        _ => Ok((options.cell() > 1 && parts.frames.len() > 1).then(|| {
            "the sheet keeps its layout, so blocks and mip levels may mix neighbouring sprites; \
             repack it to keep them apart"
                .into()
        })),
    }
}
