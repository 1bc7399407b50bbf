//! The palette of an indexed file, read without decoding its pixels.

use super::document::Document;
use super::file_type::FileType;
use super::recolour::apply_profile;
use super::{DecodeOptions, open};
use crate::host::Limits;
use crate::host::cache::stored_struct;
use crate::options::rules::FileRules;
use crate::output::texture::ArtPalette;
use crate::pixels::Image;
use crate::runtime::Size;

pub(crate) struct FilePalette {
    pub stored: ArtPalette,
    /// Its colours as the artist saw them, if a colour profile makes those differ.
    pub in_srgb: Option<Vec<[u8; 4]>>,
}

stored_struct!(FilePalette { stored, in_srgb });

/// `None` unless the file is indexed and its headers are sound.
pub(crate) fn palette(bytes: &[u8], rules: &FileRules, limits: Limits) -> Option<FilePalette> {
    let options = DecodeOptions {
        rules,
        svg_scale: None,
        reads_profile: true,
        stand_ins: &[],
        limits,
    };
    let file = open(FileType::of(bytes).ok()?, bytes, options).ok()?;
    let stored = file.palette().filter(|found| !found.colours.is_empty())?;
    let size = Size::new(stored.colours.len() as u32, 1);
    let mut swatches = Document::still(Image::from_rgba(size, stored.colours.concat())?);
    apply_profile(&*file, &mut swatches, limits).ok()?;
    let in_srgb = swatches.cels.pop()?.in_srgb;
    Some(FilePalette {
        stored,
        in_srgb: in_srgb.map(|row| row.rgba().as_chunks().0.to_vec()),
    })
}
