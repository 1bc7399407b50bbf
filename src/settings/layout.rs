//! The layout options, widened to what extrusion and the texture need.

use super::options::LayoutSettings;
use crate::error::{Error, Result};
use crate::layout;
use crate::runtime::Rotation;
use crate::texture::{LayoutRequest, TextureOptions};

/// No page is wider, so no ring can be.
const MAX_EXTRUDE: u32 = 16_384;

/// Where cutouts may lie.
#[derive(Hash)]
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
            .needs(LayoutRequest { max_size, extrude })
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

    pub(crate) fn rotation_of(&self, placement: &layout::Placement) -> Rotation {
        if placement.rotated {
            self.turn
        } else {
            Rotation::None
        }
    }
}

/// Zero and overflow give values that the layout refuses.
fn common_multiple(a: u32, b: u32) -> u32 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor.max(1)).saturating_mul(b)
}
