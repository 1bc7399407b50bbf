//! Carries the fonts and the maps of repacked sheets over to the new atlas.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::drawings::density;
use super::levels::index_among;
use super::loaded::LoadedSprites;
use crate::atlas::name;
use crate::input::gather::Content;
use crate::options::settings::PageSetPlan;

/// `art` has all its sprites and animations, in order.
pub(super) fn add_compounds_of_sheets(art: &mut LoadedSprites<'_>, plan: &PageSetPlan) {
    let (mut sheets, mut sprite_of, mut seen) = (Vec::new(), HashMap::new(), HashSet::new());
    for (sprite_index, sprite) in art.sprites.iter().enumerate() {
        if let Content::Frame {
            sheet,
            index,
            folder,
        } = &sprite.origin.source.content
            && !(sheet.data().fonts.is_empty() && sheet.data().tile_maps.is_empty())
        {
            sprite_of.insert((Arc::as_ptr(sheet), *index), sprite_index);
            sheets.extend(seen.insert(Arc::as_ptr(sheet)).then_some((
                sheet,
                folder,
                sprite.origin,
            )));
        }
    }
    for (sheet, folder, origin) in sheets {
        let mut sprite = |frame| sprite_of.get(&(Arc::as_ptr(sheet), frame)).copied();
        let mut animation = |index: usize| {
            index_among(
                &art.animations,
                &name::join(folder, &sheet.data().animations.get(index)?.name),
            )
        };
        for mut font in sheet.data().fonts.iter().cloned() {
            font.name = name::join(folder, &font.name);
            font.scale(plan.density(0) / density(origin, plan).0);
            font.renumber(sprite);
            art.compounds.fonts.push(font);
        }
        for mut map in sheet.data().tile_maps.iter().cloned() {
            map.name = name::join(folder, &map.name);
            map.renumber(&mut sprite, &mut animation);
            art.compounds.tile_maps.push(map);
        }
    }
}
