//! Warns of JPEG files that take far more bytes on a PNG page.

use std::convert::Infallible;

use super::arranged::{Arranged, Place};
use super::originals::{is_still, read, shows};
use crate::atlas::{CollectVec, Compression, name};
use crate::bundle::JPEG_SIGNATURE;
use crate::format::syntax::json_tree::quote;
use crate::host::cache::{Cache, Digest};
use crate::host::{WarningKind, Warnings, parallel};
use crate::input::gather::Content;
use crate::input::load::Sprite;
use crate::options::rules::escape_pattern;
use crate::options::settings::{PageSetId, Plan};
use crate::output::texture::{Texture, png};
use crate::pixels::Image;
use crate::runtime::{Rect, Size};
use crate::stages::cut::Cutouts;

/// A JPEG earns a warning if it takes this many times its size on a page, and this many bytes more.
const COSTLY_TIMES: usize = 3;
const COSTLY_BYTES: usize = 50_000;
/// About how many pixels of a JPEG are compressed, to judge what all of them cost.
const SAMPLED_PIXELS: u32 = 1 << 16;

/// A sprite from a JPEG file that is on a PNG page in one set.
struct Suspect<'a> {
    sprite: &'a Sprite<'a>,
    set: PageSetId,
    pixels: &'a Image,
    /// That of its cutout.
    digest: Digest,
}

pub(super) fn warn(
    sprites: &[Sprite<'_>],
    cutouts: &Cutouts,
    arranged: &Arranged,
    plan: &Plan,
    cache: &Cache,
    warnings: &mut Warnings,
) {
    if plan.output.texture.texture != Texture::Png {
        return;
    }
    let mut suspects = Vec::new();
    for (index, sprite) in sprites.iter().enumerate() {
        if !is_from_large_jpeg(sprite) || sprite.rules.is_quiet() {
            continue;
        }
        let sets = match (
            sprite.rules.sprite.standalone,
            &arranged.places[cutouts.of_sprite[index].cutout],
        ) {
            (None, _) if is_still(sprite.origin, sprite.size) => vec![PageSetId::BASE],
            (Some(true), Place::Whole(placement)) => {
                sets_without_original(placement.page, arranged, plan)
            }
            _ => continue,
        };
        let cutout = cutouts.shown_by(index);
        suspects.extend(sets.into_iter().map(|set| Suspect {
            sprite,
            set,
            pixels: &cutout.pixels[set].image,
            digest: cutout.digest,
        }));
    }
    let messages = parallel::map(&suspects, |suspect| {
        let Suspect {
            sprite,
            set,
            digest,
            ..
        } = suspect;
        let (file, scale) = (
            sprite.origin,
            plan.page_sets.resolutions[set.resolution].scale,
        );
        let facts = (
            file.digest,
            &file.source.full_name,
            digest,
            scale,
            sprite.rules.sprite.standalone,
        );
        let judge = || Ok::<_, Infallible>(suspect.message(plan));
        let Ok(message) = cache.value_or(Digest::of("costly JPEG").value(&facts), judge);
        message
    });
    for (Suspect { sprite, .. }, message) in suspects.iter().zip(messages) {
        let kind = WarningKind::Because(match sprite.rules.sprite.standalone {
            Some(_) => "standalone JPEG".into(),
            None => "costly JPEG".into(),
        });
        warnings.extend(message.map(|message| kind.says(message).at(sprite.path())));
    }
}

fn is_from_large_jpeg(sprite: &Sprite<'_>) -> bool {
    let is_named = |end| sprite.origin.extension().eq_ignore_ascii_case(end);
    sprite.size.area() * 3 > COSTLY_BYTES as u64
        && match &sprite.origin.source.content {
            Content::Frame { sheet, index, .. } => sheet.jpeg_of_frame(*index).is_some(),
            _ => is_named("jpg") || is_named("jpeg"),
        }
}

/// The sets of colours in which `page` is no art file.
fn sets_without_original(page: usize, arranged: &Arranged, plan: &Plan) -> Vec<PageSetId> {
    let first = arranged.originals.partition_point(|it| it.page < page);
    let kept = arranged.originals[first..]
        .iter()
        .take_while(|it| it.page == page);
    let is_encoded = |set: &PageSetId| set.map.is_none() && kept.clone().all(|it| it.set != *set);
    plan.page_sets.all().filter(is_encoded).collect_vec()
}

impl Suspect<'_> {
    /// What it costs and what to do, if that is worth saying.
    fn message(&self, plan: &Plan) -> Option<String> {
        let file = self.sprite.origin;
        let bytes = read(file, plan)
            .ok()?
            .filter(|it| it.starts_with(JPEG_SIGNATURE))?;
        let (own, packed) = (bytes.len(), estimated_png_bytes(self.pixels));
        if packed < own * COSTLY_TIMES || packed < own + COSTLY_BYTES {
            return None;
        }
        const PLAINLY: &str = "save it with no EXIF turn or colour profile";
        let pattern = quote(&escape_pattern(&file.source.full_name));
        let rule = format!(
            "add the rule {{ \"match\": {pattern}, \"standalone\": true }}, and the feature `jpeg` to a game that decodes the bundle"
        );
        let advice = match self.sprite.rules.sprite.standalone {
            None if shows(&bytes, self.pixels, plan) => rule,
            None => format!("{PLAINLY}, {rule}"),
            Some(_) if is_still(file, self.pixels.size()) => {
                format!("{PLAINLY}, and give it no rule that changes its pixels")
            }
            Some(_) if plan.page_sets.resolutions.len() == 1 => {
                format!(
                    "save it at {}, and give it no rule that scales or cuts it",
                    self.pixels.size()
                )
            }
            Some(_) => {
                let scale = plan.page_sets.resolutions[self.set.resolution].scale;
                let stem = name::split(&file.name).1;
                format!(
                    "save it at {} too, as {:?}",
                    self.pixels.size(),
                    format!("{stem}@{scale}x.jpg")
                )
            }
        };
        let [own, packed] = [own, packed].map(|bytes| bytes.div_ceil(1000));
        Some(format!(
            "is a JPEG of {own} kB, but takes about {packed} kB on a PNG page; to keep it a JPEG, {advice}"
        ))
    }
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
