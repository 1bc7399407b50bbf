//! A note of the last run, which lets a run with the same inputs stop before it opens the cache.

use std::fs;
use std::path::Path;

use super::packed::Summary;
use crate::host::cache::{Digest, REVISION, Reader, Stored, Writer};
use crate::input::gather::Inputs;
use crate::options::settings::Environment;

const FILE: &str = "stamp";

pub(super) struct Stamp {
    /// What the output folder gave back for the files.
    pub receipt: Digest,
    pub summary: Summary,
}

impl Stamp {
    /// A hash of all that the outputs and the warnings depend on.
    pub(super) fn fingerprint(inputs: &Inputs, environment: &Environment) -> Digest {
        let digest = Digest::of(REVISION).number(inputs.digest().0);
        let profile = (environment.is_release, environment.is_build_script);
        digest.value(&(&inputs.watched, profile))
    }

    /// The stamp in `folder`, if it is whole and was written for `fingerprint`.
    pub(super) fn read(folder: &Path, fingerprint: Digest) -> Option<Self> {
        let bytes = fs::read(folder.join(FILE)).ok()?;
        let (body, checksum) = bytes.split_last_chunk()?;
        if fingerprint.bytes(body).0 != u128::from_le_bytes(*checksum) {
            return None;
        }
        let mut input = Reader::new(body);
        Some(Self {
            receipt: Digest::read(&mut input)?,
            summary: Summary::read(&mut input)?,
        })
    }

    /// A failure only costs the next run time.
    pub(super) fn write(&self, folder: &Path, fingerprint: Digest) {
        let mut out = Writer::default();
        self.receipt.write(&mut out);
        self.summary.write(&mut out);
        let mut bytes = out.finish();
        bytes.extend(fingerprint.bytes(&bytes).0.to_le_bytes());
        let _ = fs::write(folder.join(FILE), bytes);
    }
}
