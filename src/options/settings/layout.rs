//! The layout options, widened to what extrusion and the texture need.

use super::options::LayoutSettings;
use super::page_sets::PageSetPlan;
use crate::atlas::{Ratio, common_multiple};
use crate::host::{Error, Result};
use crate::layout;
use crate::output::texture::{LayoutRequest, TextureOptions};
use crate::runtime::{Rotation, Size};

/// No page is wider, so no ring can be.
const MAX_EXTRUDE: u32 = 16_384;

/// Where cutouts may lie.
#[derive(Clone, Hash)]
pub(crate) struct LayoutPlan {
    pub options: layout::Options,
    /// Whether a sprite may be turned if no rule says.
    pub rotate: bool,
    /// How a turned sprite lies. It is `None` if no sprite can be turned.
    pub turn: Rotation,
    pub extrude: u32,
    /// Whether a sprite that is too large gets a page of its own, as it does unless the user has
    /// said how large pages may be.
    pub has_large_pages: bool,
    /// The side of the squares that the texture treats as one: its blocks at the last mip level.
    pub block: u32,
    /// The side of one texel at that level.
    pub texel: u32,
}

impl LayoutPlan {
    pub(super) fn new(
        settings: &LayoutSettings,
        texture: &TextureOptions,
        turn: Rotation,
    ) -> Result<Self> {
        let LayoutSettings {
            rotate,
            padding,
            extrude,
            border,
            align,
            max_size,
            fixed_size,
            power_of_two,
            square,
            multiple_of,
            equal_pages,
            max_pages,
            strategy,
            effort,
        } = *settings;
        let default = layout::Options::default();
        // Raw pages are drawn pixel for pixel, so no filter reaches past a frame.
        let is_filtered = texture.texture.raw_format().is_none();
        let padding = padding.unwrap_or(if is_filtered { default.padding } else { 0 });
        let extrude = extrude.unwrap_or(u32::from(is_filtered && padding >= 2));
        if extrude > MAX_EXTRUDE {
            return Err(Error::options(format_args!(
                "`extrude` is {extrude}, but must be from 0 to {MAX_EXTRUDE}"
            )));
        }
        let needs = texture
            .needs(LayoutRequest {
                max_size,
                extrude,
                power_of_two: power_of_two.unwrap_or(false),
            })
            .map_err(Error::options)?;
        let options = layout::Options {
            max_size: needs.max_size.unwrap_or(default.max_size),
            padding: padding.max(needs.gap).max(2 * needs.extrude),
            border: border.unwrap_or(default.border),
            rotate: turn != Rotation::None,
            power_of_two: power_of_two.unwrap_or(false) || needs.power_of_two,
            square: square.unwrap_or(false),
            multiple_of: common_multiple(multiple_of.unwrap_or(1), needs.multiple_of),
            fixed_size: fixed_size.unwrap_or(false),
            equal_pages: equal_pages.unwrap_or(false) || needs.equal_pages,
            max_pages: max_pages.into_iter().chain(needs.max_pages).min(),
            align: common_multiple(align.unwrap_or(1), needs.align),
            strategy: strategy.unwrap_or_default(),
            effort: effort.unwrap_or_default(),
        };
        // With no items this only checks the options, which spares decoding for a run that must fail.
        layout::pack(&[], &options).map_err(Error::options)?;
        Ok(Self {
            has_large_pages: needs.max_size.is_none()
                && !options.equal_pages
                && !options.fixed_size,
            options,
            rotate: rotate.unwrap_or(false),
            turn,
            extrude: needs.extrude,
            block: needs.align,
            texel: texture.texel(),
        })
    }

    /// Makes the layout hold at every scale: gaps at the smallest, the size of a page at the
    /// largest, and alignment in each.
    pub(super) fn for_all_scales(mut self, sets: &PageSetPlan) -> Result<Self> {
        let ratios = || sets.resolutions.iter().map(|resolution| resolution.ratio);
        let widened = |length: u32| {
            ratios()
                .map(|ratio| ratio.inverse().of_at_least(length))
                .max()
                .unwrap_or(length)
        };
        let narrowed = |length: u32| {
            ratios()
                .map(|ratio| ratio.inverse().of(length))
                .min()
                .unwrap_or(length)
        };
        let aligned = |step: u32| {
            let least = |ratio: Ratio| {
                Ratio::new(ratio.numerator, step.saturating_mul(ratio.denominator)).denominator
            };
            ratios().map(least).fold(1, common_multiple)
        };
        let options = &mut self.options;
        let is_power_of_two =
            |ratio: Ratio| (ratio.numerator * ratio.denominator).is_power_of_two();
        if options.power_of_two && !ratios().all(is_power_of_two) {
            return Err(Error::options(
                "pages can only be powers of two at every scale if each of the `scales` is a power of two times the first",
            ));
        }
        (self.extrude, self.texel, self.block) = (
            widened(self.extrude),
            widened(self.texel),
            aligned(self.block),
        );
        options.padding = widened(options.padding).max(self.extrude.saturating_mul(2));
        options.border = widened(options.border);
        (options.align, options.multiple_of) =
            (aligned(options.align), aligned(options.multiple_of));
        options.max_size = Size::new(
            narrowed(options.max_size.width),
            narrowed(options.max_size.height),
        );
        layout::pack(&[], options)
            .map_err(|cause| Error::options(format_args!("with these `scales`, {cause}")))?;
        Ok(self)
    }

    pub(crate) fn rotation_of(&self, placement: &layout::Placement) -> Rotation {
        if placement.rotated {
            self.turn
        } else {
            Rotation::None
        }
    }
}
