//! Decodes the catalogue, through the cache.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::art::{Art, Recipe};
use super::catalogue::Entry;
use super::naming::{Namer, clips_of_sheets};
use super::{Catalogue, Treatment};
use crate::cache::{Cache, Digest};
use crate::error::Error;
use crate::limits::Limits;
use crate::rules::RuleBook;
use crate::sprite::{PixelPool, SpriteSet};

/// What loading needs besides the catalogue.
pub(crate) struct Loader<'a> {
    pub treatment: Treatment,
    pub rules: &'a RuleBook,
    pub limits: &'a Limits,
    pub cache: &'a Cache,
    /// Told how many files are done.
    pub progress: &'a (dyn Fn(usize) + Sync),
}

pub(crate) struct Loaded<'a> {
    /// What the good files gave.
    pub set: SpriteSet<'a>,
    pub bad_files: Vec<Error>,
}

/// Decodes in parallel.
pub(crate) fn load<'a>(catalogue: &'a Catalogue, loader: &Loader<'_>) -> Loaded<'a> {
    let (pool, files, sprites) = (
        PixelPool::default(),
        AtomicUsize::new(0),
        AtomicUsize::new(0),
    );
    let (key, namer) = (
        Digest::of("art").value(loader.limits),
        Namer::new(loader.rules),
    );
    let load_file = |entry: &'a Entry| {
        Error::gather(entry.fault.clone())?;
        let recipe = Recipe::new(entry, loader.treatment);
        let key = key.number(entry.digest.0).value(&recipe);
        let mut art = loader
            .cache
            .value_or(key, || Art::make(entry, &recipe, loader.limits))?;
        let count = sprites.fetch_add(art.pieces.len(), Ordering::Relaxed) + art.pieces.len();
        loader.limits.check_sprites(&entry.source.path, count)?;
        for piece in &mut art.pieces {
            pool.share(&mut piece.picture);
        }
        (loader.progress)(files.fetch_add(1, Ordering::Relaxed) + 1);
        namer.name_pieces(entry, art, recipe.treatment.finish)
    };
    let is_within_limit = |_: &&Entry| sprites.load(Ordering::Relaxed) <= loader.limits.max_sprites;
    let results: Vec<_> = catalogue
        .entries
        .par_iter()
        .filter(is_within_limit)
        .map(load_file)
        .collect();

    let (mut set, mut bad_files) = (
        SpriteSet {
            pool,
            ..SpriteSet::default()
        },
        Vec::new(),
    );
    for result in results {
        match result {
            Ok(file) => {
                set.sprites.extend(file.sprites);
                set.clips.extend(file.clips);
                set.warnings.extend(file.warnings);
            }
            Err(error) => bad_files.push(error),
        }
    }
    set.clips.extend(clips_of_sheets(catalogue));
    Loaded { set, bad_files }
}
