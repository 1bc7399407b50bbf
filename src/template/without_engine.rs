//! Stands in for `render` when the `templates` feature is off, so that callers need no `cfg`.

use super::source::Template;
use crate::atlas::{OwnedAtlas, PageSetFiles};
use crate::error::{Error, Result};
use crate::format::Written;
use crate::texture::Texture;

pub(crate) fn render(
    _: &Template,
    _: &OwnedAtlas,
    _: &str,
    _: &[PageSetFiles<'_>],
    _: Texture,
) -> Result<Written> {
    Err(Error::options(
        "`template` needs the `templates` feature; \
         add `features = [\"templates\"]` to spritebake's line in Cargo.toml",
    ))
}
