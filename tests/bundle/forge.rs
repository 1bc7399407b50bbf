//! Writes bundles from the format's description alone, including ones that no encoder would.
//! The fuzz target uses it too, to get past the checksum.

/// The whole file around `content`, which is the codec's number and then the body. The file has
/// version 2 if 128 was added to that number.
pub fn seal(content: &[u8]) -> Vec<u8> {
    let (codec, body) = content.split_first().unwrap_or((&0, &[]));
    let length = body.len() as u64 + 26;
    let mut file = [
        b"\x89SPRBAKE",
        &[1 + codec / 128, codec % 128][..],
        &length.to_le_bytes(),
        body,
    ]
    .concat();
    let mut padded = file.clone();
    padded.resize(file.len() / 8 * 8 + 8, 0);
    let checksum = padded
        .as_chunks()
        .0
        .iter()
        .fold(file.len() as u64, |state, word| {
            let state = (state ^ u64::from_le_bytes(*word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            state ^ (state >> 32)
        });
    file.extend(checksum.to_le_bytes());
    file
}

/// What [`seal`] was given.
pub fn content(file: &[u8]) -> Vec<u8> {
    let codec = file[9] | if file[8] == 2 { 128 } else { 0 };
    [&[codec], &file[18..file.len() - 8]].concat()
}
