//! The keys of a rule in which a later rule's value replaces an earlier one's.
//!
//! Each sprite with several rules has a copy of these, so values that can be long are shared.

use std::sync::Arc;

use super::anchor::Anchor;
use super::decoding::Slices;
use super::font::{FontKind, FontRule, GridFont};
use super::grid::Grid;
use super::keys::keys;
use super::regions::Regions;
use crate::atlas::{Resample, Scale};
use crate::runtime::{Direction, NineSlice, Repeat, Size};
use crate::shapes::outline;

keys! {
    /// What only a whole file can obey. These are part of the key under which its pixels are cached.
    struct FileRules, set by file_setters;

    /// Gives the file a new name, in which `{}` stands for the last part of the old one, and
    /// `{1}`, `{2}` and so on for what the pattern's wildcards matched.
    name(name: impl Into<String>) as Arc<String> = Arc::new(name.into());
    /// Cuts the image into cells, in place of an earlier rule's `regions`.
    grid(grid: Grid);
    /// Cuts these named rectangles out of the image, in place of an earlier rule's `grid`. A `grid`
    /// in the same rule cuts each of them.
    regions(regions: impl IntoIterator<Item = (impl AsRef<str>, Rect)>) as Regions = Regions(
        (regions.into_iter()).map(|(name, rect)| Region::new(name.as_ref(), rect)).collect()
    );
    /// With `false`, keeps an image whole though its name or a descriptor beside it says how to cut
    /// it. With `true`, it is an error if that cut fails.
    sheet(on: bool);
    /// Makes a font of a [`TrueType`](crate::TrueType) file, or of an image that is a
    /// [`GridFont`](crate::GridFont). A BMFont file needs no rule, and `false` passes over it.
    font(font: impl Into<FontRule>) as FontRule = font.into();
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
    /// Stores a bit for each pixel, so that [`Frame::hit`](crate::Frame::hit) misses where the
    /// sprite is transparent. The default is off.
    hit_mask(on: bool);
    /// Makes a [`hit_mask`](Self::hit_mask) miss where alpha is at or below this, as in a faint
    /// shadow. The default is 0.
    hit_threshold(alpha: u8);
    /// Keeps the sprites on one page with all others of the same group.
    group(group: impl Into<String>) as Arc<String> = Arc::new(group.into());
    /// Gives the sprite a page of its own, of exactly its size, so that a sampler can repeat it.
    /// It is not trimmed, turned or diced. A PNG or JPEG file whose pixels need no change is
    /// itself the page. The default is off.
    standalone(on: bool);
    /// Hides the warnings about these files. The default is off.
    quiet(on: bool);
    /// Whether numbered sprites make an animation. By default they do, unless the numbers look
    /// like variants or sizes.
    animate(on: bool);
}

keys! {
    /// How an animation plays.
    struct AnimationRules, set by animation_setters;

    /// Sets an animation's direction. The default is the file's own, or else forward.
    direction(direction: Direction);
    /// Sets how often an animation plays. The default is the file's own count, or else for ever.
    repeat(repeat: Repeat);
}

/// What rules say. `None` leaves the matter to an earlier rule, the file or the packer.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(crate) struct RuleValues {
    pub file: FileRules,
    pub sprite: SpriteRules,
    pub animation: AnimationRules,
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Colour(pub [u8; 3]);

impl FileRules {
    pub(crate) fn font_kind(&self) -> Option<&FontKind> {
        self.font.as_ref().map(|rule| &rule.0)
    }

    pub(crate) fn grid_font(&self) -> Option<&GridFont> {
        match &self.font {
            Some(FontRule(FontKind::Grid(font))) => Some(font),
            _ => None,
        }
    }
}

impl RuleValues {
    /// Takes over every value that `later` has.
    pub(super) fn overlay(&mut self, later: &Self) {
        if later.file.grid.is_some() || later.file.regions.is_some() {
            (self.file.grid, self.file.regions) = (None, None);
        }
        self.file.overlay(&later.file);
        self.sprite.overlay(&later.sprite);
        self.animation.overlay(&later.animation);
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

    pub(crate) fn hit_threshold(&self) -> u8 {
        self.sprite.hit_threshold.unwrap_or(0)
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
        self.file.regions.as_ref().map_or(Ok(()), Regions::check)?;
        self.file.font.as_ref().map_or(Ok(()), FontRule::check)?;
        if self.file.layers.as_ref().is_some_and(|it| it.is_empty()) {
            return Err("`layers` must hold at least one pattern".into());
        }
        if self.file.svg_size.is_some_and(|size| size.area() == 0) {
            return Err("`svg_size` must be at least 1x1".into());
        }
        self.sprite
            .outline
            .map_or(Ok(()), outline::check_vertices)?;
        if self.sprite.hit_threshold == Some(u8::MAX) {
            return Err("`hit_threshold` must be below 255, or nothing could be hit".into());
        }
        if self.animation.repeat == Some(Repeat::Times(0)) {
            return Err("`repeat` must be at least 1".into());
        }
        Ok(())
    }
}
