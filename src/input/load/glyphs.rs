//! Finds the glyphs of repacked sheets among the sprites.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::drawings::density;
use super::sprite::Sprite;
use crate::atlas::{FontData, name};
use crate::input::gather::Content;
use crate::options::settings::PageSetPlan;

/// Their glyphs' frames are indexes into `sprites`.
pub(super) fn fonts_of_sheets(sprites: &[Sprite<'_>], plan: &PageSetPlan) -> Vec<FontData> {
    let (mut sheets, mut sprite_of, mut seen) = (Vec::new(), HashMap::new(), HashSet::new());
    for (sprite_index, sprite) in sprites.iter().enumerate() {
        if let Content::Frame {
            sheet,
            index,
            folder,
        } = &sprite.origin.source.content
            && !sheet.data().fonts.is_empty()
        {
            sprite_of.insert((Arc::as_ptr(sheet), *index), sprite_index);
            sheets.extend(seen.insert(Arc::as_ptr(sheet)).then_some((
                sheet,
                folder,
                sprite.origin,
            )));
        }
    }
    let mut fonts = Vec::new();
    for (sheet, folder, origin) in sheets {
        for mut font in sheet.data().fonts.iter().cloned() {
            font.name = name::join(folder, &font.name);
            font.scale(plan.density(0) / density(origin, plan).0);
            font.renumber(|frame| sprite_of.get(&(Arc::as_ptr(sheet), frame)).copied());
            fonts.push(font);
        }
    }
    fonts
}
