//! Measures the sprites that have drawings in the pixels of the first resolution.

use super::attributes::{Attributes, completed, disagreement};
use super::companion_rules::apply_companion_rules;
use super::drawings::{Drawing, FileWarning, cels_of, scaled};
use super::naming::{Naming, SourceSprites};
use super::sprite::Sprite;
use crate::atlas::{FrameMeta, Ratio, name};
use crate::host::{Error, ErrorKind, Result, WarningKind};
use crate::input::gather::NamedSource;
use crate::options::settings::{PageSetPlan, Plan};
use crate::runtime::Size;

/// `named` are the sprites of `source`, and `drawings` start with its own.
pub(super) fn fit_to_pages<'a>(
    named: &mut SourceSprites<'a>,
    source: &'a NamedSource,
    drawings: &mut [Drawing<'a>],
    naming: &Naming<'_>,
    plan: &Plan,
    warnings: &mut Vec<FileWarning<'a>>,
) -> Result<()> {
    let (sets, mut disputes) = (&plan.page_sets, Vec::new());
    let mut declared = vec![Vec::new(); named.sprites.len()];
    for animation in &named.animations {
        for &frame in &animation.data.frames {
            declared[frame].push(animation.data.name.as_str());
        }
    }
    for (sprite, mut declared) in named.sprites.iter_mut().zip(declared) {
        declared.dedup();
        let ruled = apply_companion_rules(sprite, source, &declared, drawings, naming, sets)?;
        let size = size_on_pages(sprite, drawings, plan)?;
        let own = Attributes {
            meta: std::mem::take(&mut sprite.meta),
            size: sprite.size,
            density: drawings[0].density,
        };
        sprite.meta = own.on_pages(size, sets);
        for attributes in ruled {
            let meta = std::mem::take(&mut sprite.meta);
            sprite.meta = completed(attributes.on_pages(size, sets), meta);
        }
        sprite.size = size;
        add_drawn_attributes(sprite, drawings, sets, &mut disputes);
    }
    warnings.append(&mut disputes);
    Ok(())
}

/// Large enough for every drawing, and a multiple of the unit.
fn size_on_pages(sprite: &Sprite<'_>, drawings: &[Drawing<'_>], plan: &Plan) -> Result<Size> {
    let (sets, mut size) = (&plan.page_sets, Size::default());
    for (_, drawing, cel) in cels_of(sprite, drawings) {
        let own = scaled(cel.size, sets.density(0) / drawing.density.0);
        if sprite.rules.sprite.standalone == Some(true) {
            check_needs_no_padding(sprite, drawing, cel.size, sets)?;
        }
        size = Size::new(size.width.max(own.width), size.height.max(own.height));
    }
    let longest = plan.read.limits.max_image_side;
    let largest = sets.largest().ratio.of_size(size);
    if largest != sprite.size && largest.width.max(largest.height) > longest {
        let message = format!(
            "would be {largest} once scaled, but the limit is {longest} a side; raise `max_image_side`"
        );
        return Err(Error::at(ErrorKind::Limit, sprite.path(), message));
    }
    Ok(Size::new(
        size.width.next_multiple_of(sets.unit),
        size.height.next_multiple_of(sets.unit),
    ))
}

/// Padding would make a seam wherever a sampler repeats the page. `size` is in the drawing's pixels.
fn check_needs_no_padding(
    sprite: &Sprite<'_>,
    drawing: &Drawing<'_>,
    size: Size,
    sets: &PageSetPlan,
) -> Result<()> {
    let Some(ratio) = Ratio::near(sets.density(0) / drawing.density.0) else {
        return Ok(());
    };
    let step = Ratio::new(ratio.numerator, ratio.denominator * sets.unit).denominator;
    if size.width.is_multiple_of(step) && size.height.is_multiple_of(step) {
        return Ok(());
    }
    let message = format!(
        "the sprite {:?} is `standalone` and {size}, which is not whole at every scale; \
         make its sides multiples of {step}",
        sprite.name
    );
    Err(Error::at(
        ErrorKind::DoesNotFit,
        &drawing.source.source.path,
        message,
    ))
}

/// Adds the pivot, borders and boxes that only a drawing at another scale declares. All scales share
/// one set of numbers, so `disputes` gets a warning for each file whose own cannot be used.
fn add_drawn_attributes<'a>(
    sprite: &mut Sprite<'_>,
    drawings: &[Drawing<'a>],
    sets: &PageSetPlan,
    disputes: &mut Vec<FileWarning<'a>>,
) {
    for (_, drawing, cel) in cels_of(sprite, drawings) {
        let Some(declared) = &cel.declared else {
            continue;
        };
        let drawn = declared.on_pages(sprite.size, sets);
        let is_known = |it: &FileWarning<'_>| std::ptr::eq(it.file, drawing.source);
        if !disputes.iter().any(is_known)
            && let Some(what) = disagreement(&not_ruled(&drawn, sprite), &sprite.meta, sets.unit)
        {
            let own = name::split(&sprite.origin.source.label).1;
            disputes.push(FileWarning {
                file: drawing.source,
                warning: WarningKind::DisputedAttribute.says(format!(
                    "its {what} is not where {own:?} has it, and all scales use the same one; make them agree"
                )),
            });
        }
        sprite.meta = completed(std::mem::take(&mut sprite.meta), drawn);
    }
}

/// The attributes of `meta` that no rule of the sprite replaces.
fn not_ruled(meta: &FrameMeta, sprite: &Sprite<'_>) -> FrameMeta {
    let rules = &sprite.rules.sprite;
    let mut meta = meta.clone();
    meta.marks.remove_namesakes(&sprite.rules.marks());
    meta.pivot.take_if(|_| rules.pivot.is_some());
    meta.nine_slice.take_if(|_| rules.nine_slice.is_some());
    meta
}
