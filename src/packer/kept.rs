//! Readies an existing sheet to be written again with its layout as it is.

use std::borrow::Cow;

use super::emit::Baked;
use super::plan::Plan;
use crate::atlas::{AtlasData, OwnedAtlas};
use crate::codegen::SourceFile;
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use crate::runtime::AlphaMode;
use crate::sheet::Sheet;
use crate::sprite::{self, Candidate};
use crate::texture::{self, TextureOptions};

pub(super) fn keep<'a>(sheet: &'a Sheet, plan: &Plan<'_>) -> Result<Baked<'a>> {
    let bad = |cause: &dyn std::fmt::Display| Error::at(ErrorKind::Options, sheet.path(), cause);
    if sheet.pages().is_empty() {
        return Err(Error::at(
            ErrorKind::BadInput,
            sheet.path(),
            "has no page, so there is nothing to write",
        ));
    }
    let (mut parts, mut warnings) = (sheet.data().clone(), Vec::new());
    let (mut pages, page_count) = (Cow::Borrowed(sheet.pages()), parts.pages.len());
    for (index, page) in parts.pages.iter_mut().enumerate() {
        page.file_name = plan.page_file(index, page_count);
    }
    let options = &plan.settings.texture;
    check_device(&parts, plan)
        .and_then(|()| check_alpha(parts.alpha_mode, options))
        .map_err(|cause| bad(&cause))?;
    if options.cell() > 1 && parts.frames.len() > 1 {
        let warning = "the sheet keeps its layout, so blocks and mip levels may mix neighbouring \
                       sprites; repack it to keep them apart";
        warnings.push(warning.to_owned());
    }

    let wanted = options.alpha_mode();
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

fn check_device(parts: &AtlasData, plan: &Plan<'_>) -> Result<(), String> {
    let (options, limit) = (&plan.settings.texture, plan.layout.max_size);
    for size in parts.pages.iter().map(|page| page.size) {
        if options.device.is_some() && !size.fits_in(limit) {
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
    Ok(())
}

/// Pages that are premultiplied already cannot change the light that it was done in.
fn check_alpha(mode: AlphaMode, options: &TextureOptions) -> Result<(), String> {
    let cause = match mode {
        AlphaMode::Premultiplied if options.srgb => {
            "is premultiplied, but not in the linear light that `srgb` needs; turn it off"
        }
        AlphaMode::PremultipliedLinear if options.premultiply && !options.srgb => {
            "is premultiplied in linear light; turn `srgb` on"
        }
        _ => return Ok(()),
    };
    Err(format!("{cause}, or repack the sheet"))
}
