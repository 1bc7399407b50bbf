//! The texture options, and what they ask of the layout.

use super::device::Device;
use super::kind::{Container, Encoding, Texture};
use crate::layout;
use crate::runtime::{AlphaMode, RawFormat, Size};

/// Direct3D's limits, which DDS loaders enforce whatever the device.
const MOST_LAYERS: u32 = 2048;
const MOST_MIP_LEVELS: u32 = 15;

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct TextureOptions {
    pub texture: Texture,
    pub srgb: bool,
    pub premultiply: bool,
    /// How many mip levels there are, counting the page itself.
    pub mip_levels: Option<u32>,
    pub array: bool,
    pub device: Option<Device>,
    /// Whether the pages are those of a normal map.
    pub holds_normals: bool,
    pub dither: bool,
    pub supercompress: bool,
    /// Whether the file's rows run from the bottom.
    pub flip_y: bool,
}

/// The layout options that the user asked for, as far as they affect textures.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LayoutRequest {
    /// `None` unless the user set it.
    pub max_size: Option<Size>,
    pub extrude: u32,
    pub power_of_two: bool,
}

/// What the layout must provide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LayoutRequirements {
    /// The user's limit, or else the device's.
    pub max_size: Option<Size>,
    pub max_pages: Option<u32>,
    /// Each frame's x and y must be multiples of this.
    pub align: u32,
    /// Each page's width and height must be multiples of this.
    pub multiple_of: u32,
    /// The least distance between two frames.
    pub gap: u32,
    /// The extrusion, which is at least what the user asked for.
    pub extrude: u32,
    pub power_of_two: bool,
    pub equal_pages: bool,
}

impl TextureOptions {
    pub(crate) fn alpha_mode(&self) -> AlphaMode {
        match (self.premultiply, self.srgb) {
            (false, _) => AlphaMode::Straight,
            (true, false) => AlphaMode::Premultiplied,
            (true, true) => AlphaMode::PremultipliedLinear,
        }
    }

    /// A warning if `dither` is on but the texture does not reduce colours.
    pub(crate) fn unused_dither(&self) -> Option<String> {
        let is_reduced = match self.texture.raw_format() {
            Some(format) => !matches!(format, RawFormat::Rgba8 | RawFormat::Gray8),
            None => self.texture == Texture::Png8,
        };
        (self.dither && !is_reduced)
            .then(|| format!("`dither` does nothing to {} pages", self.texture))
    }

    pub(super) fn levels(&self) -> u32 {
        self.mip_levels.unwrap_or(1)
    }

    /// What the layout must provide, or why these options cannot be met together.
    pub(crate) fn needs(&self, request: LayoutRequest) -> Result<LayoutRequirements, String> {
        self.check_texture()?;
        if request.power_of_two && !self.cell().is_power_of_two() {
            return Err(format!(
                "the sides of {} pages are multiples of 6, so they cannot be powers of two; \
                 turn `power_of_two` off, or choose {}-astc4x4",
                self.texture,
                self.texture.extension()
            ));
        }
        if let Some(device) = self.device {
            self.check_device(device, request)?;
        }
        let limits = self.device.map(Device::limits);
        let limits = limits.as_ref();
        let max_size = request
            .max_size
            .or(limits.map(|limits| Size::new(limits.side, limits.side)));

        let align = self.cell();
        self.check_room(
            align,
            max_size.unwrap_or(layout::Options::default().max_size),
        )?;
        let extrude = match request.extrude {
            0 => 0,
            extrude => extrude.max(self.texel()),
        };
        let layers = limits
            .and_then(|limits| limits.layers)
            .unwrap_or(MOST_LAYERS);
        Ok(LayoutRequirements {
            max_size,
            max_pages: self.array.then_some(layers),
            align,
            multiple_of: align,
            gap: self.gap(extrude, align),
            extrude,
            power_of_two: self.needs_power_of_two(),
            equal_pages: self.array,
        })
    }

    pub(crate) fn needs_power_of_two(&self) -> bool {
        self.levels() > 1
            && (self.device).is_some_and(|device| device.limits().mips_need_power_of_two)
    }

    /// The side, in pixels of the page, of one texel of the smallest mip level.
    pub(crate) fn texel(&self) -> u32 {
        1 << (self.levels() - 1)
    }

    /// The side, in pixels of the page, of what the smallest level encodes as one: a block or a texel.
    pub(crate) fn cell(&self) -> u32 {
        self.texel() * self.texture.encoding().block_side()
    }

    /// The gap that keeps two sprites out of the same cell of `align` pixels.
    ///
    /// A sprite's *halo* is the pixels around it that hold its colour or are sampled with it.
    /// Frames start on a cell boundary, so the halo before a frame takes whole cells:
    ///
    /// ```text
    /// |AAAA|AAa.|...b|BBBB|    frames A and B with halos a and b, in cells of 4
    /// ```
    fn gap(&self, extrude: u32, align: u32) -> u32 {
        let mipped = self.levels() > 1;
        // Filtering reaches one texel past the frame, whether or not it is extruded.
        let sampled = if mipped {
            extrude.max(self.texel())
        } else {
            extrude
        };
        // Each level bleeds colour one texel past what is visible.
        let bled = if mipped && !self.premultiply {
            extrude.saturating_add(self.texel())
        } else {
            0
        };
        let after = sampled.max(bled);
        // A texel that is bled from the extrusion is never sampled, so two neighbours can share it.
        // They cannot share a compressed block, whose texels affect each other.
        let before = if self.texture.encoding() == Encoding::Rgba8 {
            sampled
        } else {
            after
        };
        after.saturating_add(before.div_ceil(align).saturating_mul(align))
    }

    fn check_texture(&self) -> Result<(), String> {
        let levels = self.levels();
        if !(1..=MOST_MIP_LEVELS).contains(&levels) {
            return Err(format!(
                "{levels} mip levels were asked for; choose from 1 (the page alone) to {MOST_MIP_LEVELS}"
            ));
        }
        let cannot_hold = |file, what| {
            Err(format!(
                "{file} cannot hold {what}; choose a DDS or KTX2 texture, such as dds-rgba8 or ktx2-rgba8"
            ))
        };
        let container = self.texture.container();
        if self.supercompress && container != Container::Ktx2 {
            return Err(format!(
                "`supercompress` needs KTX2 pages, but these are {}; turn it off, or choose a `texture` such as {}",
                self.texture,
                self.texture
                    .alike_in(Container::Ktx2)
                    .unwrap_or(Texture::Ktx2Rgba8)
            ));
        }
        if self.flip_y && container != Container::Ktx {
            return Err(format!(
                "`flip_y` needs KTX 1 pages, but these are {}; turn it off, or choose a `texture` such as {}",
                self.texture,
                self.texture
                    .alike_in(Container::Ktx)
                    .unwrap_or(Texture::KtxAstc4x4)
            ));
        }
        match container {
            Container::Png if levels > 1 => cannot_hold("a PNG", "mip levels"),
            Container::Png if self.array => cannot_hold("a PNG", "a texture array"),
            Container::Raw(_) if levels > 1 => cannot_hold("a raw page", "mip levels"),
            Container::Raw(_) if self.array => cannot_hold("a raw page", "a texture array"),
            Container::Raw(format) if self.premultiply && !can_premultiply(format) => Err(format!(
                "{} pages cannot be premultiplied; turn `premultiply` off, or choose raw-rgba8 or raw-rgba4444",
                self.texture
            )),
            Container::Png if self.texture == Texture::Png8 && !cfg!(feature = "palette") => {
                Err(self.texture.missing_feature())
            }
            Container::Dds | Container::Ktx | Container::Ktx2
                if !self.texture.encoding().is_built() =>
            {
                Err(self.texture.missing_feature())
            }
            _ => Ok(()),
        }
    }

    fn check_device(&self, device: Device, request: LayoutRequest) -> Result<(), String> {
        let limits = device.limits();
        let largest = Size::new(limits.side, limits.side);
        if let Some(size) = request.max_size.filter(|size| !size.fits_in(largest)) {
            return Err(format!(
                "{device} allows pages up to {largest}, but the maximum size is {size}; \
                 lower it, leave it unset or choose a later device"
            ));
        }
        if self.texture.encoding() == Encoding::Bc7 && !limits.has_bc7 {
            return Err(format!(
                "BC7 needs {} or later, but the device is {device}; choose {}-bc3 or a later device",
                Device::D3d11_0,
                self.texture.extension()
            ));
        }
        if self.texture.encoding().is_for_phones() && !limits.has_phone_blocks {
            return Err(format!(
                "Direct3D cannot load {} pages, but the device is {device}; choose dds-bc3, or the device {}",
                self.texture,
                Device::WebGl2
            ));
        }
        if self.array && limits.layers.is_none() {
            return Err(format!(
                "texture arrays need {} or later, but the device is {device}; \
                 turn the array off or choose a later device",
                Device::D3d10_0
            ));
        }
        Ok(())
    }

    fn check_room(&self, align: u32, max_size: Size) -> Result<(), String> {
        if align == 1 || Size::new(align, align).fits_in(max_size) {
            return Ok(());
        }
        let (texture, levels) = (self.texture, self.levels());
        let (subject, way_out) = match levels {
            1 => (texture.to_string(), "raise it"),
            _ => (
                format!("{texture} with {levels} mip levels"),
                "raise it or ask for fewer levels",
            ),
        };
        Err(format!(
            "{subject} needs pages of at least {align}x{align}, but the maximum size is {max_size}; {way_out}"
        ))
    }
}

/// The other raw formats turn alpha on or off, which would leave the edges dark.
fn can_premultiply(format: RawFormat) -> bool {
    matches!(format, RawFormat::Rgba8 | RawFormat::Rgba4444)
}

#[cfg(all(test, not(feature = "gpu")))]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_texture_names_the_feature_that_it_needs() {
        let options = TextureOptions {
            texture: Texture::DdsBc3,
            ..TextureOptions::default()
        };
        let message = options
            .needs(LayoutRequest {
                max_size: None,
                extrude: 1,
                power_of_two: false,
            })
            .unwrap_err();
        assert!(
            message.contains("dds-bc3") && message.contains("`gpu`"),
            "{message}"
        );
    }
}
