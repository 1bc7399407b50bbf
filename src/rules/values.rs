//! The keys of a rule, and the values that rules give a file, a sprite or an animation.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::anchor::Anchor;
use super::cues::Cues;
use super::decoding::Slices;
use super::grid::GridRule;
use super::keys::keys;
use crate::atlas::BoxData;
use crate::outline;
use crate::runtime::{Direction, NineSlice, Repeat, Size};
use crate::scale::{Resample, Scale};

/// The longest that a rule may show a frame.
pub(crate) const LONGEST_DURATION: Duration = Duration::from_secs(1_000_000);

keys! {
    /// What only a whole file can obey. These are part of the key under which its pixels are cached.
    struct FileRules, set by file_setters;

    /// Gives the file a new name, in which `{}` stands for the last part of the old one, and
    /// `{1}`, `{2}` and so on for what the pattern's wildcards matched.
    name(name: impl Into<String>) as String = name.into();
    /// Cuts the image into cells.
    grid(grid: Grid) as GridRule = GridRule { grid, rows: None };
    /// Cuts the image into the frames that the descriptor beside it lists. With `false` it stays
    /// whole, as it does by default, but without a warning.
    sheet(on: bool);
    /// Reads the file as a BMFont font, in text or XML form. Its glyphs are packed instead of its pages.
    font(on: bool);
    /// Makes the pixels of this colour transparent, for art without alpha.
    colour_key(rgb: [u8; 3]) as Colour = Colour(rgb);
    /// Converts the colours of a file with an embedded profile to sRGB, which is the default.
    /// With `false` they keep the values that the file stores.
    colour_profile(on: bool);
    /// Treats the pixels as data: they keep their colour under alpha 0, and are never
    /// trimmed, bled, premultiplied or merged.
    data(on: bool);
    /// Scales these files by a factor of their own, at every scale of the atlas. The default is 1.
    scale(factor: f64) as Scale = Scale(factor);
    /// Shows only the layers of an Aseprite file that match these patterns, even hidden ones.
    /// A layer in a group is called `group/layer`.
    layers(patterns: impl IntoIterator<Item = impl Into<String>>) as Vec<String> =
        patterns.into_iter().map(Into::into).collect();
    /// Makes sprites of each layer of an Aseprite file. They line up when drawn at one position.
    split_layers(on: bool);
    /// Sets what the slices of an Aseprite file become. The default is named boxes.
    slices(slices: Slices);
    /// Draws an SVG file at this size. The drawing keeps its proportions, and is centred.
    svg_size(width: u32, height: u32) as Size = Size::new(width, height);
    /// Sets what `currentColor` is in an SVG file. The default is black.
    current_colour(rgb: [u8; 3]) as Colour = Colour(rgb);
}

keys! {
    /// What any sprite can obey, be it a whole file, a cell or a frame of an animated file.
    struct SpriteRules, set by sprite_setters;

    /// Leaves the sprites out, or with `false` brings back what an earlier rule left out.
    exclude(on: bool);
    /// Overrides [`Packer::trim`](crate::Packer::trim).
    trim(on: bool);
    /// Trims all the frames of an animation to one box, so that they have one size and offset.
    shared_trim(on: bool);
    /// Overrides [`Packer::rotate`](crate::Packer::rotate).
    rotate(on: bool);
    /// Overrides [`Packer::dice`](crate::Packer::dice).
    dice(on: bool);
    /// Overrides [`Packer::dice_price`](crate::Packer::dice_price).
    dice_price(pixels: u32);
    /// Overrides [`Packer::outline`](crate::Packer::outline).
    outline(vertices: u32);
    /// Overrides [`Packer::resample`](crate::Packer::resample).
    resample(resample: Resample);
    /// Sets the pivot. The default is the file's own, or else the centre.
    pivot(anchor: Anchor);
    /// Makes the sprites nine-slices, which are never trimmed or rotated.
    nine_slice(nine_slice: NineSlice);
    /// Adds named boxes, such as hit boxes. Each replaces any box of its name that the file or an
    /// earlier rule gives. A second call on one rule replaces the first.
    boxes(boxes: &[NamedBox<'_>]) as Boxes = Boxes(boxes.iter().map(BoxData::from).collect());
    /// Stores a bit for each pixel, so that [`Frame::hit`](crate::Frame::hit) misses where the
    /// sprite is transparent. The default is off.
    hit_mask(on: bool);
    /// Keeps the sprites on one page with all others of the same group.
    group(group: impl Into<String>) as String = group.into();
    /// Hides the warnings about these files. The default is off.
    quiet(on: bool);
    /// Whether numbered sprites make an animation. The default is on.
    animate(on: bool);
}

keys! {
    /// How an animation plays.
    struct AnimationRules, set by animation_setters;

    /// Sets an animation's direction. The default is the file's own, or else forward.
    direction(direction: Direction);
    /// Sets how often an animation plays. The default is the file's own count, or else for ever.
    repeat(repeat: Repeat);
    /// Adds cues to any that an animation's file gives. Each is a frame, counted from 0, and the
    /// name that a [`Playhead`](crate::Playhead) reports when that frame begins to show.
    /// They replace the cues of an earlier rule or call.
    cues(cues: impl IntoIterator<Item = (usize, impl Into<String>)>) as Cues = Cues::new(cues);
}

/// What rules say. `None` leaves the matter to an earlier rule, the file or the packer.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct RuleValues {
    pub file: FileRules,
    pub sprite: SpriteRules,
    pub animation: AnimationRules,
    /// The keys `fps` and `durations` share this, since each replaces the other.
    pub timing: Option<Arc<Timing>>,
}

/// The values that apply to one file, sprite or animation. Most match no rule or only one, so the
/// values are shared rather than copied.
#[derive(Clone, Default)]
pub(crate) struct MatchedRules(Option<Arc<RuleValues>>);

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Boxes(pub Vec<BoxData>);

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Colour(pub [u8; 3]);

#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct Timing {
    pub speed: Speed,
    /// What messages call the rule. It is empty until the rule is in a book.
    pub rule: String,
    /// The rule's pattern, likewise.
    pub pattern: String,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Speed {
    FramesPerSecond(f64),
    Durations(Vec<Duration>),
}

impl Hash for Speed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::FramesPerSecond(rate) => (0, rate.to_bits()).hash(state),
            Self::Durations(durations) => (1, durations).hash(state),
        }
    }
}

impl MatchedRules {
    /// Lets the values of a later rule override those so far.
    pub(super) fn add(&mut self, later: &Arc<RuleValues>) {
        match &mut self.0 {
            None => self.0 = Some(Arc::clone(later)),
            Some(values) => Arc::make_mut(values).overlay(later),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl Deref for MatchedRules {
    type Target = RuleValues;

    fn deref(&self) -> &RuleValues {
        static NOTHING: LazyLock<RuleValues> = LazyLock::new(RuleValues::default);
        match &self.0 {
            Some(values) => values,
            None => &NOTHING,
        }
    }
}

impl RuleValues {
    /// Takes over every value that `later` has.
    fn overlay(&mut self, later: &Self) {
        let Self {
            file,
            sprite,
            animation,
            timing,
        } = later;
        self.file.overlay(file);
        let earlier_boxes = self.sprite.boxes.take_if(|_| sprite.boxes.is_some());
        self.sprite.overlay(sprite);
        if let (Some(earlier), Some(later)) = (earlier_boxes, &mut self.sprite.boxes) {
            later.0 = later.added_to(earlier.0);
        }
        self.animation.overlay(animation);
        self.timing = timing.clone().or(self.timing.take());
    }

    /// Whether to trim, where the packer says `by_default`.
    pub(crate) fn trims(&self, by_default: bool) -> bool {
        let SpriteRules {
            trim,
            shared_trim,
            nine_slice,
            ..
        } = &self.sprite;
        !self.is_data()
            && nine_slice.is_none()
            && trim.unwrap_or(by_default || matches!(shared_trim, Some(true)))
    }

    pub(crate) fn is_data(&self) -> bool {
        matches!(self.file.data, Some(true))
    }

    /// Whether scaling may mix pixels, where the packer says `by_default`. It never mixes data.
    pub(crate) fn is_smooth(&self, by_default: Resample) -> bool {
        !self.is_data() && self.sprite.resample.unwrap_or(by_default) == Resample::Smooth
    }

    /// Whether `other` has every value that these have.
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        let mut both = other.clone();
        both.overlay(self);
        both == *other
    }

    pub(crate) fn is_quiet(&self) -> bool {
        matches!(self.sprite.quiet, Some(true))
    }

    pub(crate) fn excludes(&self) -> bool {
        matches!(self.sprite.exclude, Some(true))
    }

    /// The error is the cause, without the rule.
    pub(super) fn check(&self) -> Result<(), String> {
        self.file
            .scale
            .map_or(Ok(()), |scale| scale.check("scale"))?;
        self.sprite.pivot.map_or(Ok(()), Anchor::check)?;
        self.sprite.boxes.as_ref().map_or(Ok(()), Boxes::check)?;
        self.animation.cues.as_ref().map_or(Ok(()), Cues::check)?;
        if self.file.layers.as_ref().is_some_and(Vec::is_empty) {
            return Err("`layers` must hold at least one pattern".into());
        }
        if self.file.svg_size.is_some_and(|size| size.area() == 0) {
            return Err("`svg_size` must be at least 1x1".into());
        }
        self.sprite
            .outline
            .map_or(Ok(()), outline::check_vertices)?;
        if self.animation.repeat == Some(Repeat::Times(0)) {
            return Err("`repeat` must be at least 1".into());
        }
        (self.timing.as_ref()).map_or(Ok(()), |timing| timing.speed.check())
    }
}

impl Boxes {
    /// These, after those of `earlier` that have other names.
    pub(crate) fn added_to(&self, mut earlier: Vec<BoxData>) -> Vec<BoxData> {
        let names: HashSet<_> = self.0.iter().map(|named| &named.name).collect();
        earlier.retain(|named| !names.contains(&named.name));
        earlier.extend_from_slice(&self.0);
        earlier
    }

    fn check(&self) -> Result<(), String> {
        // As far as any descriptor may say.
        const FARTHEST: u32 = 1 << 24;
        let is_too_far = |BoxData { x, y, size, .. }: &&BoxData| {
            let numbers = [x.unsigned_abs(), y.unsigned_abs(), size.width, size.height];
            numbers.iter().any(|&number| number > FARTHEST)
        };
        self.0.iter().find(is_too_far).map_or(Ok(()), |named| {
            Err(format!(
                "the numbers of the box {:?} must be within {FARTHEST} of 0",
                named.name
            ))
        })
    }
}

impl Speed {
    fn check(&self) -> Result<(), String> {
        match self {
            Self::FramesPerSecond(rate) if !(0.001..=1000.0).contains(rate) => {
                Err(format!("`fps` is {rate}, but must be from 0.001 to 1000"))
            }
            Self::Durations(all)
                if all
                    .iter()
                    .any(|one| one.is_zero() || *one > LONGEST_DURATION) =>
            {
                Err(format!(
                    "each of the `durations` must be above 0 and at most {LONGEST_DURATION:?}"
                ))
            }
            _ => Ok(()),
        }
    }
}
