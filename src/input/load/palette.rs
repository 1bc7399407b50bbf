//! Finds the palette that indexed art shares, for pages that store indexes.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::read::decode_source;
use crate::atlas::CollectVec;
use crate::host::cache::{Cache, Digest};
use crate::host::{Limits, Result, WarningKind, Warnings, parallel};
use crate::input::decode;
use crate::input::decode::FilePalette;
use crate::input::file_digest::read_again;
use crate::input::gather::{Content, NamedSource, Work};
use crate::options::rules::{Colour, FileRules};
use crate::options::settings::Plan;
use crate::output::texture::{ArtPalette, StandIn, Texture};

/// The palette of most of the indexed files.
pub(crate) struct SharedPalette {
    pub palette: ArtPalette,
    pub stand_ins: Vec<StandIn>,
    /// The file to name if the indexes cannot be kept, unless that is not worth a warning.
    pub example: Option<PathBuf>,
}

/// One image file of the art.
struct File<'a> {
    path: &'a Path,
    palette: Option<ArtPalette>,
    /// A profile could turn two stand-ins into one colour.
    has_profile: bool,
    /// The pages of sheets and fonts are decoded without stand-ins.
    is_whole: bool,
    is_quiet: bool,
}

/// A file that cannot be read counts as not indexed here. Loading it gives the error.
pub(crate) fn shared_palette(
    work: &Work,
    plan: &Plan,
    cache: &Cache,
    warnings: &mut Warnings,
) -> Option<SharedPalette> {
    let texture = plan.output.texture.texture;
    if !texture.is_indexed() {
        return None;
    }
    let limits = &plan.read.limits;
    let files = match work {
        Work::Pack(sources) => files_of_all(sources, limits, cache),
        Work::Keep(sheet) => pages(sheet.files(), limits, |found| found.stored),
    };
    let indexed = files
        .iter()
        .flat_map(|file| Some((file, file.palette.as_ref()?)))
        .collect_vec();
    // Many who choose `png8` want only a small file, and an optimiser gave some of their art its
    // palettes. So there the indexes matter only if most of the art agrees on them.
    let is_png8 = texture == Texture::Png8;
    if is_png8 && 2 * indexed.len() < files.len() {
        return None;
    }
    let mut counts = HashMap::<_, usize>::new();
    for (_, palette) in &indexed {
        *counts.entry(palette).or_default() += 1;
    }
    // Of equally common palettes, the first is taken.
    let &(example, commonest) = indexed.iter().rev().max_by_key(|(_, each)| counts[each])?;
    let mut palette = commonest.clone();
    let mut others = indexed.clone();
    others.retain(|(_, other)| *other != commonest && !palette.merge(other));
    let is_shared = 2 * others.len() < indexed.len();

    for (file, _) in others.iter().filter(|(file, _)| !file.is_quiet) {
        if is_shared || !is_png8 {
            let lost = if is_shared { "its" } else { "the art's" };
            let message = format_args!(
                "has another palette than {:?}, so {lost} indexes are not kept; give both one \
                 palette, or set `quiet`",
                example.path
            );
            warnings.push(WarningKind::OtherPalette.says(message).at(file.path));
        }
    }
    let is_alone = others.is_empty() && indexed.len() == files.len();
    if !is_shared {
        return None;
    }
    let taken = match work {
        Work::Pack(sources)
            if palette.repeats_an_entry() && !files.iter().any(|file| file.has_profile) =>
        {
            Some(colours_of_other_art(sources, &files, plan, cache))
        }
        _ => None,
    };
    let stand_ins = taken.map_or(Vec::new(), |taken| StandIn::all_for(&palette, taken));
    let example = ((is_alone || !is_png8) && !example.is_quiet).then(|| example.path.to_owned());
    let merges = stand_ins.is_empty() || indexed.iter().any(|(file, _)| !file.is_whole);
    if let Some(path) = example
        .as_ref()
        .filter(|_| merges && palette.repeats_a_colour())
    {
        let message = "has a palette that repeats a colour, and in a sheet, a font or a file with a colour \
                       profile the repeats share one index; make the entries differ, or set `quiet`";
        warnings.push(WarningKind::LostIndexes.says(message).at(path));
    }
    Some(SharedPalette {
        palette,
        stand_ins,
        example,
    })
}

/// The colours that a stand-in must not have. Indexes are only kept if there are few, so a few
/// hundred of each file are enough.
fn colours_of_other_art(
    sources: &[NamedSource],
    files: &[File<'_>],
    plan: &Plan,
    cache: &Cache,
) -> HashSet<[u8; 3]> {
    let palettes = files
        .iter()
        .filter_map(|file| Some((file.path, file.palette.as_ref()?)));
    let indexed: HashSet<_> = palettes.clone().map(|(path, _)| path).collect();
    let others = sources.iter().flat_map(NamedSource::files);
    let others = others.filter(|it| it.fault.is_none() && !indexed.contains(&*it.source.path));
    let found = parallel::map(others.collect_vec(), |source| {
        let key = Digest::of("colours").value(&(source.digest, &source.rules.file, &plan.read));
        cache.value_or(key, || some_colours(source, plan))
    });
    let listed = palettes.flat_map(|(_, palette)| palette.colours.iter().copied());
    let all = listed.chain(found.into_iter().flatten().flatten());
    all.map(|[red, green, blue, _]| [red, green, blue])
        .collect()
}

/// Stops at one more than a palette can hold.
fn some_colours(source: &NamedSource, plan: &Plan) -> Result<Vec<[u8; 4]>> {
    let mut colours = HashSet::new();
    for image in decode_source(source, None, plan)?.1 {
        let pixels = image.original().pixels.rgba().as_chunks::<4>().0;
        for run in pixels.chunk_by(|a, b| a == b).filter(|run| run[0][3] > 0) {
            if colours.insert(run[0]) && colours.len() > 256 {
                return Ok(Vec::from_iter(colours));
            }
        }
    }
    Ok(Vec::from_iter(colours))
}

/// The files that give the colours of `sources` at every scale. Maps have other colours.
fn files_of_all<'a>(sources: &'a [NamedSource], limits: &Limits, cache: &Cache) -> Vec<File<'a>> {
    let with_drawings = |source: &'a NamedSource| {
        let drawings = source.companions.iter().filter(|each| each.map.is_none());
        [source]
            .into_iter()
            .chain(drawings.map(|each| &each.source))
    };
    let mut seen_sheets = HashSet::new();
    let distinct = (sources.iter().flat_map(with_drawings)).filter(|source| {
        !matches!(&source.source.content, Content::Frame { sheet, .. }
            if !seen_sheets.insert(Arc::as_ptr(sheet)))
    });
    let files = parallel::map(distinct.collect_vec(), |source| {
        files_of(source, limits, cache)
    });
    files.into_iter().flatten().collect_vec()
}

fn files_of<'a>(source: &'a NamedSource, limits: &Limits, cache: &Cache) -> Vec<File<'a>> {
    let (path, rules) = (&source.source.path, &source.rules);
    let reads_profile = rules.file.colour_profile != Some(false) && !rules.is_data();
    let as_packed = |FilePalette { stored, in_srgb }| {
        let keyed = rules.file.colour_key.and_then(|Colour(key)| {
            let index = stored.colours.iter().position(|entry| entry[..3] == key)?;
            Some(index as u8)
        });
        ArtPalette {
            colours: in_srgb.filter(|_| reads_profile).unwrap_or(stored.colours),
            transparent: stored.transparent.or(keyed),
        }
    };
    let whole_file = |found: Option<FilePalette>| {
        vec![File {
            path,
            has_profile: reads_profile && found.as_ref().is_some_and(|it| it.in_srgb.is_some()),
            is_whole: true,
            palette: found.map(as_packed),
            is_quiet: false,
        }]
    };
    let mut files = match &source.source.content {
        Content::OnDisk => {
            let key = Digest::of("palette")
                .number(source.digest.0)
                .value(&(limits, &rules.file));
            let found = cache.value_or(key, || {
                let bytes = read_again(path, source.digest, limits);
                bytes.map(|bytes| decode::palette(&bytes, &rules.file, *limits))
            });
            whole_file(found.ok().flatten())
        }
        Content::Encoded(bytes) => whole_file(decode::palette(bytes, &rules.file, *limits)),
        Content::Pixels(_) | Content::Typeface(_) => whole_file(None),
        Content::BmFont(font) => pages(font.pages.iter().map(|page| &page.path), limits, as_packed),
        Content::Frame { sheet, .. } => pages(sheet.files(), limits, as_packed),
    };
    if files.is_empty() {
        files = whole_file(None);
    }
    files
        .iter_mut()
        .for_each(|file| file.is_quiet = rules.is_quiet());
    files
}

/// The indexed images among the files of a sheet or a font.
fn pages<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
    limits: &Limits,
    as_packed: impl Fn(FilePalette) -> ArtPalette,
) -> Vec<File<'a>> {
    let page = |path: &'a PathBuf| {
        let found = decode::palette(&limits.read(path).ok()?, &FileRules::default(), *limits)?;
        Some(File {
            path,
            palette: Some(as_packed(found)),
            has_profile: false,
            is_whole: false,
            is_quiet: false,
        })
    };
    paths.into_iter().filter_map(page).collect_vec()
}
