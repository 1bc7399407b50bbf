//! Gives each sprite's kept pixels the form that they have on a page.

use super::alpha::handle_alpha;
use super::cutouts::CutPixels;
use super::drawings::DecodedDrawings;
use crate::atlas::CollectVec;
use crate::host::cache::{Cache, Digest, stored_struct};
use crate::host::{Error, Result, parallel};
use crate::input::load::{Drawing, SourcePixels, Sprite, SpriteImage};
use crate::options::settings::{AlphaHandling, PerSet, Plan};
use crate::runtime::Rect;

/// What a sprite puts on the pages.
pub(super) struct Finished {
    pub pixels: PerSet<CutPixels>,
    /// A hash of `pixels`.
    pub digest: Digest,
}

stored_struct!(Finished { pixels, digest });

/// What is wanted of one cel of a source.
#[derive(Hash)]
struct Request {
    cel: usize,
    kept: Rect,
    /// For plain pixels. Each drawing goes by the rules of its own file.
    finish: AlphaHandling,
}

/// The result has the order of `sprites`. It is made and cached source by source, so that
/// repainting one file redoes only its own sprites.
pub(super) fn finish(
    sprites: &[Sprite<'_>],
    kept: &[Rect],
    images: Vec<Option<SourcePixels<'_>>>,
    plan: &Plan,
    cache: &Cache,
) -> Result<Vec<Finished>> {
    let mut requests: Vec<Vec<Request>> = images.iter().map(|_| Vec::new()).collect_vec();
    for (sprite, &kept) in sprites.iter().zip(kept) {
        requests[sprite.image.source].push(Request {
            cel: sprite.image.cel,
            kept,
            finish: if sprite.rules.is_data() {
                AlphaHandling::Untouched
            } else {
                plan.cut.finish
            },
        });
    }
    let finish_source = |(images, requests): (Option<SourcePixels<'_>>, Vec<Request>)| {
        let finished = match images {
            None => Ok(Vec::new()),
            Some(SourcePixels::Plain(images)) => cache
                .value_or(images.digest.value(&requests), || {
                    Ok(finish_plain(&requests, images.into_images(plan)?))
                }),
            Some(SourcePixels::Drawings(drawings)) => {
                let key =
                    Digest::of("drawings").value(&(&requests, &plan.page_sets, plan.cut.finish));
                let key = drawings.iter().fold(key, |key, each| {
                    let smooth = each
                        .cels
                        .iter()
                        .flatten()
                        .map(|it| it.is_smooth)
                        .collect_vec();
                    key.value(&(each.map, each.density, each.images.digest, smooth))
                });
                cache.value_or(key, || finish_drawings(&requests, drawings, plan))
            }
        };
        finished.map(Vec::into_iter)
    };
    let by_source = parallel::map(images.into_iter().zip(requests), finish_source);
    let mut by_source = Error::all(by_source)?;
    Ok(sprites
        .iter()
        .filter_map(|sprite| by_source[sprite.image.source].next())
        .collect_vec())
}

fn finish_plain(requests: &[Request], images: Vec<SpriteImage>) -> Vec<Finished> {
    let mut images = images.into_iter().map(Some).collect_vec();
    let finish = |request: &Request| {
        let mut image = images[request.cel].take()?.into_part(request.kept);
        handle_alpha(request.finish, &mut image);
        Some(Finished::new(PerSet::only(CutPixels {
            image,
            is_on_black: false,
        })))
    };
    requests.iter().filter_map(finish).collect_vec()
}

fn finish_drawings(
    requests: &[Request],
    drawings: Vec<Drawing<'_>>,
    plan: &Plan,
) -> Result<Vec<Finished>> {
    let decoded = DecodedDrawings::new(drawings, plan)?;
    let finish = |request: &Request| Finished::new(decoded.pixels(request.cel, request.kept));
    Ok(parallel::map(requests, finish))
}

impl Finished {
    fn new(pixels: PerSet<CutPixels>) -> Self {
        let digest = Digest(0).value(&pixels);
        Self { pixels, digest }
    }
}
