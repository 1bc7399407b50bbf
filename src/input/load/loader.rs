//! Reads all the sources in parallel, and puts their sprites and animations in order.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::animations::{self, SheetFrames, animations_of_sheets};
use super::budget::Budget;
use super::drawings::{DrawingReader, FileWarning, SourcePixels, density, preferred_companions};
use super::fit::check_fit;
use super::idle_rules::warn_of_idle_rules;
use super::levels::TileSprites;
use super::loaded::LoadedSprites;
use super::naming::{Naming, name_sprites};
use super::read::{ReadSource, read};
use super::repacked::add_compounds_of_sheets;
use super::resize::fit_to_pages;
use super::sprite::{AnimationOrigin, Sprite, SpriteAnimation};
use super::twins;
use crate::atlas::CollectVec;
use crate::format::Format;
use crate::host::cache::{Cache, Digest};
use crate::host::{Error, ErrorKind, Findings, Result, parallel};
use crate::input::gather::{Inputs, NamedSource};
use crate::options::rules::RuleBook;
use crate::options::settings::Plan;

/// `progress` is told how many sources are done.
pub(crate) fn load<'a>(
    sources: &'a [NamedSource],
    Inputs { rules, levels, .. }: &Inputs,
    plan: &Plan,
    cache: &Cache,
    progress: &(dyn Fn(usize) + Sync),
    findings: &mut Findings,
) -> Result<LoadedSprites<'a>> {
    let budget = &Budget::new(&plan.read.limits);
    let mut read = read_all(sources, rules, plan, cache, budget, progress, findings);
    twins::settle(&mut read, plan, cache, &mut findings.warnings)?;
    let naming = Naming {
        book: rules,
        sheet_frames: SheetFrames::new(sources),
        budget,
    };
    let mut art = name_all(read, &naming, plan, cache, findings);
    art.animations.extend(animations_of_sheets(&art.sprites));
    art.sort_sprites();
    Error::gather(repeated_names(&art.sprites))?;
    let warnings = &mut findings.warnings;
    let tiles = TileSprites::new(levels, &art.sprites);
    art.animations.extend(tiles.animations());
    art.animations = animations::collect(&art.sprites, art.animations, rules, budget, warnings)?;
    art.compounds.tile_maps = tiles.maps(&art.animations, &plan.page_sets, warnings);
    add_compounds_of_sheets(&mut art, &plan.page_sets);
    animations::mark_steps(
        &mut art.sprites,
        &mut art.animations,
        &plan.page_sets,
        budget,
    )?;
    check_writable(&art.sprites, &plan.output.formats)?;
    warn_of_idle_rules(rules, sources, &art, plan, warnings);
    Ok(art)
}

/// The result has `None` for each bad file.
fn read_all<'a>(
    sources: &'a [NamedSource],
    rules: &RuleBook,
    plan: &Plan,
    cache: &Cache,
    budget: &Budget,
    progress: &(dyn Fn(usize) + Sync),
    findings: &mut Findings,
) -> Vec<Option<ReadSource<'a>>> {
    let [done, cels] = [0; 2].map(AtomicUsize::new);
    let (limits, plan_digest) = (&plan.read.limits, Digest::of("source").value(&plan.read));
    let read_one = |source: &'a NamedSource| {
        // The source that passes the limit reports it, and the rest are not worth decoding.
        if cels.load(Ordering::Relaxed) > limits.max_sprites || budget.is_exceeded() {
            return Ok(None);
        }
        if let Some(fault) = &source.fault {
            return Err(fault.clone());
        }
        check_fit(source, rules, plan)?;
        let read = read(source, None, plan, plan_digest, cache)?;
        let count = read.contents.cels.len();
        limits.check_sprites(
            &source.source.path,
            cels.fetch_add(count, Ordering::Relaxed) + count,
        )?;
        budget.spend(read.contents.entries(), &source.source.path)?;
        progress(done.fetch_add(1, Ordering::Relaxed) + 1);
        Ok(Some(read))
    };
    let results = parallel::map(sources, read_one);
    results
        .into_iter()
        .map(|result| findings.unless_bad(result))
        .collect_vec()
}

fn name_all<'a>(
    read: Vec<Option<ReadSource<'a>>>,
    naming: &Naming<'_>,
    plan: &Plan,
    cache: &Cache,
    findings: &mut Findings,
) -> LoadedSprites<'a> {
    let in_use = preferred_companions(read.iter().flatten().map(|read| read.source));
    let name_one = |(index, read): (usize, Option<ReadSource<'a>>)| {
        let Some(ReadSource {
            source,
            name,
            contents,
            images,
        }) = read.filter(|_| !naming.budget.is_exceeded())
        else {
            return Ok(None);
        };
        let mut warnings = Vec::new();
        let drawings = DrawingReader {
            source,
            contents: &contents,
            in_use: &in_use,
            plan,
            cache,
            budget: naming.budget,
            warnings: &mut warnings,
        };
        let mut pixels = drawings.read(images)?;
        let mut named = name_sprites(source.alone(), index, &name, contents, naming)?;
        if let SourcePixels::Drawings(drawings) = &mut pixels {
            fit_to_pages(&mut named, source, drawings, naming, plan, &mut warnings)?;
        }
        Ok(Some((source, named, pixels, warnings)))
    };
    let results = parallel::map(read.into_iter().enumerate(), name_one);

    let mut art = LoadedSprites::default();
    for result in results {
        let Some((source, named, images, warnings)) = findings.unless_bad(result) else {
            art.images.push(None);
            continue;
        };
        for animation in named.animations {
            art.add_animation(SpriteAnimation::of_file(animation, source));
        }
        for mut data in named.timelines {
            data.name.clear();
            art.add_animation(SpriteAnimation::new(data, AnimationOrigin::Timeline));
        }
        for warning in named.warnings {
            source.warn(&mut findings.warnings, warning);
        }
        for FileWarning { file, warning } in warnings {
            file.warn(&mut findings.warnings, warning);
        }
        if let Some(mut font) = named.font {
            font.renumber(|sprite| Some(art.sprites.len() + sprite));
            font.scale(plan.page_sets.density(0) / density(source, &plan.page_sets).0);
            art.compounds.fonts.push(font);
        }
        art.sprites.extend(named.sprites);
        art.images.push(Some(images));
    }
    art
}

fn repeated_names(sorted: &[Sprite<'_>]) -> impl Iterator<Item = Error> {
    let mut repeated = sorted
        .windows(2)
        .filter(|pair| pair[0].name == pair[1].name)
        .collect_vec();
    // Two fonts or sheets of one name would otherwise have a line for each picture.
    repeated.dedup_by_key(|pair| (pair[0].path(), pair[1].path()));
    repeated.into_iter().map(|pair| {
        let (name, other) = (&pair[0].name, pair[1].path().display());
        let message = format!("this and {other} are both called {name:?}; rename or exclude one");
        Error::at(ErrorKind::Name, pair[0].path(), message).involving(vec![pair[1].path().into()])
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
