//! Stands in for `render` when the `templates` feature is off, so that callers need no `cfg`.

use super::source::{Template, missing_feature};
use crate::atlas::{OwnedAtlas, PageSetFiles};
use crate::format::Written;
use crate::host::Result;
use crate::output::texture::Texture;

pub(crate) fn render(
    _: &Template,
    _: &OwnedAtlas,
    _: &str,
    _: &[PageSetFiles<'_>],
    _: Texture,
) -> Result<Written> {
    Err(missing_feature())
}
