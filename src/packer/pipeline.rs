//! A run from end to end.

use std::path::Path;

use super::arrange::{arrange, describe, paint};
use super::emit::{Baked, emit};
use super::inputs::{Gathered, Material, gather};
use super::kept::keep;
use super::plan::Plan;
use super::progress::{Reporter, Stage};
use super::settings::Environment;
use super::stamp::{Stamp, fingerprint};
use super::{Packed, Packer, Summary};
use crate::cache::Cache;
use crate::codegen::SourceFile;
use crate::error::{Error, ErrorKind, Result};
use crate::output::{self, OutputFolder};
use crate::source::{self, Catalogue, Loaded, Loader};
use crate::sprite::{Cast, Regions};
use crate::texture;

/// More threads than any machine has cores, and few enough for any system to start.
const MAX_JOBS: usize = 1024;

pub(super) fn pack(packer: &Packer) -> Result<Packed> {
    let environment = Environment::default();
    on_threads(packer.jobs, || {
        run(
            &gather(packer, &environment.base)?,
            &environment,
            &Cache::default(),
            &packer.reporter,
        )
    })
}

pub(super) fn pack_to(
    packer: &Packer,
    environment: &Environment,
    folder: &Path,
) -> Result<Summary> {
    on_threads(packer.jobs.or(environment.jobs), || {
        let gathered = gather(packer, &environment.base)?;
        let cache_root = packer
            .cache
            .as_ref()
            .map(|cache| environment.base.join(cache));
        let summary = match cache_root
            .as_deref()
            .or(environment.is_build_script.then_some(folder))
        {
            Some(root) => run_cached(&gathered, environment, root, folder, &packer.reporter)?,
            None => run(&gathered, environment, &Cache::default(), &packer.reporter)?
                .write_to(folder)?,
        };
        Ok(Summary {
            inputs: gathered.watched,
            ..summary
        })
    })
}

fn run_cached(
    gathered: &Gathered,
    environment: &Environment,
    cache_root: &Path,
    folder: &Path,
    reporter: &Reporter,
) -> Result<Summary> {
    let (cache_folder, fingerprint) = (
        output::hidden_folder(cache_root, &gathered.name),
        fingerprint(gathered, environment),
    );
    // Always the cache's lock first and the output's second, so that two runs cannot deadlock.
    let _lock = output::lock(&cache_folder.join("cache.lock"))
        .map_err(Error::io("write into this folder", cache_root))?;
    if let Some(stamp) = Stamp::read(&cache_folder, fingerprint)
        && OutputFolder::lock(folder, &gathered.name)?.holds(stamp.receipt)
    {
        return Ok(stamp.summary);
    }
    let cache = Cache::open(&cache_folder);
    let packed = run(gathered, environment, &cache, reporter)?;
    let output = OutputFolder::lock(folder, &gathered.name)?;
    let (receipt, summary) = rayon::join(
        || packed.deliver(&output),
        || {
            cache.commit();
            packed.summary()
        },
    );
    let stamp = Stamp {
        receipt: receipt?,
        summary,
    };
    stamp.write(&cache_folder, fingerprint);
    Ok(stamp.summary)
}

fn run(
    gathered: &Gathered,
    environment: &Environment,
    cache: &Cache,
    reporter: &Reporter,
) -> Result<Packed> {
    let plan = Plan::new(gathered, environment.is_release)?;
    let baked = match &gathered.material {
        Material::Sprites(catalogue) => bake(catalogue, gathered, &plan, cache, reporter)?,
        Material::Sheet(sheet) => keep(sheet, &plan)?,
    };
    let outputs = emit(&baked, &plan, cache)?;
    reporter.report(Stage::Encoding, 1, 1);

    let mut warnings = [
        &gathered.warnings[..],
        &baked.warnings,
        &outputs.descriptors.warnings,
    ]
    .concat();
    warnings.extend(gathered.rules.unmatched());
    warnings.extend(plan.warning.map(str::to_owned));
    if environment.is_build_script && !outputs.pages.is_empty() {
        warnings.extend(texture::speed_hint(&baked.pages, &plan.settings.texture));
    }
    Ok(Packed {
        name: gathered.name.clone(),
        atlas: baked.atlas,
        pages: baked.pages.into_owned(),
        page_files: outputs.pages.len(),
        files: outputs
            .pages
            .into_iter()
            .chain(outputs.descriptors.files)
            .collect(),
        input_files: gathered.files.clone(),
        watched: gathered.watched.clone(),
        keeps_layout: matches!(gathered.material, Material::Sheet(_)),
        warnings,
    })
}

/// The pipeline proper: files to sprites, sprites to a layout, the layout to pages and an atlas.
fn bake<'a>(
    catalogue: &'a Catalogue,
    gathered: &Gathered,
    plan: &Plan<'_>,
    cache: &Cache,
    reporter: &Reporter,
) -> Result<Baked<'a>> {
    let (rules, limits, treatment) = (&gathered.rules, &plan.settings.limits, plan.treatment);
    let progress = &|done| reporter.report(Stage::Reading, done, catalogue.entries.len());
    let Loaded { set, bad_files } = source::load(
        catalogue,
        &Loader {
            treatment,
            rules,
            limits,
            cache,
            progress,
        },
    );

    reporter.report(Stage::Arranging, 0, 1);
    let arranged = set
        .prepare(rules, treatment.trim, treatment.trims)
        .and_then(|cast| {
            check_cast(&cast, plan)?;
            let regions = Regions::of(&cast.sprites, plan.dedupe);
            let layout = arrange(&cast, &regions, plan, cache)?;
            Ok((cast, regions, layout))
        });
    let (mut cast, regions, layout) = unless_any(bad_files, arranged)?;

    reporter.report(Stage::Encoding, 0, 1);
    let sources = cast
        .sprites
        .iter()
        .map(|sprite| SourceFile {
            path: sprite.origin.path,
            label: sprite.origin.label,
        })
        .collect();
    let warnings = std::mem::take(&mut cast.warnings);
    let Regions { regions, of_sprite } = regions;
    let (atlas, pages) = rayon::join(
        || describe(cast, &of_sprite, &layout, plan),
        || paint(regions, &layout, plan),
    );
    Ok(Baked {
        atlas: atlas?,
        pages: pages.into(),
        sources,
        descriptor: None,
        pngs: &[],
        warnings,
    })
}

/// The good files are arranged even beside bad ones, so that one run reports the faults of both.
/// Other kinds of error may only follow from the missing sprites.
fn unless_any<T>(bad_files: Vec<Error>, arranged: Result<T>) -> Result<T> {
    if !bad_files.is_empty() {
        let is_own =
            |error: &&Error| matches!(error.kind(), ErrorKind::Name | ErrorKind::DoesNotFit);
        Error::gather(
            bad_files
                .into_iter()
                .chain(arranged.as_ref().err().filter(is_own).cloned()),
        )?;
    }
    arranged
}

/// Finds, before the search, what would stop the outputs from being written.
fn check_cast(cast: &Cast<'_>, plan: &Plan<'_>) -> Result<()> {
    if cast.sprites.is_empty() {
        return Err(Error::new(
            ErrorKind::BadInput,
            "every frame and cell is excluded or empty, so there is nothing to pack",
        ));
    }
    Error::gather(plan.formats.iter().flat_map(|format| {
        cast.sprites.iter().filter_map(|sprite| {
            format
                .check_name(&sprite.name)
                .err()
                .map(|cause| Error::at(ErrorKind::Name, sprite.origin.path, cause))
        })
    }))
}

/// A pool of our own leaves the caller's global one alone, and obeys Cargo's job count.
fn on_threads<T: Send>(jobs: Option<usize>, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    if let Some(jobs) = jobs.filter(|jobs| !(1..=MAX_JOBS).contains(jobs)) {
        return Err(Error::options(format_args!(
            "`jobs` is {jobs}, but must be from 1 to {MAX_JOBS}"
        )));
    }
    let threads =
        jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| {
        Error::new(
            ErrorKind::Io,
            format_args!("cannot start {threads} threads: {cause}; lower `jobs`"),
        )
    })?
    .install(work)
}
