//! Hit masks on UI nodes. Bevy's backend hits a node's whole rectangle, so its hits are corrected.

use bevy_camera::visibility::InheritedVisibility;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_math::Vec2;
use bevy_picking::Pickable;
use bevy_picking::backend::{HitData, PointerHits};
use bevy_ui::picking_backend::UiPickingSettings;
use bevy_ui::widget::ImageNode;
use bevy_ui::{CalculatedClip, ComputedNode, ComputedUiTargetCamera, UiGlobalTransform, UiStack};

use crate::atlases::Atlases;
use crate::picture::mirror;
use crate::ui::{Baked, Content};

/// How much deeper than the one before Bevy puts each node that it hits.
const DEPTH_STEP: f32 = 0.00001;

#[derive(QueryData)]
pub(super) struct Candidate {
    node: &'static ComputedNode,
    transform: &'static UiGlobalTransform,
    visibility: &'static InheritedVisibility,
    camera: &'static ComputedUiTargetCamera,
    clip: Option<&'static CalculatedClip>,
    pickable: Option<&'static Pickable>,
    art: Option<(Baked, &'static ImageNode)>,
}

pub(super) fn apply_masks(
    mut all_hits: MessageMutator<PointerHits>,
    (stack, settings): (If<Res<UiStack>>, If<Res<UiPickingSettings>>),
    atlases: Res<Atlases>,
    nodes: Query<Candidate>,
) {
    // Where the pointer is on the screen, if the hit is on a node whose mask it misses.
    let miss = |(entity, hit): &(Entity, HitData)| {
        let node = nodes.get(*entity).ok()?;
        let point = hit.position?.truncate() * node.node.size();
        (node.misses_mask(point, &atlases)).then(|| node.transform.transform_point2(point))
    };
    for PointerHits { picks, .. } in all_hits.read() {
        let last = picks
            .last()
            .and_then(|last| Some((miss(last)?, last.clone())));
        picks.retain(|pick| miss(pick).is_none());
        // Bevy's search ended at that node, so it goes on below.
        let Some((pointer, (missed, hit))) = last else {
            continue;
        };
        let (camera, mut depth) = (hit.camera, hit.depth);
        for &entity in (stack.uinodes.iter().rev().skip_while(|&&it| it != missed)).skip(1) {
            let Ok(node) = nodes.get(entity) else {
                continue;
            };
            let point = node.transform.inverse().transform_point2(pointer);
            if node.camera.get() != Some(camera)
                || settings.require_markers && node.pickable.is_none()
                || !node.is_under(pointer)
                || node.misses_mask(point, &atlases)
            {
                continue;
            }
            depth += DEPTH_STEP;
            let position = (point / node.node.size()).extend(0.0);
            picks.push((entity, HitData::new(camera, depth, Some(position), None)));
            if node.pickable.is_none_or(|it| it.should_block_lower) {
                break;
            }
        }
    }
}

impl CandidateItem<'_, '_> {
    fn is_under(&self, pointer: Vec2) -> bool {
        self.visibility.get()
            && !self.node.is_empty()
            && self.node.contains_point(*self.transform, pointer)
            && self.clip.is_none_or(|clip| clip.contains_point(pointer))
    }

    /// `point` is from the node's centre.
    fn misses_mask(&self, point: Vec2, atlases: &Atlases) -> bool {
        let covers = self.art.and_then(|(baked, image)| {
            let picture = Content::of(atlases, baked)?.picture(self.node, image);
            let centre = picture.area.center();
            picture.mask_covers(centre + (point - centre) * mirror(image.flip_x, image.flip_y))
        });
        covers == Some(false)
    }
}
