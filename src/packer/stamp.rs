//! A note of the last run, which lets a run with the same inputs stop before it opens the cache.

use std::fs;
use std::path::Path;

use super::Summary;
use super::inputs::{Gathered, Material};
use super::settings::Environment;
use crate::cache::{Digest, REVISION, Reader, Stored, Writer};

const FILE: &str = "stamp";

pub(super) struct Stamp {
    /// What the output folder gave back for the files.
    pub receipt: Digest,
    pub summary: Summary,
}

/// A hash of all that the outputs and the warnings depend on.
pub(super) fn fingerprint(gathered: &Gathered, environment: &Environment) -> Digest {
    let content = match &gathered.material {
        Material::Sprites(catalogue) => catalogue.digest(),
        Material::Sheet(sheet) => sheet.digest(),
    };
    // Rules hold floats, so they have no `Hash`; their `Debug` text shows every field.
    let rules = format!("{:?}", gathered.rules);
    Digest::of(REVISION)
        .number(content.0)
        .value(&(
            &gathered.settings,
            &gathered.name,
            rules,
            &gathered.watched,
            &gathered.warnings,
        ))
        .value(&(environment.is_release, environment.is_build_script))
}

impl Stamp {
    /// The stamp in `folder`, if it is whole and was written for `fingerprint`.
    pub(super) fn read(folder: &Path, fingerprint: Digest) -> Option<Self> {
        let bytes = fs::read(folder.join(FILE)).ok()?;
        let (body, checksum) = bytes.split_last_chunk()?;
        if fingerprint.bytes(body).0 != u128::from_le_bytes(*checksum) {
            return None;
        }
        let mut input = Reader::new(body);
        Some(Self {
            receipt: input.digest()?,
            summary: Summary::read(&mut input)?,
        })
    }

    /// A failure only costs the next run time.
    pub(super) fn write(&self, folder: &Path, fingerprint: Digest) {
        let mut out = Writer::default();
        out.digest(self.receipt);
        self.summary.write(&mut out);
        let mut bytes = out.finish();
        bytes.extend(fingerprint.bytes(&bytes).0.to_le_bytes());
        let _ = fs::write(folder.join(FILE), bytes);
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;
    use crate::{Compression, Format, Packer, Texture};

    #[test]
    fn the_revision_changes_whenever_the_outputs_do() {
        let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("test-assets");
        let art = Packer::new(assets.join("sprites")).folder(assets.join("inputs"));
        let others = Format::WRITABLE
            .iter()
            .filter(|format| !matches!(format, Format::JsonArray | Format::Multiatlas));
        let packers = [
            art.clone().formats(others.copied()).thumbnails(true),
            art.clone()
                .trim(true)
                .rotate(true)
                .max_size(80, 80)
                .compression(Compression::Small),
            art.clone()
                .format(Format::Multiatlas)
                .compression(Compression::Smallest),
            art.premultiply(true)
                .texture(Texture::DdsRgba8)
                .mip_levels(2),
        ];
        let files = packers
            .iter()
            .flat_map(|packer| packer.pack().unwrap().files);
        let hash = files
            .fold(Digest(0), |digest, file| digest.bytes(&file.bytes))
            .0 as u64;
        let expected = format!("{hash:016x}");
        assert!(
            REVISION.contains(&expected),
            "put {expected} into `cache::REVISION`"
        );
    }
}
