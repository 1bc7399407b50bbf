//! Warns of JPEG files that take far more bytes on a PNG page.

use std::convert::Infallible;

use super::arranged::{Arranged, Place};
use super::originals::{is_still, read, shows};
use crate::atlas::{CollectVec, Compression, Scale, name};
use crate::bundle::JPEG_SIGNATURE;
use crate::format::syntax::json_tree::quote;
use crate::host::cache::{Cache, Digest};
use crate::host::{WarningKind, Warnings, parallel};
use crate::input::decode::decode_still;
use crate::input::gather::{Content, NamedSource};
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
    /// Its drawing of the page's size, or else its own file.
    file: &'a NamedSource,
    scale: Scale,
    pixels: &'a Image,
    /// That of its cutout.
    digest: Digest,
}

/// What keeps a file from being the page.
enum Obstacle {
    /// Only the rule is missing.
    None,
    TurnOrProfile,
    /// The sprite is scaled or cut.
    OtherSize,
    /// A rule such as `colour_key` changes the pixels, so no JPEG would do.
    OtherPixels,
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
        for set in sets {
            let pixels = &cutout.pixels[set].image;
            let colours = sprite
                .origin
                .companions
                .iter()
                .filter(|it| it.map.is_none());
            let mut files = colours.map(|it| &it.source);
            suspects.push(Suspect {
                sprite,
                file: files
                    .find(|it| is_still(it, pixels.size()))
                    .unwrap_or(sprite.origin),
                scale: plan.page_sets.resolutions[set.resolution].scale,
                pixels,
                digest: cutout.digest,
            });
        }
    }
    let messages = parallel::map(&suspects, |suspect| {
        let Suspect {
            sprite,
            file,
            scale,
            digest,
            ..
        } = suspect;
        let names = (&file.source.full_name, &sprite.origin.source.full_name);
        let has_scales = plan.page_sets.resolutions.len() > 1;
        let facts = (
            file.digest,
            names,
            digest,
            scale,
            has_scales,
            sprite.rules.sprite.standalone,
        );
        let judge = || Ok::<_, Infallible>(suspect.message(has_scales, plan));
        let Ok(message) = cache.value_or(Digest::of("costly JPEG").value(&facts), judge);
        message
    });
    for (Suspect { sprite, file, .. }, message) in suspects.iter().zip(messages) {
        let kind = WarningKind::Because(match sprite.rules.sprite.standalone {
            Some(_) => "standalone JPEG".into(),
            None => "costly JPEG".into(),
        });
        warnings.extend(message.map(|message| kind.says(message).at(&file.source.path)));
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
    fn message(&self, has_scales: bool, plan: &Plan) -> Option<String> {
        let bytes = read(self.file, plan)
            .ok()?
            .filter(|it| it.starts_with(JPEG_SIGNATURE))?;
        let (own, packed) = (bytes.len(), estimated_png_bytes(self.pixels));
        if packed < own * COSTLY_TIMES || packed < own + COSTLY_BYTES {
            return None;
        }
        let (size, own_name) = (self.pixels.size(), &self.sprite.origin.source.full_name);
        let mut steps = match self.obstacle(&bytes, plan) {
            Obstacle::None => Vec::new(),
            Obstacle::TurnOrProfile => vec!["save it with no EXIF turn or colour profile".into()],
            Obstacle::OtherSize if has_scales => {
                let stem = self.sprite.origin.unscaled_stem();
                let name = format!("{}@{}x.jpg", name::split(&stem).1, self.scale);
                vec![format!("save it at {size} too, as {name:?}")]
            }
            Obstacle::OtherSize => vec![format!(
                "save it at {size}, so that nothing scales or cuts it"
            )],
            Obstacle::OtherPixels => return None,
        };
        if self.sprite.rules.sprite.standalone.is_none() {
            let pattern = quote(&escape_pattern(own_name));
            steps.push(format!(
                "add the rule {{ \"match\": {pattern}, \"standalone\": true }}, and the feature `jpeg` to a game that decodes the bundle"
            ));
        }
        let [own, packed] = [own, packed].map(|bytes| bytes.div_ceil(1000));
        (!steps.is_empty()).then(|| format!(
            "is a JPEG of {own} kB, but takes about {packed} kB on a PNG page; to keep it a JPEG, {}",
            steps.join(", ")
        ))
    }

    fn obstacle(&self, bytes: &[u8], plan: &Plan) -> Obstacle {
        if !is_still(self.file, self.pixels.size()) {
            return Obstacle::OtherSize;
        }
        if shows(bytes, self.pixels, plan) {
            return Obstacle::None;
        }
        match decode_still(bytes, plan.read.limits) {
            Ok(cel) if cel.in_srgb.as_ref().unwrap_or(&cel.image) == self.pixels => {
                Obstacle::TurnOrProfile
            }
            _ => Obstacle::OtherPixels,
        }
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
