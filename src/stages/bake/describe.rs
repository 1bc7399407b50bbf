//! Records where each sprite landed.

use super::arranged::{Arranged, Place};
use super::baked::Described;
use crate::atlas::{
    AnimationEntry, AtlasData, CollectVec, FrameData, FrameMeta, MaskData, OutlineData, OwnedAtlas,
    PageData, PieceData, sort,
};
use crate::host::{Error, ErrorKind, Result};
use crate::input::load::{AnimationOrigin, Compounds, Sprite, SpriteAnimation};
use crate::layout::Placement;
use crate::options::settings::{PageSetId, Plan};
use crate::output::codegen::SourceFile;
use crate::runtime::{Point, Rect};
use crate::stages::cut::CutoutUse;

/// What was found from each sprite's pixels.
pub(crate) struct Shapes {
    pub hit_masks: Vec<Option<MaskData>>,
    pub outlines: Vec<Option<OutlineData>>,
}

/// The frames keep the sprites' order.
pub(crate) fn describe<'a>(
    sprites: Vec<Sprite<'a>>,
    animations: Vec<SpriteAnimation<'a>>,
    Compounds { fonts, tile_maps }: Compounds,
    uses: &[CutoutUse],
    shapes: Shapes,
    arranged: &Arranged,
    plan: &Plan,
) -> Result<Described<'a>> {
    let source = |sprite: &Sprite<'a>| SourceFile {
        path: &sprite.origin.source.path,
        label: &sprite.origin.source.label,
    };
    let page = |(index, &size)| PageData {
        file_name: plan.page_file(PageSetId::BASE, index, arranged.pages.len()),
        size,
    };
    let frame = |((sprite, used), (hit_mask, outline)): ((Sprite<'_>, &CutoutUse), _)| {
        let piece = |part: Rect, placement: &Placement| {
            let rotation = plan.layout.rotation_of(placement);
            PieceData {
                page: placement.page,
                rect: Rect::at(placement.position, rotation.apply(part.size())),
                rotation,
                offset: Point::new(used.rect.x + part.x, used.rect.y + part.y),
            }
        };
        let mut frame = FrameData {
            name: sprite.name,
            source_size: sprite.size,
            meta: FrameMeta {
                hit_mask,
                ..sprite.meta
            },
            outline,
            ..FrameData::default()
        };
        match &arranged.places[used.cutout] {
            Place::Whole(placement) => {
                PieceData {
                    page: frame.page,
                    rect: frame.rect,
                    rotation: frame.rotation,
                    offset: frame.offset,
                } = piece(Rect::at(Point::default(), used.rect.size()), placement);
            }
            Place::Diced(pieces) => {
                frame.pieces = pieces
                    .iter()
                    .map(|it| piece(it.part, &it.placement))
                    .collect_vec();
                sort::by_key(&mut frame.pieces, |piece| (piece.offset.y, piece.offset.x));
                frame.page = frame.pieces.first().map_or(0, |first| first.page);
            }
        }
        frame
    };
    let sources = sprites.iter().map(source).collect_vec();
    let data = AtlasData {
        name: plan.output.name.clone(),
        pages: arranged.pages.iter().enumerate().map(page).collect_vec(),
        frames: sprites
            .into_iter()
            .zip(uses)
            .zip(shapes.hit_masks.into_iter().zip(shapes.outlines))
            .map(frame)
            .collect_vec(),
        animations: animations
            .into_iter()
            .map(|animation| AnimationEntry {
                is_inferred: matches!(animation.origin, AnimationOrigin::Numbering),
                ..animation.data
            })
            .collect_vec(),
        alpha_mode: plan.output.texture.alpha_mode(),
        fonts,
        tile_maps,
        scale: plan.page_sets.resolutions[0].scale,
    };
    Ok(Described {
        atlas: OwnedAtlas::new(data).map_err(|cause| Error::new(ErrorKind::DoesNotFit, cause))?,
        extrude: arranged.extrude,
        sources,
        originals: arranged.originals.clone(),
    })
}
