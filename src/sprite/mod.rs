//! Sprites as pixels and names, with no files: trim, animate, dedupe.

mod animate;
mod dedupe;
mod infer;
mod numbering;
mod picture;
mod trim;

use std::path::Path;
use std::time::Duration;

use rayon::prelude::*;

pub(crate) use dedupe::{PixelPool, Region, Regions};
pub(crate) use infer::{Candidate, animation_suggested_by, infer};
pub(crate) use picture::{Finish, Picture};
pub(crate) use trim::Trim;

use crate::atlas::AnimationData;
use crate::error::{Error, ErrorKind, Result};
use crate::rules::{Effects, RuleBook};
use crate::runtime::{Direction, Rect, Repeat, natural_order};

/// One input image.
pub(crate) struct Sprite<'a> {
    pub name: String,
    pub origin: Origin<'a>,
    pub picture: Picture,
    pub finish: Finish,
    pub effects: Effects,
    /// Whether it is a frame of a file that declares its own animations.
    pub is_cel: bool,
}

/// The file that something came from.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub input: usize,
    pub path: &'a Path,
    /// The path below its folder.
    pub label: &'a str,
    /// The names that rules know the file by.
    pub file_names: [&'a str; 2],
}

/// An animation before rules apply to it, with its frames by name.
pub(crate) struct Clip<'a> {
    pub name: String,
    pub origin: Option<Origin<'a>>,
    pub steps: Vec<Step>,
    pub direction: Direction,
    pub repeat: Repeat,
}

#[derive(Clone)]
pub(crate) struct Step {
    pub sprite: String,
    pub duration: Duration,
}

/// Sprites as they were loaded, in any order.
#[derive(Default)]
pub(crate) struct SpriteSet<'a> {
    pub sprites: Vec<Sprite<'a>>,
    pub clips: Vec<Clip<'a>>,
    pub pool: PixelPool,
    pub warnings: Vec<String>,
}

/// Sprites that are ready to place, in natural name order, and their animations, likewise.
pub(crate) struct Cast<'a> {
    pub sprites: Vec<Sprite<'a>>,
    pub animations: Vec<AnimationData>,
    pub warnings: Vec<String>,
}

impl<'a> SpriteSet<'a> {
    /// Applies the rules. `trims` says whether to trim where no rule does.
    pub(crate) fn prepare(self, rules: &RuleBook, trim: Trim, trims: bool) -> Result<Cast<'a>> {
        let Self {
            mut sprites,
            clips,
            pool,
            mut warnings,
        } = self;
        sprites.par_sort_by(|a, b| natural_order(&a.name, &b.name));
        Error::gather(
            repeated_names(&sprites).chain(sprites.iter().filter_map(oversized_borders)),
        )?;
        let animations = animate::animate(&sprites, clips, rules, &mut warnings)?;

        let mut visible: Vec<_> = sprites
            .iter()
            .map(|sprite| sprite.picture.visible)
            .collect();
        for animation in animations.iter().filter(|animation| animation.shares_trim) {
            for &frame in &animation.part.frames {
                let effects = &mut sprites[frame].effects;
                effects.shared_trim = effects.shared_trim.or(Some(true));
            }
        }
        let sharing = animations.iter().filter(|animation| animation.shares_trim);
        trim::share_boxes(
            &mut visible,
            &sharing
                .map(|animation| &animation.part.frames[..])
                .collect::<Vec<_>>(),
        );
        sprites
            .par_iter_mut()
            .zip(visible)
            .for_each(|(sprite, visible)| {
                let picture = &mut sprite.picture;
                picture.nine_slice = sprite.effects.nine_slice.or(picture.nine_slice);
                picture.pivot = sprite
                    .effects
                    .pivot
                    .map(|anchor| anchor.on(picture.source_size))
                    .or(picture.pivot);
                let kept = match sprite.effects.trims(trims) && picture.nine_slice.is_none() {
                    true => trim.kept(visible, picture.source_size),
                    false => Rect::at(Default::default(), picture.source_size),
                };
                if kept != picture.kept() {
                    picture.reframe(kept, sprite.finish);
                    pool.share(picture);
                }
            });
        let animations = animations
            .into_iter()
            .map(|animation| animation.part)
            .collect();
        Ok(Cast {
            sprites,
            animations,
            warnings,
        })
    }
}

fn repeated_names(sorted: &[Sprite<'_>]) -> impl Iterator<Item = Error> {
    sorted
        .windows(2)
        .filter(|pair| pair[0].name == pair[1].name)
        .map(|pair| {
            let (name, other) = (&pair[0].name, pair[1].origin.path.display());
            let message =
                format!("this and {other} are both called {name:?}; rename or exclude one");
            Error::at(ErrorKind::Name, pair[0].origin.path, message)
        })
}

fn oversized_borders(sprite: &Sprite<'_>) -> Option<Error> {
    let (nine_slice, size) = (sprite.effects.nine_slice?, sprite.picture.source_size);
    let sides = [nine_slice.borders()]
        .into_iter()
        .chain(nine_slice.padding())
        .find(|sides| !sides.fits_in(size))?;
    let message = format!(
        "is {size}, too small for a nine-slice of {}, {}, {} and {} px; change the `nine_slice` rule",
        sides.left, sides.top, sides.right, sides.bottom
    );
    Some(Error::at(ErrorKind::Options, sprite.origin.path, message))
}
