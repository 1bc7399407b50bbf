//! The header and trailer around the body: magic, version, codec, length and checksum.

use super::error::{BundleError, Result, corrupt, ensure};
use super::version::Version;
use super::wire::Reader;
use crate::atlas::Compression;

pub(super) const MAGIC: [u8; 8] = *b"\x89SPRBAKE";

/// The codecs by their number in the header.
const CODECS: [Compression; 3] = [Compression::Fast, Compression::Small, Compression::Smallest];
const HEADER: usize = MAGIC.len() + 2 + 8;
const CHECKSUM: usize = 8;

/// What the header says about the body.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub version: Version,
    pub compression: Compression,
}

/// Checks the file as a whole, and gives its header and its body.
pub(super) fn open(file: &[u8]) -> Result<(Header, Reader<'_>)> {
    let length = file.len() as u64;
    let truncated = |expected| BundleError::Truncated { length, expected };
    if !file.starts_with(&MAGIC) && !MAGIC.starts_with(file) {
        return Err(BundleError::NotABundle);
    }
    if let Some(&version) = file
        .get(MAGIC.len())
        .filter(|&&version| version > Version::NEWEST)
    {
        return Err(BundleError::NewerVersion { version });
    }
    let too_short = truncated((HEADER + CHECKSUM) as u64);
    let (checked, stated_checksum) = file.split_last_chunk().ok_or(too_short.clone())?;
    let (header, body) = checked.split_first_chunk::<HEADER>().ok_or(too_short)?;
    let [_, _, _, _, _, _, _, _, version, codec, stated_length @ ..] = *header;
    let stated_length = u64::from_le_bytes(stated_length);
    if length < stated_length {
        return Err(truncated(stated_length));
    }
    ensure(length == stated_length, "it is longer than its header says")?;
    ensure(
        checksum(checked) == u64::from_le_bytes(*stated_checksum),
        "its checksum does not match",
    )?;
    let version = Version::ALL
        .into_iter()
        .find(|&known| known as u8 == version);
    let (Some(version), Some(&compression)) = (version, CODECS.get(usize::from(codec))) else {
        return Err(corrupt("its version or codec does not exist"));
    };
    Ok((
        Header {
            version,
            compression,
        },
        Reader::new(body),
    ))
}

/// Builds a file whose body is `parts`, one after another.
#[cfg(feature = "build")]
pub(super) fn seal(compression: Compression, parts: &[&[u8]]) -> Vec<u8> {
    let length = HEADER + parts.iter().map(|bytes| bytes.len()).sum::<usize>() + CHECKSUM;
    let mut file = Vec::with_capacity(length);
    file.extend_from_slice(&MAGIC);
    file.extend_from_slice(&[
        Version::NEWEST,
        super::wire::index_in(&CODECS, &compression),
    ]);
    file.extend_from_slice(&(length as u64).to_le_bytes());
    for part in parts {
        file.extend_from_slice(part);
    }
    file.extend_from_slice(&checksum(&file).to_le_bytes());
    file
}

/// The file's checksum. Each step is reversible, so a change within one 8-byte word is always
/// noticed. CRC-32 and Adler-32 take several times as long unoptimised.
pub(super) fn checksum(bytes: &[u8]) -> u64 {
    #[inline(always)]
    fn step(state: u64, word: [u8; 8]) -> u64 {
        let state = (state ^ u64::from_le_bytes(word)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        state ^ (state >> 32)
    }
    let (words, rest) = bytes.as_chunks();
    let (mut state, mut at, count) = (bytes.len() as u64, 0, words.len());
    while at < count {
        state = step(state, words[at]);
        at += 1;
    }
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    step(state, last)
}
