//! Records where each sprite landed.

use super::baked::Described;
use crate::atlas::{AtlasData, FrameData, OwnedAtlas, PageData};
use crate::codegen::SourceFile;
use crate::cut::CutoutUse;
use crate::error::{Error, ErrorKind, Result};
use crate::layout::Layout;
use crate::runtime::Rect;
use crate::settings::Plan;
use crate::source::{Sprite, SpriteAnimation, fonts_of};

/// The frames keep the sprites' order.
pub(crate) fn describe<'a>(
    sprites: Vec<Sprite<'a>>,
    animations: Vec<SpriteAnimation<'a>>,
    uses: &[CutoutUse],
    layout: &Layout,
    plan: &Plan,
) -> Result<Described<'a>> {
    let source = |sprite: &Sprite<'a>| SourceFile {
        path: &sprite.origin.source.path,
        label: &sprite.origin.source.label,
    };
    let page = |(index, &size)| PageData {
        file_name: plan.output.page_file(index, layout.pages.len()),
        size,
    };
    let frame = |(sprite, used): (Sprite<'_>, &CutoutUse)| {
        let placement = &layout.placements[used.cutout];
        let rotation = plan.layout.rotation_of(placement);
        FrameData {
            name: sprite.name,
            page: placement.page,
            rect: Rect::at(placement.position, rotation.apply(used.rect.size())),
            rotation,
            source_size: sprite.size,
            offset: used.rect.position(),
            meta: sprite.meta,
            pieces: Vec::new(),
            outline: None,
        }
    };
    let sources = sprites.iter().map(source).collect();
    let fonts = fonts_of(&sprites);
    let data = AtlasData {
        pages: layout.pages.iter().enumerate().map(page).collect(),
        frames: sprites.into_iter().zip(uses).map(frame).collect(),
        animations: animations
            .into_iter()
            .map(|animation| animation.data)
            .collect(),
        alpha_mode: plan.output.texture.alpha_mode(),
        fonts,
    };
    Ok(Described {
        atlas: OwnedAtlas::new(data).map_err(|cause| Error::new(ErrorKind::DoesNotFit, cause))?,
        sources,
    })
}
