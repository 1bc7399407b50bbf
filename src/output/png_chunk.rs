//! The framing of a PNG file, which the decoder and the writer share.

pub(crate) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Appends a chunk with its length and checksum.
pub(crate) fn write_chunk(file: &mut Vec<u8>, name: &[u8; 4], data: &[u8]) {
    file.extend_from_slice(&(data.len() as u32).to_be_bytes());
    let start = file.len();
    file.extend_from_slice(name);
    file.extend_from_slice(data);
    file.extend_from_slice(&checksum(&file[start..]));
}

pub(crate) fn checksum(name_and_data: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(name_and_data);
    crc.sum().to_be_bytes()
}
