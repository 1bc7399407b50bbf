//! Uncompressed pages, which small screens draw straight from flash.
//!
//! This file is copied into the generated modules that have raw pages, so it imports nothing and
//! follows the rules at the top of the runtime.

/// How a [`RawPage`] stores a pixel.
///
/// Rows run from the top down, and each is padded to a whole byte. Where several pixels share a
/// byte, the leftmost is in the highest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RawFormat {
    /// A byte each of red, green, blue and alpha.
    Rgba8,
    /// Four bits of each channel: red and green in the first byte, blue and alpha in the second.
    Rgba4444,
    /// Five bits of red, six of green and five of blue, with the high byte first.
    Rgb565Be,
    /// Five bits of red, six of green and five of blue, with the low byte first.
    Rgb565Le,
    /// 256 levels of grey.
    Gray8,
    /// 16 levels of grey.
    Gray4,
    /// 4 levels of grey.
    Gray2,
    /// One bit, which is set for a light pixel.
    Mono,
    /// An index into a palette of up to 256 colours.
    Indexed8,
    /// An index into a palette of up to 16 colours.
    Indexed4,
    /// An index into a palette of up to 4 colours.
    Indexed2,
    /// An index into a palette of up to 2 colours.
    Indexed1,
}

impl RawFormat {
    /// The bits that one pixel takes.
    #[must_use]
    pub const fn bits(self) -> u32 {
        match self {
            Self::Rgba8 => 32,
            Self::Rgba4444 | Self::Rgb565Be | Self::Rgb565Le => 16,
            Self::Gray8 | Self::Indexed8 => 8,
            Self::Gray4 | Self::Indexed4 => 4,
            Self::Gray2 | Self::Indexed2 => 2,
            Self::Mono | Self::Indexed1 => 1,
        }
    }

    /// Whether pixels are indices into a palette.
    #[must_use]
    pub const fn is_indexed(self) -> bool {
        matches!(
            self,
            Self::Indexed8 | Self::Indexed4 | Self::Indexed2 | Self::Indexed1
        )
    }

    /// Whether the pixels or the palette hold alpha. The other formats use a mask.
    #[must_use]
    pub const fn has_alpha(self) -> bool {
        matches!(self, Self::Rgba8 | Self::Rgba4444) || self.is_indexed()
    }

    /// The bytes in a row of `width` pixels.
    #[must_use]
    pub const fn stride(self, width: u32) -> usize {
        (width as usize)
            .wrapping_mul(self.bits() as usize)
            .div_ceil(8)
    }
}

/// The pixels of one page, as they lie in flash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RawPage<'a> {
    format: RawFormat,
    width: u32,
    height: u32,
    bytes: &'a [u8],
    palette: &'a [[u8; 4]],
    mask: &'a [u8],
}

impl<'a> RawPage<'a> {
    /// A page with no palette and no mask. `bytes` are those of its `.raw` file.
    #[must_use]
    pub const fn new(format: RawFormat, width: u32, height: u32, bytes: &'a [u8]) -> Self {
        Self {
            format,
            width,
            height,
            bytes,
            palette: &[],
            mask: &[],
        }
    }

    /// Sets the palette to the bytes of a `.palette` file: red, green, blue and alpha for each index.
    #[must_use]
    pub const fn with_palette(mut self, bytes: &'a [u8]) -> Self {
        self.palette = bytes.as_chunks().0;
        self
    }

    /// Sets the mask to the bytes of a `.mask` file. An empty one means that there is no mask.
    #[must_use]
    pub const fn with_mask(mut self, bytes: &'a [u8]) -> Self {
        self.mask = bytes;
        self
    }

    /// How each pixel is stored.
    #[must_use]
    pub const fn format(&self) -> RawFormat {
        self.format
    }

    /// The pixels in a row.
    #[must_use]
    pub const fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[must_use]
    pub const fn height(&self) -> u32 {
        self.height
    }

    /// The rows of pixels, with no header.
    #[must_use]
    pub const fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The bytes from the start of one row to the start of the next.
    #[must_use]
    pub const fn stride(&self) -> usize {
        self.format.stride(self.width)
    }

    /// The RGBA colour of each index. It is empty unless the format is indexed.
    #[must_use]
    pub const fn palette(&self) -> &'a [[u8; 4]] {
        self.palette
    }

    /// One bit for each pixel, set if it is drawn, in rows like those of [`RawFormat::Mono`].
    /// There is none if the format has alpha, or if the page's sprites are opaque.
    #[must_use]
    pub const fn mask(&self) -> Option<&'a [u8]> {
        if self.mask.is_empty() {
            None
        } else {
            Some(self.mask)
        }
    }

    /// The bytes in a row of the mask.
    #[must_use]
    pub const fn mask_stride(&self) -> usize {
        RawFormat::Mono.stride(self.width)
    }

    /// The pixel at `x`, `y` as RGBA. Outside the page, its bytes or its palette, it is all zeros.
    #[must_use]
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.decode(x, y).unwrap_or([0; 4])
    }

    /// Whether a screen that cannot blend draws the pixel at `x`, `y`: whether its alpha is at
    /// least 128. With a mask, this is quicker than [`pixel`](Self::pixel).
    #[must_use]
    pub fn is_drawn(&self, x: u32, y: u32) -> bool {
        match self.mask() {
            Some(mask) => self.read(mask, RawFormat::Mono, x, y) == Some(1),
            None => matches!(self.pixel(x, y), [.., 128..=255]),
        }
    }

    fn decode(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        if let Some(mask) = self.mask() {
            self.read(mask, RawFormat::Mono, x, y)
                .filter(|&bit| bit == 1)?;
        }
        let value = self.read(self.bytes, self.format, x, y)?;
        let bytes = value.to_be_bytes();
        let [_, _, high, low] = bytes;
        let grey = |level: u8| [level, level, level, 255];
        Some(match self.format {
            RawFormat::Rgba8 => bytes,
            RawFormat::Rgba4444 => [high >> 4, high & 15, low >> 4, low & 15].map(|bits| bits * 17),
            RawFormat::Rgb565Be => from_rgb565(high, low),
            RawFormat::Rgb565Le => from_rgb565(low, high),
            RawFormat::Gray8 => grey(low),
            RawFormat::Gray4 => grey(low * 17),
            RawFormat::Gray2 => grey(low * 85),
            RawFormat::Mono => grey(low * 255),
            RawFormat::Indexed8
            | RawFormat::Indexed4
            | RawFormat::Indexed2
            | RawFormat::Indexed1 => *self.palette.get(usize::from(low))?,
        })
    }

    /// The bits of one pixel of `rows`, with its first byte highest.
    fn read(&self, rows: &[u8], format: RawFormat, x: u32, y: u32) -> Option<u32> {
        if x >= self.width || y >= self.height {
            return None;
        }
        let bits = format.bits() as usize;
        let row = rows.get((y as usize).wrapping_mul(format.stride(self.width))..)?;
        let first_bit = (x as usize).wrapping_mul(bits);
        let bytes = row.get(first_bit / 8..)?.get(..bits.div_ceil(8))?;
        let value = bytes
            .iter()
            .fold(0, |value, &byte| value << 8 | u32::from(byte));
        Some(if bits < 8 {
            value >> (8 - bits - first_bit % 8) & ((1 << bits) - 1)
        } else {
            value
        })
    }
}

/// Widens each channel to the nearest of 256 levels, without the division that small CPUs lack.
fn from_rgb565(high: u8, low: u8) -> [u8; 4] {
    let five = |bits: u8| ((u16::from(bits) * 527 + 23) >> 6).to_le_bytes()[0];
    let six = |bits: u8| ((u16::from(bits) * 259 + 33) >> 6).to_le_bytes()[0];
    [
        five(high >> 3),
        six((high & 7) << 3 | low >> 5),
        five(low & 31),
        255,
    ]
}
