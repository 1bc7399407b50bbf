//! Finds the art files that can be standalone pages as they are.

use std::sync::Arc;

use super::arranged::{Arranged, Place};
use super::baked::{Baked, Original};
use crate::atlas::{AtlasData, CollectVec, OwnedAtlas, name, sort};
use crate::bundle::{JPEG_SIGNATURE, decode_jpeg};
use crate::host::cache::{Cache, Digest};
use crate::host::{Error, ErrorKind, Result, parallel};
use crate::input::decode::{self, Cel};
use crate::input::gather::{Content, NamedSource};
use crate::input::load::Sprite;
use crate::input::sheet::Sheet;
use crate::options::settings::{PageSetId, Plan};
use crate::output::png_chunk;
use crate::output::texture::{Texture, png};
use crate::pixels::Image;
use crate::runtime::Size;
use crate::stages::cut::Cutouts;

/// The originals of all sets of pages, in the order of the pages.
pub(super) fn find(
    sprites: &[Sprite<'_>],
    cutouts: &Cutouts,
    arranged: &Arranged,
    plan: &Plan,
    cache: &Cache,
) -> Result<Vec<Original>> {
    let mut wanted = Vec::new();
    for (index, sprite) in sprites.iter().enumerate() {
        let (cutout, place) = (
            cutouts.shown_by(index),
            &arranged.places[cutouts.of_sprite[index].cutout],
        );
        if let (true, Place::Whole(placement)) = (cutout.is_standalone, place) {
            wanted.extend(
                plan.page_sets
                    .all()
                    .map(|set| (sprite, cutout, set, placement.page)),
            );
        }
    }
    let found = parallel::map(wanted, |(sprite, cutout, set, page)| {
        let pixels = &cutout.pixels[set].image;
        // A map, or a drawing at another scale, may be the file of this set.
        for file in sprite
            .origin
            .files()
            .filter(|file| is_still(file, pixels.size()))
        {
            let Some(bytes) = read(file, plan)? else {
                continue;
            };
            let is_jpeg = bytes.starts_with(JPEG_SIGNATURE);
            let key = Digest::of("original").bytes(&bytes).value(&(
                cutout.digest,
                set.resolution,
                set.map,
            ));
            let is_right = || Ok::<_, Error>(shows(&bytes, pixels, plan));
            if may_stay(is_jpeg, set, plan) && cache.value_or(key, is_right)? {
                return Ok(Some(Original {
                    set,
                    page,
                    bytes,
                    is_jpeg,
                }));
            }
        }
        Ok(None)
    });
    let mut found = Error::all(found)?.into_iter().flatten().collect_vec();
    sort::by_key(&mut found, |original| original.page);
    Ok(found)
}

/// The JPEG pages of `sheet` that are still right for `pages`, and suit the texture.
pub(super) fn of_sheet(sheet: &Sheet, pages: &[Image], plan: &Plan) -> Vec<Original> {
    let set = PageSetId::BASE;
    let original = |(page, pixels): (usize, &Image)| {
        let bytes = Arc::clone(sheet.jpeg_of_page(page)?);
        (may_stay(true, set, plan) && shows(&bytes, pixels, plan)).then_some(Original {
            set,
            page,
            bytes,
            is_jpeg: true,
        })
    };
    pages.iter().enumerate().filter_map(original).collect_vec()
}

/// Gives each set its originals, and the pages that are JPEGs their extension.
pub(super) fn put_in(mut baked: Baked<'_>, originals: Vec<Original>) -> Result<Baked<'_>> {
    for set in baked.sets.iter_mut() {
        set.originals = originals
            .iter()
            .filter(|it| it.set == set.id)
            .cloned()
            .collect_vec();
        // Sprites with equal pixels share a page.
        set.originals.dedup_by_key(|original| original.page);
        if set.originals.iter().any(|original| original.is_jpeg) {
            let mut data = set.atlas.data().clone();
            name_jpeg_pages(&mut data, &set.originals);
            set.atlas =
                OwnedAtlas::new(data).map_err(|cause| Error::new(ErrorKind::DoesNotFit, cause))?;
        }
    }
    Ok(baked)
}

pub(super) fn name_jpeg_pages(data: &mut AtlasData, originals: &[Original]) {
    for original in originals.iter().filter(|original| original.is_jpeg) {
        let file = &mut data.pages[original.page].file_name;
        *file = format!("{}.jpg", name::split_extension(file).0);
    }
}

/// Whatever loads a PNG page loads a JPEG too. Any other texture was chosen for what it does in memory.
fn may_stay(is_jpeg: bool, set: PageSetId, plan: &Plan) -> bool {
    match plan.output_of(set).texture.texture {
        Texture::Png => true,
        Texture::Png8 => is_jpeg,
        _ => false,
    }
}

pub(super) fn is_still(file: &NamedSource, size: Size) -> bool {
    (file.header).is_some_and(|header| header.size == size && header.pixels == size.area())
}

pub(super) fn read(file: &NamedSource, plan: &Plan) -> Result<Option<Arc<[u8]>>> {
    Ok(match &file.source.content {
        Content::OnDisk => Some(plan.read.limits.read(&file.source.path)?.into()),
        Content::Encoded(bytes) => Some(Arc::clone(bytes)),
        Content::Frame { sheet, index, .. } => sheet.jpeg_of_frame(*index).cloned(),
        _ => None,
    })
}

/// Whether `bytes` are a PNG or JPEG that gives `pixels` both in a browser, which obeys
/// orientations and colour profiles, and in a game's decoder, which does not.
pub(super) fn shows(bytes: &[u8], pixels: &Image, plan: &Plan) -> bool {
    const BIT_DEPTH: usize = 24;
    let is_plain = match bytes.starts_with(png_chunk::SIGNATURE) {
        // Bevy takes 16 bits for linear light.
        true => bytes.get(BIT_DEPTH) != Some(&16) && png::recorded_alpha(bytes).is_none(),
        false => decode_jpeg(bytes, Some(pixels.size())).as_ref() == Some(pixels),
    };
    is_plain
        && matches!(
            decode::decode_still(bytes, plan.read.limits),
            Ok(Cel { image, in_srgb: None, .. }) if image == *pixels
        )
}
