//! What the header of any container says of its largest mip level.

use std::fmt::Display;

use super::arrangement::Arrangement;
use crate::output::texture::gpu::codec::Codec;
use crate::output::texture::gpu::dimensions::block_bytes;
use crate::output::texture::kind::Encoding;
use crate::runtime::Size;

pub(super) const CUT_SHORT: &str =
    "the texture is damaged (it is cut short); restore it or write it again";
pub(super) const NOT_FLAT: &str = "it is a cube map or a volume";

pub(super) struct TopLevel<'a> {
    pub size: Size,
    pub layers: u32,
    pub is_srgb: bool,
    pub is_premultiplied: bool,
    pub codec: Box<dyn Codec>,
    pub arrangement: Arrangement,
    /// From the start of the first layer.
    pub data: &'a [u8],
    /// What `data` inflates to, if it is a zstd frame.
    pub inflated_length: Option<u64>,
    pub layer_bytes: u64,
    /// The bytes from the start of one layer to that of the next.
    pub stride: u64,
}

/// The bytes of the blocks that cover `size`.
pub(super) fn layer_bytes(encoding: Encoding, size: Size) -> u64 {
    let side = encoding.block_side();
    let blocks = Size::new(size.width.div_ceil(side), size.height.div_ceil(side));
    blocks.area().saturating_mul(block_bytes(encoding) as u64)
}

/// The encoding that a table of plain and sRGB formats gives for `format`, and whether it is sRGB.
pub(super) fn look_up<F: PartialEq>(
    table: &[(Encoding, [F; 2])],
    format: &F,
) -> Option<(Encoding, bool)> {
    let (encoding, [_, srgb]) = table.iter().find(|(_, formats)| formats.contains(format))?;
    Some((*encoding, format == srgb))
}

pub(super) fn damaged(cause: impl Display) -> String {
    format!("the texture is damaged ({cause}); restore it or write it again")
}

pub(super) fn unsupported(cause: impl Display) -> String {
    format!("this variety of texture cannot be read ({cause}); convert it to PNG")
}
