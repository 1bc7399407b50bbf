//! Gives each sprite's kept pixels the form that they have on a page.

use rayon::prelude::*;

use crate::cache::{Cache, Digest, stored_struct};
use crate::error::{Error, Result};
use crate::pixels::Image;
use crate::runtime::Rect;
use crate::settings::{Finish, Plan};
use crate::source::{SourceImages, Sprite, SpriteImage};
use crate::{compose, texture};

/// A sprite's pixels, trimmed and then bled or premultiplied.
pub(super) struct Finished {
    pub image: Image,
    /// A hash of `image`.
    pub digest: Digest,
}

stored_struct!(Finished { image, digest });

/// What is wanted of one cel of a source.
#[derive(Hash)]
struct Request {
    cel: usize,
    kept: Rect,
    finish: Finish,
}

/// The result has the order of `sprites`. It is made and cached source by source, so that
/// repainting one file redoes only its own sprites.
pub(super) fn finish(
    sprites: &[Sprite<'_>],
    kept: &[Rect],
    images: Vec<Option<SourceImages<'_>>>,
    plan: &Plan,
    cache: &Cache,
) -> Result<Vec<Finished>> {
    let mut requests: Vec<Vec<Request>> = images.iter().map(|_| Vec::new()).collect();
    for (sprite, &kept) in sprites.iter().zip(kept) {
        requests[sprite.image.source].push(Request {
            cel: sprite.image.cel,
            kept,
            finish: if sprite.rules.is_data() {
                Finish::Untouched
            } else {
                plan.cut.finish
            },
        });
    }
    let finish_source = |(images, requests): (Option<SourceImages<'_>>, Vec<Request>)| {
        let Some(images) = images else {
            return Ok(Vec::new().into_iter());
        };
        let finished = cache.value_or(images.digest.value(&requests), || {
            Ok(fulfil(&requests, images.into_images(plan)?))
        });
        finished.map(Vec::into_iter)
    };
    let by_source: Vec<_> = images
        .into_par_iter()
        .zip(requests)
        .map(finish_source)
        .collect();
    let mut by_source = Error::all(by_source)?;
    Ok(sprites
        .iter()
        .filter_map(|sprite| by_source[sprite.image.source].next())
        .collect())
}

fn fulfil(requests: &[Request], images: Vec<SpriteImage>) -> Vec<Finished> {
    let mut images: Vec<_> = images.into_iter().map(Some).collect();
    let fulfil = |request: &Request| {
        let mut image = images[request.cel].take()?.into_part(request.kept);
        match request.finish {
            Finish::Bleed => compose::bleed(&mut image),
            Finish::Clear => compose::clear_hidden(&mut image),
            Finish::Premultiply(mode) => texture::premultiply(&mut image, mode),
            Finish::Untouched => {}
        }
        let digest = Digest(0).value(&image);
        Some(Finished { image, digest })
    };
    requests.iter().filter_map(fulfil).collect()
}
