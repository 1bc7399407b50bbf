//! Readies an existing sheet to be written again with its layout as it is.

use std::borrow::Cow;

use super::baked::{Baked, BakedSet, KeptSheet, Origin};
use super::originals;
use crate::atlas::{AtlasData, CollectVec, OwnedAtlas};
use crate::format::Format;
use crate::host::{Error, ErrorKind, Result, Warnings};
use crate::input::load::{Candidate, Numbers, infer};
use crate::input::sheet::Sheet;
use crate::options::settings::{PageSetId, PerSet, Plan, Settings};
use crate::output::codegen::SourceFile;
use crate::output::texture::TextureOptions;
use crate::pixels::premultiply;
use crate::runtime::AlphaMode;

pub(crate) fn keep<'a>(
    sheet: &'a Sheet,
    settings: &Settings,
    plan: &Plan,
    warnings: &mut Warnings,
) -> Result<Baked<'a>> {
    let bad = |cause: &dyn std::fmt::Display| Error::at(ErrorKind::Options, sheet.path(), cause);
    if sheet.pages().is_empty() {
        return Err(Error::at(
            ErrorKind::BadInput,
            sheet.path(),
            "has no page, so there is nothing to write",
        ));
    }
    let output = &plan.output;
    let is_xml_only = output.formats == [Format::Sparrow] && output.templates.is_empty();
    if sheet.has_mirrored_frames() && !is_xml_only {
        return Err(bad(
            &"has frames with `flipX` or `flipY`, which only Sparrow XML can hold; \
                         repack it, so that their pixels are mirrored",
        ));
    }
    let mut data = sheet.data().clone();
    let unscaled = output.name.strip_suffix(&format!("@{}x", data.scale));
    data.name = unscaled.unwrap_or(&output.name).to_owned();
    let (mut pages, page_count) = (Cow::Borrowed(sheet.pages()), data.pages.len());
    for (index, page) in data.pages.iter_mut().enumerate() {
        page.file_name = plan.page_file(PageSetId::BASE, index, page_count);
    }
    let options = &plan.output.texture;
    check_device(&data, plan)
        .and_then(|()| check_alpha(data.alpha_mode, options))
        .map_err(|cause| bad(&cause))?;
    if options.cell() > 1 && data.frames.len() > 1 {
        let warning = "the sheet keeps its layout, so blocks and mip levels may mix neighbouring \
                       sprites; repack it to keep them apart";
        warnings.push(warning.to_owned().into());
    }

    let wanted = options.alpha_mode();
    let multiplies = data.alpha_mode == AlphaMode::Straight && wanted != AlphaMode::Straight;
    if multiplies {
        data.alpha_mode = wanted;
        pages
            .to_mut()
            .iter_mut()
            .for_each(|page| premultiply(page, wanted));
    }
    let originals = originals::of_sheet(sheet, &pages, plan);
    originals::name_jpeg_pages(&mut data, &originals);
    // Descriptors keep the names as written.
    let mut descriptor = sheet.without_pixels();
    descriptor.alpha_mode = data.alpha_mode;
    for (page, written) in descriptor.pages.iter_mut().zip(&data.pages) {
        page.image = Some(written.file_name.clone());
    }
    let mut renamed = None;
    if plan.output.writes(Format::Rust) || !plan.output.templates.is_empty() {
        name_for_constants(&mut data, sheet, warnings);
    } else if plan.output.writes(Format::Preview) {
        // Asking for a preview must not change the names in a bundle.
        let mut data = data.clone();
        name_for_constants(&mut data, sheet, warnings);
        renamed = Some(OwnedAtlas::new(data).map_err(|cause| bad(&cause))?);
    }

    let reuses_pngs = !multiplies && settings.outputs.page_compression.is_none();
    let (path, label) = (sheet.path(), sheet.label());
    Ok(Baked {
        origin: Origin::Kept(Box::new(KeptSheet {
            path,
            descriptor,
            renamed,
            pngs: if reuses_pngs { sheet.pngs() } else { &[] },
        })),
        sources: vec![SourceFile { path, label }; data.frames.len()],
        sets: PerSet::only(BakedSet {
            id: PageSetId::BASE,
            atlas: OwnedAtlas::new(data).map_err(|cause| bad(&cause))?,
            pages,
            indexed: None,
            extrude: plan.layout.extrude,
            originals,
        }),
    })
}

/// Constants and templates need names that are distinct and have no extensions.
fn name_for_constants(data: &mut AtlasData, sheet: &Sheet, warnings: &mut Warnings) {
    let names = sheet.sprite_names();
    data.frames
        .iter_mut()
        .zip(names.names)
        .for_each(|(frame, name)| frame.name = name);
    data.animations
        .iter_mut()
        .zip(sheet.animation_names())
        .for_each(|(animation, name)| animation.name = name);
    warnings.extend(names.warning);
    if !sheet.lists_its_animations() {
        let frames = data.frames.iter().enumerate();
        let frames = frames
            .map(|(index, frame)| Candidate {
                name: &frame.name,
                path: sheet.path(),
                numbers: match data.is_glyph(index) {
                    true => Numbers::NoFrames,
                    false => Numbers::Unsure {
                        size: frame.source_size,
                        scale: None,
                    },
                },
                is_quiet: false,
            })
            .collect_vec();
        data.animations = infer(&frames, &[], warnings);
    }
}

fn check_device(data: &AtlasData, plan: &Plan) -> Result<(), String> {
    let (options, limit) = (&plan.output.texture, plan.layout.options.max_size);
    for size in data.pages.iter().map(|page| page.size) {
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
