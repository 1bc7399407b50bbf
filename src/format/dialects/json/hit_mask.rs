//! Our own key `hitMask` in a frame.

use super::values::whole;
use crate::atlas::MaskData;
use crate::format::error::FormatError;
use crate::format::model::FrameEntry;
use crate::format::syntax::text::put;
use crate::format::syntax::tree::Node;
use crate::runtime::Rect;

const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";

pub(super) fn push(out: &mut String, MaskData { area, bits }: &MaskData) {
    let (x, y, width, height) = (area.x, area.y, area.width, area.height);
    put!(
        out,
        r#","hitMask":{{"x":{x},"y":{y},"w":{width},"h":{height},"bits":""#
    );
    for &byte in bits {
        out.push(HEX_DIGITS[(byte >> 4) as usize] as char);
        out.push(HEX_DIGITS[(byte & 15) as usize] as char);
    }
    out.push_str("\"}");
}

/// The mask of `frame`, which was read from `parent`.
pub(crate) fn read(parent: Node<'_>, frame: &FrameEntry) -> Result<Option<MaskData>, FormatError> {
    // Other tools may have a key of this name too, so only our own shape is taken.
    let Some(node) = parent.get("hitMask").filter(|it| it.get("bits").is_some()) else {
        return Ok(None);
    };
    let [x, y, width, height] = ["x", "y", "w", "h"].map(|key| whole(node.required(key)?));
    let area = Rect::new(x?, y?, width?, height?);
    if !area.is_inside(frame.source_size().to_page_size().unwrap_or_default()) {
        return Err(node.error("reaches outside its untrimmed sprite"));
    }
    let (text, length) = (node.required("bits")?, MaskData::length_for(area.size()));
    match from_hex(text.text()?.trim()) {
        Some(bits) if bits.len() as u64 == length => Ok(Some(MaskData { area, bits })),
        _ => Err(text.expected(&format!("{} hexadecimal digits", 2 * length))),
    }
}

fn from_hex(text: &str) -> Option<Vec<u8>> {
    let (pairs, []) = text.as_bytes().as_chunks() else {
        return None;
    };
    let digit = |digit: u8| char::from(digit).to_digit(16);
    let byte = |&[high, low]: &[u8; 2]| Some((digit(high)? << 4 | digit(low)?) as u8);
    pairs.iter().map(byte).collect()
}
