//! Gives each set of pages an atlas that describes it.

use super::baked::{Baked, BakedSet, Described, Origin};
use super::originals;
use crate::atlas::{AtlasData, CollectVec, FrameData, FrameMeta, MaskData, OwnedAtlas, PieceData};
use crate::host::{Error, ErrorKind, Result, parallel};
use crate::options::settings::{PageSetId, PerSet, Plan};
use crate::pixels::{Image, compose};
use crate::runtime::AlphaMode;
use crate::stages::cut::hit_mask;

/// `described` is the atlas of the base set, from which those of the others are made.
/// `thresholds` are those of its frames' hit masks.
pub(crate) fn with_pages<'a>(
    described: Described<'a>,
    pages: PerSet<Vec<Image>>,
    thresholds: &[u8],
    plan: &Plan,
) -> Result<Baked<'a>> {
    let Described {
        atlas,
        extrude,
        sources,
        originals,
    } = described;
    let others = plan.page_sets.all().skip(1);
    let others =
        Error::all(others.map(|id| atlas_of(id, atlas.data(), &pages[id], thresholds, plan)))?;
    let atlases = [atlas].into_iter().chain(others);
    let sets = pages.zip(plan.page_sets.all().zip(atlases));
    let baked = Baked {
        origin: Origin::Packed,
        sources,
        sets: sets.map(|(pages, (id, atlas))| BakedSet {
            id,
            atlas,
            pages: pages.into(),
            indexed: None,
            originals: Vec::new(),
            extrude: plan.page_sets.resolutions[id.resolution].ratio.of(extrude),
        }),
    };
    originals::put_in(baked, originals)
}

fn atlas_of(
    set: PageSetId,
    base: &AtlasData,
    pages: &[Image],
    thresholds: &[u8],
    plan: &Plan,
) -> Result<OwnedAtlas> {
    let (mut data, resolution) = (base.clone(), plan.page_sets.resolutions[set.resolution]);
    if set.map.is_some() {
        // A map needs only to say where its pixels lie.
        (data.animations, data.fonts, data.tile_maps) = Default::default();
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
    let has_mask = data.frames.iter_mut().map(has_mask).collect_vec();
    data.scale_by(resolution.ratio);
    let masked = data.frames.iter_mut().zip(thresholds).zip(has_mask);
    let masked = masked.filter_map(|(it, has)| has.then_some(it));
    parallel::map(masked.collect_vec(), |(frame, &threshold)| {
        frame.meta.hit_mask = mask_on(pages, frame, threshold);
    });
    for (index, page) in data.pages.iter_mut().enumerate() {
        page.file_name = plan.page_file(set, index, base.pages.len());
    }
    OwnedAtlas::new(data).map_err(|cause| Error::new(ErrorKind::DoesNotFit, cause))
}

fn mask_on(pages: &[Image], frame: &FrameData, threshold: u8) -> Option<MaskData> {
    let pieces = match &frame.pieces[..] {
        [] => &[frame.whole()],
        pieces => pieces,
    };
    let area = compose::extent(pieces.iter().map(PieceData::area))?;
    Some(hit_mask(
        &compose::assemble(pieces, pages, area),
        area,
        threshold,
    ))
}
