//! Lets sprites with equal pixels share a cutout.

use std::collections::HashMap;

use super::cutouts::{Cutout, CutoutUse, Cutouts};
use super::finish::Finished;
use crate::host::cache::DigestMap;
use crate::input::load::Sprite;
use crate::options::settings::Plan;
use crate::runtime::Rect;

/// Sprites never share if they are data, or differ in their group or in being standalone.
pub(super) fn dedupe(
    sprites: &[Sprite<'_>],
    kept: &[Rect],
    finished: Vec<Finished>,
    plan: &Plan,
) -> Cutouts {
    let mut distinct = Vec::<Cutout>::with_capacity(sprites.len());
    let mut of_sprite = Vec::with_capacity(sprites.len());
    let (mut known, mut groups) = (
        DigestMap::with_capacity_and_hasher(sprites.len(), Default::default()),
        HashMap::new(),
    );
    for ((sprite, &rect), Finished { pixels, digest }) in sprites.iter().zip(kept).zip(finished) {
        let rules = &sprite.rules.sprite;
        let is_standalone = rules.standalone == Some(true);
        let group = rules
            .group
            .as_ref()
            .filter(|_| !is_standalone)
            .map(|group| {
                let next = groups.len() as u32;
                *groups.entry(group).or_insert(next)
            });
        let mut cutout = distinct.len();
        if plan.cut.dedupe && !sprite.origin.holds_data() {
            let first = *known
                .entry(digest.value(&(group, is_standalone)))
                .or_insert(cutout);
            // The hash only finds the candidate. The pixels decide.
            if first < cutout && distinct[first].pixels == pixels {
                cutout = first;
            }
        }
        if cutout == distinct.len() {
            distinct.push(Cutout {
                pixels,
                digest,
                may_turn: true,
                group,
                is_standalone,
            });
        }
        // Whether a turned normal must be rewritten depends on the renderer, so only a rule turns one.
        let mut maps = sprite
            .origin
            .companions
            .iter()
            .filter_map(|companion| companion.map);
        let by_default = plan.layout.rotate && !maps.any(|map| plan.page_sets.maps[map].is_normal);
        distinct[cutout].may_turn &=
            rules.rotate.unwrap_or(by_default) && sprite.meta.nine_slice.is_none();
        of_sprite.push(CutoutUse { cutout, rect });
    }
    Cutouts {
        distinct,
        of_sprite,
    }
}
