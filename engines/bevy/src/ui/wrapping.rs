//! How text wraps in its node.

use std::collections::BTreeSet;

use bevy_math::Vec2;
use bevy_ui::{AvailableSpace, Measure, MeasureArgs};
use spritebake::{BitmapFont, BitmapGlyph, BitmapText, KerningPair, LineAlign};

use crate::picture::vec2;
use crate::text::BakedText;

/// Tells Bevy's layout how much room a text takes at each width.
pub(super) struct WrappingMeasure {
    text: String,
    wrap: Option<u32>,
    scale: f32,
    font: BitmapFont<'static>,
    reloaded: Option<Metrics>,
}

/// The numbers of a reloaded font, which may be freed while Bevy still holds the measure.
struct Metrics {
    line_height: u32,
    glyphs: Vec<BitmapGlyph<'static>>,
    kerning: Vec<KerningPair>,
}

impl WrappingMeasure {
    /// `latest` is the text's font as it is now.
    pub(super) fn new(baked: &BakedText, latest: BitmapFont<'_>, scale: f32) -> Self {
        let is_reloaded = !std::ptr::eq(latest.glyphs(), baked.font.glyphs());
        Self {
            text: baked.text.clone(),
            wrap: baked.wrap,
            scale,
            font: baked.font,
            reloaded: is_reloaded.then(|| Metrics::of(latest, &baked.text)),
        }
    }
}

impl Metrics {
    /// It has only those kerning pairs that occur in `text`.
    fn of(font: BitmapFont<'_>, text: &str) -> Self {
        let bare = |it: &BitmapGlyph| BitmapGlyph::new(it.character, None, 0, 0, it.advance);
        let pairs = BTreeSet::from_iter(text.chars().zip(text.chars().skip(1)));
        let kerned = |(first, second)| KerningPair::new(first, second, font.kerning(first, second));
        Self {
            line_height: font.line_height(),
            glyphs: font.glyphs().iter().map(bare).collect(),
            kerning: pairs.into_iter().map(kerned).collect(),
        }
    }
}

impl Measure for WrappingMeasure {
    fn measure(&mut self, args: MeasureArgs<'_>) -> Vec2 {
        let room = match args.available_width {
            AvailableSpace::Definite(width) => whole_pixels(width, self.scale),
            AvailableSpace::MinContent => 0,
            AvailableSpace::MaxContent => u32::MAX,
        };
        let font = self.reloaded.as_ref().map_or(self.font, |it| {
            BitmapFont::new("", it.line_height, 0, &it.glyphs, &it.kerning)
        });
        let text = font.text(&self.text);
        let size = text.wrap(room.min(self.wrap.unwrap_or(u32::MAX))).size();
        (vec2(size.to_vec2()) * self.scale).ceil()
    }
}

/// Wraps `lines` in a node whose content is `width` wide. Lines that are aligned take all of that
/// width. Others take only what they need, so that the `Anchor` can place them.
pub(super) fn fit<'a>(
    baked: &BakedText,
    lines: BitmapText<'a, 'a>,
    width: f32,
    scale: f32,
) -> BitmapText<'a, 'a> {
    let room = whole_pixels(width, scale).min(baked.wrap.unwrap_or(u32::MAX));
    match baked.line_align() {
        LineAlign::Left => lines.wrap(room.min(lines.wrap(room).size().width)),
        _ => lines.wrap(room),
    }
}

/// The font's pixels that fit into `width`, of which layout may have rounded nearly one away.
fn whole_pixels(width: f32, scale: f32) -> u32 {
    ((width + 0.99) / scale) as u32
}
