//! What browsers honour in a BMP and `image` does not: some alpha masks, and a colour profile.

use super::profile::Profile;

/// Where the fields of the header lie in the file.
const HEADER_LENGTH: usize = 14;
const DEPTH: usize = 28;
const COMPRESSION: usize = 30;
const COLOUR_MASKS: usize = 54;
const ALPHA_MASK: usize = 66;
const COLOUR_SPACE: usize = 70;
const PROFILE_START: usize = 126;
const PROFILE_LENGTH: usize = 130;

/// The shortest header that holds all four masks.
const LENGTH_WITH_MASKS: u32 = 56;

/// The shortest header that can point to a profile.
const LENGTH_WITH_PROFILE: u32 = 124;

/// The colour space of a file that holds its profile.
const EMBEDDED: u32 = u32::from_be_bytes(*b"MBED");

/// Values of the compression field.
const RGB: u32 = 0;
const BITFIELDS: u32 = 3;
const ALPHA_BITFIELDS: u32 = 6;

/// A copy of the file with its masks declared in the one way that `image` reads, or `None` if it
/// has no alpha mask that would be missed.
pub(super) fn with_alpha_mask_declared(file: &[u8]) -> Option<Vec<u8>> {
    let field = |at| field(file, at);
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

pub(super) fn profile(file: &[u8]) -> Option<Profile> {
    let field = |at| field(file, at);
    if field(HEADER_LENGTH)? < LENGTH_WITH_PROFILE || field(COLOUR_SPACE)? != EMBEDDED {
        return None;
    }
    let (start, length) = (
        field(PROFILE_START)? as usize,
        field(PROFILE_LENGTH)? as usize,
    );
    // The start is counted from the header, whose first field is its length.
    let bytes = file[HEADER_LENGTH..].get(start..start.saturating_add(length));
    Some(Profile::Icc(bytes.unwrap_or_default().to_vec()))
}

fn field(file: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?))
}
