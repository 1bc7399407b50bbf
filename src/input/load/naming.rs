//! Makes one source's cels into sprites, and names the animations that it declares.

use super::animations::{SheetFrames, animations_suggested_by};
use super::budget::Budget;
use super::read::{Contents, SourceKind};
use super::sprite::{FileAnimation, SourceCel, Sprite, renumbered};
use crate::atlas::{AnimationEntry, CollectVec, FontData, FrameMeta, name};
use crate::host::{Error, ErrorKind, Result, Warning, WarningKind};
use crate::input::gather::NamedSource;
use crate::options::rules::{Grid, MatchedRules, RuleBook, Subject};
use crate::runtime::Size;

/// What one source gives.
pub(super) struct SourceSprites<'a> {
    pub sprites: Vec<Sprite<'a>>,
    /// Their frames are indexes into `sprites`.
    pub animations: Vec<FileAnimation>,
    /// As in [`Contents::timelines`], with frames like those of `animations`.
    pub timelines: Vec<AnimationEntry>,
    /// Its frames are indexes into `sprites` too.
    pub font: Option<FontData>,
    /// Without the file's name.
    pub warnings: Vec<Warning>,
}

/// What naming needs besides the source itself.
pub(super) struct Naming<'a> {
    pub book: &'a RuleBook,
    pub sheet_frames: SheetFrames,
    pub budget: &'a Budget,
}

/// `index` is the source's among all, and `source_name` the name that it has in the end.
pub(super) fn name_sprites<'a>(
    origin: &'a NamedSource,
    index: usize,
    source_name: &str,
    contents: Contents,
    naming: &Naming<'_>,
) -> Result<SourceSprites<'a>> {
    let Contents {
        kind,
        cels,
        mut animations,
        timelines,
        mut font,
        has_key_colour,
        sure_grid,
        mut warnings,
    } = contents;
    name_animations(origin, source_name, &mut animations, &mut warnings)?;
    // Even lanes without names say which animations a grid has.
    let declares_animations =
        !animations.is_empty() || origin.grid().is_some_and(|it| it.lanes().is_some());
    let animations_of = animations_by_cel(&animations, cels.len());
    let of_sheet = naming.sheet_frames.animations_with(origin);

    let mut sprites = Vec::with_capacity(cels.len());
    let mut sprite_of_cel = Vec::with_capacity(animations_of.len());
    for (cel, info) in cels.into_iter().enumerate() {
        let name = match (&info.name, kind) {
            (Some(part), _) => name::join(source_name, part),
            (None, SourceKind::Still) => source_name.to_owned(),
            (None, _) => format!("{source_name}/{}", info.number),
        };
        let declared = animations_of.get(cel).unwrap_or(&of_sheet);
        let rules = rules_for(&name, origin, declared, naming.book);
        if !animations.is_empty() || !timelines.is_empty() || font.is_some() {
            sprite_of_cel.push((!rules.excludes()).then_some(sprites.len()));
        }
        if !rules.excludes() {
            let mut meta = info.meta;
            if !rules.is_empty() {
                let marks = rules.marks();
                naming.budget.spend(marks.cost(), &origin.source.path)?;
                meta.marks.overlay(&marks);
            }
            let meta = overridden(meta, &rules, info.size);
            sprites.push(Sprite {
                name,
                origin,
                size: info.size,
                image: SourceCel {
                    source: index,
                    cel,
                    visible: info.visible,
                },
                meta: meta
                    .map_err(|cause| Error::at(ErrorKind::Options, &origin.source.path, cause))?,
                rules,
                has_key_colour,
                sure_grid,
                // The layers `hat1` and `hat2` are two hats, and not two frames of one.
                may_animate: !declares_animations
                    && (info.name.is_none() || origin.is_cut())
                    && !origin.source.content.is_glyph(),
            });
        }
    }
    if let Some(font) = &mut font {
        source_name.clone_into(&mut font.name);
        font.renumber(|cel| sprite_of_cel[cel]);
    }
    let of_sprites = |data| renumbered(data, |cel| *sprite_of_cel.get(cel)?);
    let kept = |animation: FileAnimation| {
        of_sprites(animation.data).map(|data| FileAnimation { data, ..animation })
    };
    Ok(SourceSprites {
        sprites,
        animations: animations.into_iter().filter_map(kept).collect_vec(),
        timelines: timelines.into_iter().filter_map(of_sprites).collect_vec(),
        font,
        warnings,
    })
}

/// `declared` are the animations that the file puts the sprite in. A rule for an animation
/// reaches its frames too.
pub(super) fn rules_for(
    name: &str,
    origin: &NamedSource,
    declared: &[&str],
    book: &RuleBook,
) -> MatchedRules {
    if book.is_empty() {
        return MatchedRules::default();
    }
    let suggested = animations_suggested_by(name);
    let mut animations = declared.to_vec();
    animations.extend(suggested.iter().map(AsRef::as_ref));
    animations.extend(book.frame_lists.holding(name));
    book.values_for(Subject {
        input: Some(origin.source.input),
        file: &origin.file_names(),
        sprite: Some(name),
        animations: &animations,
    })
}

/// The file's pivot and borders, but for those that a rule gives.
fn overridden(meta: FrameMeta, rules: &MatchedRules, size: Size) -> Result<FrameMeta, String> {
    let rules = &rules.sprite;
    if let Some(nine_slice) = rules.nine_slice {
        let mut insets = [nine_slice.borders()]
            .into_iter()
            .chain(nine_slice.padding());
        if let Some(sides) = insets.find(|sides| !sides.fits_in(size)) {
            return Err(format!(
                "is {size}, too small for a nine-slice of {}, {}, {} and {} px; change the `nine_slice` rule",
                sides.left, sides.top, sides.right, sides.bottom
            ));
        }
    }
    Ok(FrameMeta {
        pivot: rules.pivot.map(|anchor| anchor.on(size)).or(meta.pivot),
        nine_slice: rules.nine_slice.or(meta.nine_slice),
        ..meta
    })
}

/// The names of the animations that each cel is in. It is empty if there are no animations.
fn animations_by_cel(animations: &[FileAnimation], cel_count: usize) -> Vec<Vec<&str>> {
    if animations.is_empty() {
        return Vec::new();
    }
    let mut by_cel = vec![Vec::new(); cel_count];
    for animation in animations.iter().map(|it| &it.data) {
        for &cel in &animation.frames {
            if by_cel[cel].last() != Some(&animation.name.as_str()) {
                by_cel[cel].push(animation.name.as_str());
            }
        }
    }
    by_cel
}

/// Turns the names of a file's tags, or of a grid's lanes, into whole names. A file without tags
/// names its animation.
fn name_animations(
    origin: &NamedSource,
    source_name: &str,
    animations: &mut [FileAnimation],
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let animations = match animations {
        [] => return Ok(()),
        [whole, others @ ..] if whole.data.name.is_empty() => {
            source_name.clone_into(&mut whole.data.name);
            others
        }
        all => all,
    };
    let lanes = origin.grid().and_then(Grid::lanes);
    let noun = lanes.map_or("tag", |lanes| lanes.kind.noun());
    let mut names = animations
        .iter()
        .map(|it| name::normalise(&it.data.name))
        .collect_vec();
    name::number_repeats(&mut names, '_');
    let mut errors = Vec::new();
    for (animation, name) in animations.iter_mut().zip(names) {
        let written = std::mem::replace(&mut animation.data.name, name::join(source_name, &name));
        if name != name::normalise(&written) {
            warnings.push(
                WarningKind::RepeatedName
                    .says(format!(
                        "has several {noun}s called {written:?}, so a later one becomes {name:?}"
                    ))
                    .about(&name),
            );
        }
        if let Some(fault) = name::fault(&name) {
            let message = format!(
                "the {noun} {written:?} cannot name an animation, since {fault}; rename it"
            );
            errors.push(Error::at(ErrorKind::Name, &origin.source.path, message));
        }
    }
    Error::gather(errors)
}
