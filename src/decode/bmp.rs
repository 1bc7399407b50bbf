//! The alpha masks of a BMP that browsers honour and `image` does not.

/// Where the fields of the header lie in the file.
const HEADER_LENGTH: usize = 14;
const DEPTH: usize = 28;
const COMPRESSION: usize = 30;
const COLOUR_MASKS: usize = 54;
const ALPHA_MASK: usize = 66;

/// The shortest header that holds all four masks.
const LENGTH_WITH_MASKS: u32 = 56;

/// Values of the compression field.
const RGB: u32 = 0;
const BITFIELDS: u32 = 3;
const ALPHA_BITFIELDS: u32 = 6;

/// A copy of the file with its masks declared in the one way that `image` reads, or `None` if it
/// has no alpha mask that would be missed.
pub(super) fn with_alpha_mask_declared(file: &[u8]) -> Option<Vec<u8>> {
    let field = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let (header_length, alpha_mask) = (field(HEADER_LENGTH)?, field(ALPHA_MASK)?);
    let colour_masks = match field(COMPRESSION)? {
        RGB if header_length >= LENGTH_WITH_MASKS => match (file[DEPTH], alpha_mask) {
            (32, 0xff00_0000) => [0xff_0000, 0xff00, 0xff],
            (16, 0x8000) => [0x7c00, 0x3e0, 0x1f],
            _ => return None,
        },
        // The masks follow a short header, just where a long one holds them.
        ALPHA_BITFIELDS if header_length >= 40 => [
            field(COLOUR_MASKS)?,
            field(COLOUR_MASKS + 4)?,
            field(COLOUR_MASKS + 8)?,
        ],
        _ => return None,
    };
    let mut copy = file.to_vec();
    let mut set = |at: usize, value: u32| copy[at..at + 4].copy_from_slice(&value.to_le_bytes());
    set(HEADER_LENGTH, header_length.max(LENGTH_WITH_MASKS));
    set(COMPRESSION, BITFIELDS);
    for (channel, mask) in colour_masks.into_iter().enumerate() {
        set(COLOUR_MASKS + 4 * channel, mask);
    }
    Some(copy)
}
