//! Reads all the sources in parallel, and puts their sprites and animations in order.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::animations;
use super::input::Content;
use super::naming::Namer;
use super::read::{SourceImages, read};
use super::select::NamedSource;
use super::sprite::{AnimationOrigin, Sprite, SpriteAnimation, renumbered};
use crate::atlas::AnimationData;
use crate::cache::{Cache, Digest};
use crate::error::{Error, ErrorKind, Result};
use crate::findings::Findings;
use crate::format::Format;
use crate::rules::RuleBook;
use crate::runtime::natural_order;
use crate::settings::Plan;

/// All that the sources hold.
#[derive(Default)]
pub(crate) struct Art<'a> {
    /// In natural name order.
    pub sprites: Vec<Sprite<'a>>,
    /// In natural name order.
    pub animations: Vec<SpriteAnimation<'a>>,
    /// The pixels of each source, or `None` for a bad file. They are apart from the sprites so
    /// that cutting can use them up.
    pub images: Vec<Option<SourceImages<'a>>>,
}

/// `progress` is told how many sources are done.
pub(crate) fn load<'a>(
    sources: &'a [NamedSource],
    rules: &RuleBook,
    plan: &Plan,
    cache: &Cache,
    progress: &(dyn Fn(usize) + Sync),
    findings: &mut Findings,
) -> Result<Art<'a>> {
    let (done, cels) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let (plan_digest, namer) = (Digest::of("source").value(&plan.read), Namer::new(rules));
    let load_source = |(place, source): (usize, &'a NamedSource)| {
        // The source that passes the limit reports it, and the rest are not worth decoding.
        if cels.load(Ordering::Relaxed) > plan.read.limits.max_sprites {
            return Ok(None);
        }
        if let Some(fault) = &source.fault {
            return Err(fault.clone());
        }
        let (contents, images) = read(source, plan, plan_digest, cache)?;
        let count = cels.fetch_add(contents.cels.len(), Ordering::Relaxed) + contents.cels.len();
        plan.read.limits.check_sprites(&source.source.path, count)?;
        progress(done.fetch_add(1, Ordering::Relaxed) + 1);
        Ok(Some((namer.sprites(source, place, contents)?, images)))
    };
    let results: Vec<_> = sources.par_iter().enumerate().map(load_source).collect();

    let mut art = Art::default();
    for (source, result) in sources.iter().zip(results) {
        let Some((loaded, images)) = result.unwrap_or_else(|error| {
            findings.bad_files.push(error);
            None
        }) else {
            art.images.push(None);
            continue;
        };
        for mut data in loaded.animations {
            data.frames
                .iter_mut()
                .for_each(|frame| *frame += art.sprites.len());
            art.animations
                .push(SpriteAnimation::new(data, AnimationOrigin::File(source)));
        }
        art.sprites.extend(loaded.sprites);
        art.images.push(Some(images));
        findings.warnings.extend(loaded.warnings);
    }
    art.animations.extend(animations_of_sheets(&art.sprites));
    art.sort_sprites();
    Error::gather(repeated_names(&art.sprites))?;
    art.animations =
        animations::collect(&art.sprites, art.animations, rules, &mut findings.warnings)?;
    check_writable(&art.sprites, &plan.output.formats)?;
    Ok(art)
}

impl Art<'_> {
    fn sort_sprites(&mut self) {
        let mut sprites: Vec<_> = self.sprites.drain(..).enumerate().collect();
        sprites.par_sort_by(|(_, a), (_, b)| natural_order(&a.name, &b.name));
        let mut moved_to = vec![0; sprites.len()];
        for (old_place, sprite) in sprites {
            moved_to[old_place] = self.sprites.len();
            self.sprites.push(sprite);
        }
        for frame in self
            .animations
            .iter_mut()
            .flat_map(|animation| &mut animation.data.frames)
        {
            *frame = moved_to[*frame];
        }
    }
}

/// The animations of the sheets that are being repacked. `sprites` are in their sources' order.
fn animations_of_sheets<'a>(sprites: &[Sprite<'a>]) -> Vec<SpriteAnimation<'a>> {
    let (mut sheets, mut sprite_of_frame) = (Vec::<&NamedSource>::new(), HashMap::new());
    for (place, Sprite { origin, .. }) in sprites.iter().enumerate() {
        if let Content::Frame { sheet, index } = &origin.source.content
            && origin.rules.file.grid.is_none()
        {
            let is_first = |last: &&NamedSource| {
                last.source.path != sheet.path() || last.source.input != origin.source.input
            };
            if sheets.last().is_none_or(is_first) {
                sheets.push(origin);
            }
            sprite_of_frame.insert((sheets.len() - 1, *index), place);
        }
    }
    let mut animations = Vec::new();
    for (number, origin) in sheets.into_iter().enumerate() {
        let Content::Frame { sheet, .. } = &origin.source.content else {
            continue;
        };
        for (data, name) in sheet.data().animations.iter().zip(sheet.animation_names()) {
            let named = AnimationData {
                name,
                ..data.clone()
            };
            let data = renumbered(named, |frame| {
                sprite_of_frame.get(&(number, frame)).copied()
            });
            animations.extend(
                data.map(|data| SpriteAnimation::new(data, AnimationOrigin::Sheet(origin))),
            );
        }
    }
    animations
}

fn repeated_names(sorted: &[Sprite<'_>]) -> impl Iterator<Item = Error> {
    let repeated = sorted
        .windows(2)
        .filter(|pair| pair[0].name == pair[1].name);
    repeated.map(|pair| {
        let (name, other) = (&pair[0].name, pair[1].path().display());
        let message = format!("this and {other} are both called {name:?}; rename or exclude one");
        Error::at(ErrorKind::Name, pair[0].path(), message)
    })
}

/// Finds, before the search, what would stop the outputs from being written.
fn check_writable(sprites: &[Sprite<'_>], formats: &[Format]) -> Result<()> {
    if sprites.is_empty() {
        let message = "every frame and cell is excluded or empty, so there is nothing to pack";
        return Err(Error::new(ErrorKind::BadInput, message));
    }
    Error::gather(formats.iter().flat_map(|format| {
        sprites.iter().filter_map(|sprite| {
            let cause = format.check_name(&sprite.name).err()?;
            Some(Error::at(ErrorKind::Name, sprite.path(), cause))
        })
    }))
}
