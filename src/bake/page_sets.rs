//! Gives each set of pages an atlas that describes it.

use super::baked::{Baked, Described};
use crate::atlas::{AtlasData, FrameData, FrameMeta, MaskData, OwnedAtlas, PieceData};
use crate::compose;
use crate::cut::hit_mask;
use crate::error::{Error, ErrorKind, Result};
use crate::parallel;
use crate::pixels::Image;
use crate::runtime::AlphaMode;
use crate::settings::{PageSetId, Plan};

/// `sets` has the pages of each set, in the plan's order. The first is the one that is described.
pub(crate) fn with_pages<'a>(
    described: Described<'a>,
    sets: Vec<Vec<Image>>,
    plan: &Plan,
) -> Result<Baked<'a>> {
    let Described {
        atlas,
        extrude,
        sources,
    } = described;
    let baked = |set: PageSetId, atlas, pages: Vec<Image>| Baked {
        set,
        atlas,
        pages: pages.into(),
        indexed: None,
        extrude: plan.page_sets.resolutions[set.resolution].ratio.of(extrude),
        sources: Vec::new(),
        descriptor: None,
        renamed: None,
        pngs: &[],
        others: Vec::new(),
    };
    let mut sets = sets.into_iter();
    let first = sets.next().unwrap_or_default();
    let others = plan.page_sets.all().skip(1).zip(sets);
    let others = others.map(|(set, pages)| {
        Ok(baked(
            set,
            atlas_of(set, atlas.data(), &pages, plan)?,
            pages,
        ))
    });
    Ok(Baked {
        others: others.collect::<Result<_>>()?,
        sources,
        ..baked(PageSetId::default(), atlas, first)
    })
}

fn atlas_of(set: PageSetId, first: &AtlasData, pages: &[Image], plan: &Plan) -> Result<OwnedAtlas> {
    let (mut data, resolution) = (first.clone(), plan.page_sets.resolutions[set.resolution]);
    if set.map.is_some() {
        // A map needs only to say where its pixels lie.
        (data.animations, data.fonts) = Default::default();
        data.frames
            .iter_mut()
            .for_each(|frame| (frame.meta, frame.outline) = (FrameMeta::default(), None));
    }
    if plan.page_sets.holds_normals(set) {
        data.alpha_mode = AlphaMode::Straight;
    }
    data.scale = resolution.scale;
    // A scaled mask would not fit this scale's pixels, which may even have been drawn separately.
    let has_mask = |frame: &mut FrameData| frame.meta.hit_mask.take().is_some();
    let has_mask = Vec::from_iter(data.frames.iter_mut().map(has_mask));
    data.scale_by(resolution.ratio);
    let masked = (data.frames.iter_mut().zip(has_mask)).filter_map(|(it, has)| has.then_some(it));
    parallel::map(Vec::from_iter(masked), |frame| {
        frame.meta.hit_mask = mask_on(pages, frame);
    });
    for (index, page) in data.pages.iter_mut().enumerate() {
        page.file_name = plan.page_file(set, index, first.pages.len());
    }
    OwnedAtlas::new(data).map_err(|cause| Error::new(ErrorKind::DoesNotFit, cause))
}

fn mask_on(pages: &[Image], frame: &FrameData) -> Option<MaskData> {
    let pieces = match &frame.pieces[..] {
        [] => &[frame.whole()],
        pieces => pieces,
    };
    let area = compose::extent(pieces.iter().map(PieceData::area))?;
    Some(hit_mask(&compose::assemble(pieces, pages, area), area))
}
