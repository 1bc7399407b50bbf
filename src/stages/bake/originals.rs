//! Finds the art files that can be standalone pages as they are, and the JPEGs that should be.

use std::convert::Infallible;
use std::sync::Arc;

use super::arranged::{Arranged, Place};
use super::baked::{Baked, Original};
use crate::atlas::{CollectVec, Compression, OwnedAtlas, name, sort};
use crate::bundle::decode_jpeg;
use crate::format::syntax::json_tree::quote;
use crate::host::cache::{Cache, Digest};
use crate::host::{Error, ErrorKind, Result, WarningKind, Warnings, parallel};
use crate::input::decode::{self, Cel};
use crate::input::gather::{Content, NamedSource};
use crate::input::load::Sprite;
use crate::options::rules::escape_pattern;
use crate::options::settings::{PageSetId, Plan};
use crate::output::png_chunk;
use crate::output::texture::{Texture, png};
use crate::pixels::Image;
use crate::runtime::{Rect, Size};
use crate::stages::cut::Cutouts;

const JPEG_SIGNATURE: &[u8] = b"\xff\xd8\xff";

/// A JPEG earns a warning if it takes this many times its size on a page, and this many bytes more.
const COSTLY_TIMES: usize = 3;
const COSTLY_BYTES: usize = 50_000;
/// About how many pixels of a JPEG are compressed, to judge what all of them cost.
const SAMPLED_PIXELS: u32 = 1 << 16;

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
            for original in set.originals.iter().filter(|original| original.is_jpeg) {
                let file = &mut data.pages[original.page].file_name;
                *file = format!("{}.jpg", name::split_extension(file).0);
            }
            set.atlas =
                OwnedAtlas::new(data).map_err(|cause| Error::new(ErrorKind::DoesNotFit, cause))?;
        }
    }
    Ok(baked)
}

/// Suggests the rule for each JPEG that it would keep, and that costs far more without it.
pub(super) fn warn_of_costly_jpegs(
    sprites: &[Sprite<'_>],
    cutouts: &Cutouts,
    plan: &Plan,
    cache: &Cache,
    warnings: &mut Warnings,
) {
    if plan.output.texture.texture != Texture::Png {
        return;
    }
    let is_suspect = |(_, sprite): &(usize, &Sprite<'_>)| {
        let is_named = |end| sprite.origin.extension().eq_ignore_ascii_case(end);
        sprite.size.area() * 3 > COSTLY_BYTES as u64
            && (is_named("jpg") || is_named("jpeg"))
            && sprite.rules.sprite.standalone.is_none()
            && !sprite.rules.is_quiet()
            && is_still(sprite.origin, sprite.size)
    };
    let suspects = sprites.iter().enumerate().filter(is_suspect).collect_vec();
    let messages = parallel::map(&suspects, |&(index, sprite)| {
        let cutout = cutouts.shown_by(index);
        let key = Digest::of("costly JPEG").value(&(sprite.origin.digest, cutout.digest));
        let judge = || Ok::<_, Infallible>(cost(sprite.origin, cutout.image(), plan));
        let Ok(message) = cache.value_or(key, judge);
        message
    });
    let kind = WarningKind::Because("costly JPEG".into());
    for ((_, sprite), message) in suspects.into_iter().zip(messages) {
        if let Some(message) = message {
            let pattern = quote(&escape_pattern(&sprite.origin.source.full_name));
            let message = format!(
                "{message}; to keep it a JPEG, on a page of its own, add the rule \
                 {{ \"match\": {pattern}, \"standalone\": true }}"
            );
            warnings.push(kind.clone().says(message).at(sprite.path()));
        }
    }
}

/// What `file` costs as `pixels` on a page, if that is worth saying.
fn cost(file: &NamedSource, pixels: &Image, plan: &Plan) -> Option<String> {
    let bytes = read(file, plan).ok()??;
    let (own, packed) = (bytes.len(), estimated_png_bytes(pixels));
    let is_costly = packed >= own * COSTLY_TIMES && packed >= own + COSTLY_BYTES;
    (is_costly && bytes.starts_with(JPEG_SIGNATURE) && shows(&bytes, pixels, plan)).then(|| {
        let [own, packed] = [own, packed].map(|bytes| bytes.div_ceil(1000));
        format!("is a JPEG of {own} kB, but takes about {packed} kB on a PNG page")
    })
}

/// It compresses eight strips, from the top to the bottom.
fn estimated_png_bytes(image: &Image) -> usize {
    let Size { width, height } = image.size();
    let rows = (SAMPLED_PIXELS / 8 / width).max(4).min(height);
    let strip = |number: u32| {
        let strip = image.crop(Rect::new(0, (height - rows) / 7 * number, width, rows));
        png::encode(&strip, Compression::Small, &Cache::default()).len() as u64
    };
    ((0..8).map(strip).sum::<u64>() * u64::from(height) / u64::from(8 * rows)) as usize
}

/// Whatever loads a PNG page loads a JPEG too. Any other texture was chosen for what it does in memory.
fn may_stay(is_jpeg: bool, set: PageSetId, plan: &Plan) -> bool {
    match plan.output_of(set).texture.texture {
        Texture::Png => true,
        Texture::Png8 => is_jpeg,
        _ => false,
    }
}

fn is_still(file: &NamedSource, size: Size) -> bool {
    (file.header).is_some_and(|header| header.size == size && header.pixels == size.area())
}

fn read(file: &NamedSource, plan: &Plan) -> Result<Option<Arc<[u8]>>> {
    Ok(match &file.source.content {
        Content::OnDisk => Some(plan.read.limits.read(&file.source.path)?.into()),
        Content::Encoded(bytes) => Some(Arc::clone(bytes)),
        _ => None,
    })
}

/// Whether `bytes` are a PNG or JPEG that gives `pixels` both in a browser, which obeys
/// orientations and colour profiles, and in a game's decoder, which does not.
fn shows(bytes: &[u8], pixels: &Image, plan: &Plan) -> bool {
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
