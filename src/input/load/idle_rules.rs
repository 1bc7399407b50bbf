//! Shows the audit of the rules all that is packed, and answers what it asks of each.

use super::drawings::density_of_file;
use super::loaded::LoadedSprites;
use super::sprite::{Sprite, SpriteAnimation};
use crate::atlas::Scale;
use crate::host::Warnings;
use crate::input::gather::{Content, NamedSource};
use crate::options::rules::{Audit, Need, RuleBook};
use crate::options::settings::{PageSetPlan, Plan};

/// Warns of each pattern that matches nothing, and of each key that has no effect.
pub(super) fn warn_of_idle_rules(
    book: &RuleBook,
    sources: &[NamedSource],
    art: &LoadedSprites<'_>,
    plan: &Plan,
    warnings: &mut Warnings,
) {
    if book.is_empty() {
        return;
    }
    let mut audit = Audit::new(book);
    for source in sources {
        for file in source.files() {
            audit.note(&file.rules, |need| match need {
                // A source's own pixels are looked at through its sprites.
                Need::KeyColour => !std::ptr::eq(file, source),
                _ => file_meets(need, file),
            });
        }
        // Each file has its own `resample`, so one file's does not override another's.
        let is_apart =
            |file: &NamedSource| file.rules.sprite.resample != source.rules.sprite.resample;
        if source.has_ruled_companions() && source.files().any(is_apart) {
            for file in source.files() {
                audit.note(&file.rules, |need| match need {
                    Need::Sprite => true,
                    Need::NotData => !file.rules.is_data(),
                    Need::Scaled => is_scaled(source, &plan.page_sets),
                    _ => false,
                });
            }
        }
    }
    for sprite in &art.sprites {
        audit.note(&sprite.rules, |need| sprite_meets(need, sprite, plan));
    }
    for animation in &art.animations {
        audit.note(&animation.rules, |need| animation_meets(need, animation));
    }
    audit.report(warnings);
}

fn file_meets(need: Need, file: &NamedSource) -> bool {
    match need {
        Need::File => true,
        Need::FileOfPictures => file.is_image() && file.grid_font().is_none(),
        Need::AsepriteFile => ["aseprite", "ase"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(file.extension())),
        Need::SvgFile => file.is_svg(),
        Need::FontFile => matches!(file.source.content, Content::BmFont(_)),
        Need::Typeface => file.is_typeface(),
        Need::ImageFile => file.is_image(),
        _ => false,
    }
}

fn sprite_meets(need: Need, sprite: &Sprite<'_>, plan: &Plan) -> bool {
    let rules = &sprite.rules;
    let may_be_cut = sprite.meta.nine_slice.is_none() && !rules.is_data();
    let is_diced = may_be_cut && rules.sprite.dice.unwrap_or(plan.cut.dice);
    match need {
        Need::Sprite | Need::SpriteOrAnimation => true,
        Need::KeyColour => sprite.has_key_colour,
        Need::NotNineSlice => sprite.meta.nine_slice.is_none(),
        Need::NotData => !rules.is_data(),
        Need::Diced => is_diced,
        Need::MayStayWhole => !is_diced || rules.sprite.dice.is_none(),
        Need::Scaled => is_scaled(sprite.origin, &plan.page_sets),
        Need::Loose => sprite.may_animate,
        Need::Numbered => super::animations::is_numbered(&sprite.name),
        Need::SharesTrim => may_be_cut && rules.sprite.trim.is_none() && !plan.cut.trim,
        _ => false,
    }
}

fn is_scaled(source: &NamedSource, sets: &PageSetPlan) -> bool {
    (0..=source.companions.len()).any(|file| {
        let own = density_of_file(source, file, sets);
        (0..sets.resolutions.len()).any(|resolution| !own.is_near(Scale(sets.density(resolution))))
    })
}

fn animation_meets(need: Need, animation: &SpriteAnimation<'_>) -> bool {
    match need {
        Need::Animation | Need::SpriteOrAnimation => true,
        Need::SharesTrim => animation.rules.sprite.trim != Some(false),
        Need::OpenTiming => animation.is_timed.contains(&false),
        _ => false,
    }
}
