//! Finds each font's glyphs among the sprites.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::drawings::density;
use super::sprite::Sprite;
use crate::atlas::{CollectVec, FontData, name};
use crate::input::gather::{Content, NamedSource};
use crate::options::settings::PageSetPlan;

/// The fonts of font files and of repacked bundles, with their glyphs' indexes into `sprites`.
pub(crate) fn fonts_of(sprites: &[Sprite<'_>], plan: &PageSetPlan) -> Vec<FontData> {
    // Each font's glyphs count among the pictures of its file, or the frames of its bundle.
    let (mut fonts, mut sprite_of, mut seen) = (Vec::new(), HashMap::new(), HashSet::new());
    for (sprite_index, sprite) in sprites.iter().enumerate() {
        let origin = sprite.origin;
        let (owner, picture) = match &origin.source.content {
            Content::Font(source) => (Arc::as_ptr(source).addr(), sprite.image.cel),
            Content::Frame { sheet, index, .. } if !sheet.data().fonts.is_empty() => {
                (Arc::as_ptr(sheet).addr(), *index)
            }
            _ => continue,
        };
        sprite_of.insert((owner, picture), sprite_index);
        match &origin.source.content {
            _ if !seen.insert(owner) => {}
            Content::Font(source) => {
                fonts.push((owner, origin, origin.name.clone(), &source.file.font))
            }
            Content::Frame { sheet, folder, .. } => {
                let all = sheet.data().fonts.iter();
                fonts.extend(all.map(|font| (owner, origin, name::join(folder, &font.name), font)));
            }
            _ => {}
        }
    }
    let renumbered = |(owner, origin, name, font): (usize, &NamedSource, String, &FontData)| {
        let mut font = FontData {
            name,
            ..font.clone()
        };
        font.scale(plan.density(0) / density(origin, plan).0);
        for glyph in &mut font.glyphs {
            glyph.frame = glyph
                .frame
                .and_then(|it| sprite_of.get(&(owner, it)).copied());
        }
        font
    };
    fonts.into_iter().map(renumbered).collect_vec()
}
