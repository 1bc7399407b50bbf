//! The builder's options.

use super::Packer;
use crate::compression::Compression;
use crate::format::Format;
use crate::layout::{Effort, Strategy};
use crate::runtime::Size;
use crate::texture::{Device, Texture};

/// Sprites.
impl Packer {
    /// Cuts transparent margins. The default is off, since some engines cannot draw the result.
    pub fn trim(self, on: bool) -> Self {
        self.choose(move |settings| settings.trims = on)
    }

    /// The highest alpha that trimming counts as transparent. The default is 0.
    pub fn trim_threshold(self, alpha: u8) -> Self {
        self.choose(move |settings| settings.trim.threshold = alpha)
    }

    /// Transparent pixels that trimming keeps on each side, so that a filtered edge stays soft.
    /// The default is 0.
    pub fn trim_margin(self, pixels: u32) -> Self {
        self.choose(move |settings| settings.trim.margin = pixels)
    }

    /// Gives transparent pixels beside visible ones their colour, so that filtering shows no
    /// fringe. Other transparent pixels are zero. The default is on.
    pub fn bleed(self, on: bool) -> Self {
        self.choose(move |settings| settings.bleed = on)
    }

    /// Lets sprites with equal pixels share a rectangle; each keeps its own offset.
    /// The default is on, except under [`Strategy::Grid`].
    pub fn dedupe(self, on: bool) -> Self {
        self.choose(move |settings| settings.dedupe = Some(on))
    }
}

/// Layout.
impl Packer {
    /// Allows quarter turns. The default is off, since some engines cannot draw the result.
    pub fn rotate(self, on: bool) -> Self {
        self.choose(move |settings| settings.layout.rotate = on)
    }

    /// The least distance between two frames. The default is 2.
    pub fn padding(self, pixels: u32) -> Self {
        self.choose(move |settings| settings.layout.padding = pixels)
    }

    /// Repeats each frame's edge pixels into the gap, which grows to twice this if it must.
    /// The page's edge may cut the ring off. The default is 1, or 0 if the padding is under 2.
    pub fn extrude(self, pixels: u32) -> Self {
        self.choose(move |settings| settings.extrude = Some(pixels))
    }

    /// The margin inside the page's edge. The default is 0.
    pub fn border(self, pixels: u32) -> Self {
        self.choose(move |settings| settings.layout.border = pixels)
    }

    /// Puts each frame's top-left corner on a multiple of this. The default is 1.
    pub fn align(self, pixels: u32) -> Self {
        self.choose(move |settings| settings.layout.align = pixels)
    }

    /// The largest page. What does not fit goes to further pages. The default is 2048 by 2048.
    pub fn max_size(self, width: u32, height: u32) -> Self {
        self.choose(move |settings| settings.max_size = Some(Size::new(width, height)))
    }

    /// Makes every page exactly the [`max_size`](Self::max_size). The default is off.
    pub fn fixed_size(self, on: bool) -> Self {
        self.choose(move |settings| settings.layout.fixed_size = on)
    }

    /// Makes each side of a page a power of two. The default is off.
    pub fn power_of_two(self, on: bool) -> Self {
        self.choose(move |settings| settings.layout.power_of_two = on)
    }

    /// Makes pages square. The default is off.
    pub fn square(self, on: bool) -> Self {
        self.choose(move |settings| settings.layout.square = on)
    }

    /// Makes each side of a page a multiple of this. The default is 1.
    pub fn multiple_of(self, pixels: u32) -> Self {
        self.choose(move |settings| settings.layout.multiple_of = pixels)
    }

    /// Makes all pages the same size. The default is off.
    pub fn equal_pages(self, on: bool) -> Self {
        self.choose(move |settings| settings.layout.equal_pages = on)
    }

    /// Fails rather than use more pages than this. The default is no limit.
    pub fn max_pages(self, count: u32) -> Self {
        self.choose(move |settings| settings.layout.max_pages = Some(count))
    }

    /// How sprites are placed. The default is [`Strategy::Search`].
    pub fn strategy(self, strategy: Strategy) -> Self {
        self.choose(move |settings| settings.layout.strategy = strategy)
    }

    /// How many steps the search may take. The default is [`Effort::Normal`].
    pub fn effort(self, effort: Effort) -> Self {
        self.choose(move |settings| settings.layout.effort = effort)
    }
}

/// Textures.
impl Packer {
    /// The pages' file format. The default is PNG; the others need the `gpu` feature.
    pub fn texture(self, texture: Texture) -> Self {
        self.choose(move |settings| settings.texture.texture = texture)
    }

    /// Marks DDS and KTX2 pages as sRGB, and premultiplies in linear light. The default is off.
    pub fn srgb(self, on: bool) -> Self {
        self.choose(move |settings| settings.texture.srgb = on)
    }

    /// Multiplies colours by alpha. The default is off.
    pub fn premultiply(self, on: bool) -> Self {
        self.choose(move |settings| settings.texture.premultiply = on)
    }

    /// The mip levels in a DDS or KTX2 page, counting the full size. Gaps grow so that no
    /// sprite leaks into another at any of them. The default is 1.
    pub fn mip_levels(self, levels: u32) -> Self {
        self.choose(move |settings| settings.texture.mip_levels = Some(levels))
    }

    /// Writes equal pages as the layers of one DDS or KTX2 file. The default is off.
    pub fn texture_array(self, on: bool) -> Self {
        self.choose(move |settings| settings.texture.array = on)
    }

    /// Sets and enforces the limits of a class of GPU. The default is none.
    pub fn device(self, device: Device) -> Self {
        self.choose(move |settings| settings.texture.device = Some(device))
    }
}

/// Outputs.
impl Packer {
    /// The stem of every output. The default is the name of the first folder or sheet.
    pub fn name(self, name: impl Into<String>) -> Self {
        let name = name.into();
        self.choose(move |settings| settings.name = Some(name.clone()))
    }

    /// Adds an output. It displaces a default one that wants the same file.
    /// The defaults are [`Format::Rust`], [`Format::Json`] and [`Format::Bundle`].
    pub fn format(self, format: Format) -> Self {
        self.choose(move |settings| settings.added_formats.push(format))
    }

    /// Replaces the outputs. Pages are written unless every format holds its own pixels.
    pub fn formats(self, formats: impl IntoIterator<Item = Format>) -> Self {
        let formats: Vec<_> = formats.into_iter().collect();
        self.choose(move |settings| {
            settings.formats = Some(formats.clone());
            settings.added_formats.clear();
        })
    }

    /// Takes the command line's defaults: JSON alone, and [`Compression::Small`].
    pub fn for_export(self) -> Self {
        self.choose(|settings| settings.for_export = true)
    }

    /// How hard PNG pages and the bundle are compressed, which never changes layout or pixels.
    /// The default is [`Compression::Fast`], or [`Compression::Small`] in a release build.
    pub fn compression(self, compression: Compression) -> Self {
        self.page_compression(compression)
            .bundle_compression(compression)
    }

    /// Calls even a lone page `NAME-0.png`. The default is off.
    pub fn numbered_pages(self, on: bool) -> Self {
        self.choose(move |settings| settings.numbered_pages = on)
    }

    /// Like [`compression`](Self::compression), for PNG pages alone.
    pub fn page_compression(self, compression: Compression) -> Self {
        self.choose(move |settings| settings.page_compression = Some(compression))
    }

    /// Like [`compression`](Self::compression), for the bundle alone.
    pub fn bundle_compression(self, compression: Compression) -> Self {
        self.choose(move |settings| settings.bundle_compression = Some(compression))
    }

    /// Whether the generated module has `page_bytes`. Without it the module gives only the
    /// pages' file names, for engines that load files. The default is on.
    pub fn embed(self, on: bool) -> Self {
        self.choose(move |settings| settings.embed = on)
    }

    /// Makes the generated module use this crate's types rather than its own copy, for a
    /// program with several atlases. It must then depend on spritebake. The default is off.
    pub fn shared_types(self, on: bool) -> Self {
        self.choose(move |settings| settings.shared_types = on)
    }

    /// Puts a picture of each sprite into its constant's doc comment. The default is off.
    pub fn thumbnails(self, on: bool) -> Self {
        self.choose(move |settings| settings.thumbnails = on)
    }
}

/// Limits.
impl Packer {
    /// Sets [`Limits::max_image_side`](crate::Limits::max_image_side).
    pub fn max_image_side(self, pixels: u32) -> Self {
        self.choose(move |settings| settings.limits.max_image_side = pixels)
    }

    /// Sets [`Limits::max_total_pixels`](crate::Limits::max_total_pixels).
    pub fn max_total_pixels(self, pixels: u64) -> Self {
        self.choose(move |settings| settings.limits.max_total_pixels = pixels)
    }

    /// Sets [`Limits::max_sprites`](crate::Limits::max_sprites).
    pub fn max_sprites(self, count: usize) -> Self {
        self.choose(move |settings| settings.limits.max_sprites = count)
    }

    /// Sets [`Limits::max_file_size`](crate::Limits::max_file_size).
    pub fn max_file_size(self, bytes: u64) -> Self {
        self.choose(move |settings| settings.limits.max_file_size = bytes)
    }
}
