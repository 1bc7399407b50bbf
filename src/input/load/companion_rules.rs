//! Rules that name a sprite's companion, such as `hero_n.png` or `hero@2x.png`, and not the sprite.

use super::attributes::Attributes;
use super::drawings::{Drawing, density_of_file, scaled};
use super::naming::{Naming, rules_for};
use super::sprite::Sprite;
use crate::atlas::FrameMeta;
use crate::host::{Error, ErrorKind, Result};
use crate::input::gather::NamedSource;
use crate::options::settings::PageSetPlan;
use crate::runtime::{NineSlice, Size};

/// Decides what each key does in a rule that matches only a companion, and applies it to `sprite`.
///
/// | Keys | Reach |
/// |---|---|
/// | `name`, `sheet`, `font` | nothing, since a companion gives no sprites of its own |
/// | `colour_profile` | a drawn scale; a map always keeps its stored values |
/// | the other keys for files, `exclude`, `resample` | that file alone |
/// | `pivot`, `nine_slice`, `boxes`, `points` | the sprite, with the numbers in that file's pixels |
/// | the other keys for sprites, and those for animations | the sprite and its animations |
///
/// The keys for files took effect when the companion was read, under its own `rules`. `data` also
/// keeps the sprite whole, since all its sets of pages share one layout.
///
/// `sprite` comes with the rules of `source` alone, and is in the `declared` animations. The result
/// holds the attributes that rules give it through its companions.
pub(super) fn apply_companion_rules<'a>(
    sprite: &mut Sprite<'a>,
    source: &'a NamedSource,
    declared: &[&str],
    drawings: &mut [Drawing<'_>],
    naming: &Naming<'_>,
    plan: &PageSetPlan,
) -> Result<Vec<Attributes>> {
    // The rules that match the sprite through each of its files, starting with its own.
    let mut by_file = vec![sprite.rules.clone()];
    if source.has_ruled_companions() {
        let through = |file| rules_for(&sprite.name, file, declared, naming.book);
        by_file.extend(source.companions.iter().map(|it| through(&it.source)));
        (sprite.rules, sprite.origin) = (through(source), source);
    }
    for drawing in drawings {
        let rules = by_file.get(drawing.file).unwrap_or(&by_file[0]);
        if let Some(cel) = &mut drawing.cels[sprite.image.cel] {
            cel.is_smooth = rules.is_smooth(plan.resample);
        }
    }
    if by_file.len() == 1 {
        return Ok(Vec::new());
    }

    let mut marks = sprite.rules.marks();
    (naming.budget).spend(
        marks.cost().saturating_sub(by_file[0].marks().cost()),
        sprite.path(),
    )?;

    // Each value that prevails is in the pixels of the first file that it reaches.
    let (mut pivot, mut nine_slice) = (sprite.rules.sprite.pivot, sprite.rules.sprite.nine_slice);
    let mut attributes = Vec::new();
    for (index, (rules, file)) in by_file.iter().zip(source.files()).enumerate() {
        let density = density_of_file(source, index, plan);
        let size = scaled(sprite.size, density.0 / density_of_file(source, 0, plan).0);
        let meta = FrameMeta {
            pivot: (pivot.take_if(|it| rules.sprite.pivot == Some(*it))).map(|it| it.on(size)),
            nine_slice: nine_slice.take_if(|it| rules.sprite.nine_slice == Some(*it)),
            marks: marks.remove_copies(&rules.marks()),
            hit_mask: None,
        };
        if let Some(nine_slice) = meta.nine_slice {
            check_borders(nine_slice, size, file)?;
        }
        // The sprite has those of its own file already.
        if index > 0 {
            attributes.push(Attributes {
                meta,
                size,
                density,
            });
        }
    }
    Ok(attributes)
}

fn check_borders(nine_slice: NineSlice, size: Size, file: &NamedSource) -> Result<()> {
    let mut insets = [nine_slice.borders()]
        .into_iter()
        .chain(nine_slice.padding());
    let Some(sides) = insets.find(|sides| !sides.fits_in(size)) else {
        return Ok(());
    };
    let message = format!(
        "is {size}, too small for a nine-slice of {}, {}, {} and {} px; change the `nine_slice` rule",
        sides.left, sides.top, sides.right, sides.bottom
    );
    Err(Error::at(ErrorKind::Options, &file.source.path, message))
}
