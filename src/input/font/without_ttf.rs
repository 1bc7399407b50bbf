//! Takes the place of `typeface` when the feature `ttf` is off.

use std::path::{Path, PathBuf};

use super::sizing::Sizing;
use crate::host::cache::Digest;
use crate::host::{Error, ErrorKind, Limits, Result};
use crate::input::decode::Document;
use crate::options::rules::TrueType;

pub(crate) enum Typeface {}

impl Typeface {
    pub(crate) fn open(
        path: &Path,
        _: &TrueType,
        _: &Path,
        _: &Limits,
        _: &mut Vec<PathBuf>,
    ) -> Result<Vec<Self>> {
        let message = "has a `font` rule with a `size`, which needs spritebake's feature `ttf`; add that in Cargo.toml";
        Err(Error::at(ErrorKind::Options, path, message))
    }

    pub(crate) fn digest(&self) -> Digest {
        match *self {}
    }

    pub(crate) fn suffix(&self) -> Option<String> {
        match *self {}
    }

    pub(crate) fn document(&self, _: &Path, _: Sizing, _: &Limits) -> Result<Document> {
        match *self {}
    }
}
