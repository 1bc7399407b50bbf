//! TrueType and OpenType fonts.

mod characters;
mod draw;
mod kerning;
mod outline;
mod pixel_grid;
mod request;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::characters::characters_in;
use self::request::Request;
use super::sizing::Sizing;
use crate::atlas::CollectVec;
use crate::host::cache::Digest;
use crate::host::{Limits, Result};
use crate::input::decode::Document;
use crate::input::file_digest::file_digest;
use crate::options::rules::TrueType;

/// A font file at one size.
pub(crate) struct Typeface {
    request: Request,
    digest: Digest,
    has_other_sizes: bool,
}

impl Typeface {
    /// One for each size that `rule` gives. Its patterns start in `folder`, and `watched` gets
    /// what they lead to.
    pub(crate) fn open(
        path: &Path,
        rule: &TrueType,
        folder: &Path,
        limits: &Limits,
        watched: &mut Vec<PathBuf>,
    ) -> Result<Vec<Self>> {
        let characters: Arc<[char]> = characters_in(rule, path, folder, limits, watched)?.into();
        limits.check_sprites(path, characters.len().saturating_mul(rule.sizes.len()))?;
        let bytes = Arc::new(limits.read(path)?);
        let digest = file_digest(&bytes).value(&(&characters, rule));
        let at_size = |(index, &size): (usize, &f64)| Self {
            request: Request {
                bytes: Arc::clone(&bytes),
                characters: Arc::clone(&characters),
                weight: rule.weight,
                size,
                is_first_size: index == 0,
            },
            digest: digest.number(index as u128),
            has_other_sizes: rule.sizes.len() > 1,
        };
        Ok(rule.sizes.iter().enumerate().map(at_size).collect_vec())
    }

    pub(crate) fn digest(&self) -> Digest {
        self.digest
    }

    /// What its name has after that of its file.
    pub(crate) fn suffix(&self) -> Option<String> {
        self.has_other_sizes
            .then(|| format!("_{}", self.request.size))
    }

    /// `path` is the font's.
    pub(crate) fn document(
        &self,
        path: &Path,
        sizing: Sizing,
        limits: &Limits,
    ) -> Result<Document> {
        draw::draw(&self.request, path, sizing, limits)
    }
}
