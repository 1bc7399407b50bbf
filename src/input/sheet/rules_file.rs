//! The `spritebake.json` that gives unpacked sprites back what a PNG cannot hold.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::loaded::Sheet;
use super::names::FileStems;
use crate::atlas::{
    AnimationEntry, BoxData, CollectVec, DEFAULT_DURATION, FrameData, MarkList, MaskData,
};
use crate::format::syntax::json_tree::quote;
use crate::host::{Warning, Warnings, some_of};
use crate::options::rules::{LONGEST_DURATION, escape_pattern, split_marker};
use crate::runtime::{Direction, FrameMask, Insets, Pivot, Point, Repeat};

/// The pivots that rules know by name, in halves of a sprite's size.
const NAMED_PIVOTS: [[&str; 3]; 3] = [
    ["top-left", "top", "top-right"],
    ["left", "centre", "right"],
    ["bottom-left", "bottom", "bottom-right"],
];

/// One rule as JSON text.
struct RuleText(Vec<String>);

impl RuleText {
    fn new(pattern: &str) -> Self {
        Self(vec![format!("\"match\": {}", quote(pattern))])
    }

    fn add(&mut self, key: &str, value: impl std::fmt::Display) {
        self.0.push(format!("\"{key}\": {value}"));
    }

    /// Its line in the file, unless it has no effect.
    fn line(self) -> Option<String> {
        (self.0.len() > 1).then(|| format!("    {{ {} }}", self.0.join(", ")))
    }
}

impl Sheet {
    /// The text of the file, unless the sprites need no rules.
    pub(super) fn rules_file(&self, files: &FileStems, warnings: &mut Warnings) -> Option<String> {
        let frames = &self.data().frames;
        let shared_pivot = (frames.first().and_then(named_pivot))
            .filter(|&name| frames.iter().all(|frame| named_pivot(frame) == Some(name)));

        let mut is_glyph = vec![false; frames.len()];
        let glyphs = self.data().fonts.iter().flat_map(|font| &font.glyphs);
        for frame in glyphs.filter_map(|glyph| glyph.frame) {
            is_glyph[frame] = true;
        }
        let others = (0..frames.len())
            .filter(|&index| !is_glyph[index])
            .collect_vec();

        let mut for_all = RuleText::new("**");
        if let Some(name) = shared_pivot {
            for_all.add("pivot", quote(name));
        }
        let may_be_numbered = |&index: &usize| {
            files.sprites[index].ends_with(|c: char| c.is_ascii_digit() || c == ')')
        };
        if self.lists_its_animations() && others.iter().any(may_be_numbered) {
            for_all.add("animate", false);
        }
        let mut lines = Vec::from_iter(for_all.line());
        if files.stems.iter().any(|stem| split_marker(stem).is_some()) {
            let mut whole = RuleText::new("*.{png,jpg}");
            whole.add("sheet", false);
            lines.extend(whole.line());
        }

        let mut sprites = files.sprites.clone();
        lines.extend(self.font_rules(files, &mut sprites, shared_pivot.is_none(), warnings));

        let stems: HashSet<_> = files.stems.iter().map(String::as_str).collect();
        let mut inexact = Vec::new();
        for index in others {
            let (frame, stem, sprite) = (&frames[index], &files.stems[index], &sprites[index]);
            // With its extension, the pattern cannot match a folder or an animation as well.
            let file = format!("{stem}.{}", self.loose_extension(index));
            let mut rule = RuleText::new(&format!("/{}", escape_pattern(&file)));
            if sprite != stem {
                rule.add("name", quote(sprite));
            }
            if self.jpeg_of_frame(index).is_some() {
                rule.add("standalone", true);
            }
            add_attributes(&mut rule, frame, shared_pivot.is_none());
            self.add_hit_mask(&mut rule, index);
            if let Some(line) = rule.line() {
                // It does match `a.png.png`, though.
                inexact.extend(stems.get(file.as_str()));
                lines.push(line);
            }
        }
        if !inexact.is_empty() {
            let names = some_of(inexact.iter().map(|stem: &&str| quote(stem)));
            let message = format!("the rules for a frame also reach its namesake; rename {names}");
            warnings.push(Warning::from(message).at(&self.path));
        }

        for (animation, name) in self.data().animations.iter().zip(self.animation_stems()) {
            lines.extend(animation_rule(&name, animation, &sprites).line());
        }
        (!lines.is_empty()).then(|| format!("{{\n  \"rules\": [\n{}\n  ]\n}}\n", lines.join(",\n")))
    }

    /// The lines for the fonts' glyphs. Each glyph gets the name in `sprites` that its
    /// font will give it.
    fn font_rules(
        &self,
        files: &FileStems,
        sprites: &mut [String],
        with_pivots: bool,
        warnings: &mut Warnings,
    ) -> Vec<String> {
        let (frames, mut lines) = (&self.data().frames, Vec::new());
        for (font, stem) in self.data().fonts.iter().zip(&files.fonts) {
            let Some(stem) = stem else {
                let message = format!("the font {:?} has no picture, so it is left out", font.name);
                warnings.push(Warning::from(message).at(&self.path));
                continue;
            };
            for glyph in &font.glyphs {
                let Some(index) = glyph.frame else { continue };
                sprites[index] = format!("{stem}/{}", u32::from(glyph.character));
                let mut rule = RuleText::new(&format!("/{}", escape_pattern(&sprites[index])));
                // A font gives its glyphs their top-left as a pivot.
                let has_own_pivot = frames[index].meta.pivot != Some(Pivot::default());
                add_attributes(&mut rule, &frames[index], with_pivots && has_own_pivot);
                self.add_hit_mask(&mut rule, index);
                lines.extend(rule.line());
            }
        }
        lines
    }

    /// A sheet holds a mask but not its threshold, so that is the most alpha that the mask misses.
    fn add_hit_mask(&self, rule: &mut RuleText, index: usize) {
        let Some(MaskData { area, bits }) = &self.data().frames[index].meta.hit_mask else {
            return;
        };
        rule.add("hit_mask", true);
        let (mask, image) = (FrameMask::new(*area, bits), self.restore(index));
        let width = image.size().width;
        let pixels = (0..).zip(image.rgba().as_chunks::<4>().0);
        let missed = pixels.filter(|(at, _)| !mask.covers(Point::new(at % width, at / width)));
        if let Some(threshold @ 1..=254) = missed.map(|(_, [.., alpha])| *alpha).max() {
            rule.add("hit_threshold", threshold);
        }
    }

    /// Whether numbered frames that are in no animation are meant to stay so. In a sheet that
    /// says nothing of animations, they are better left to be guessed at.
    pub(crate) fn lists_its_animations(&self) -> bool {
        self.is_ours() || !self.data().animations.is_empty()
    }
}

fn named_pivot(frame: &FrameData) -> Option<&'static str> {
    let (pivot, centre) = (frame.meta.pivot?, Pivot::centre_of(frame.source_size));
    let column = (0..3).find(|&halves| pivot.x == halves * centre.x)?;
    let row = (0..3).find(|&halves| pivot.y == halves * centre.y)?;
    Some(if pivot == centre {
        "centre"
    } else {
        NAMED_PIVOTS[row as usize][column as usize]
    })
}

fn add_attributes(rule: &mut RuleText, frame: &FrameData, with_pivot: bool) {
    match named_pivot(frame) {
        _ if !with_pivot || frame.meta.pivot.is_none() => {}
        Some(name) => rule.add("pivot", quote(name)),
        None => {
            let pixels = frame.pivot().to_exact_pixels();
            rule.add("pivot", format_args!("{{\"pixels\": {}}}", list(pixels)));
        }
    }
    if let Some(nine_slice) = frame.meta.nine_slice {
        let sides = |sides: Insets| list([sides.left, sides.top, sides.right, sides.bottom]);
        let borders = sides(nine_slice.borders());
        let with_padding = |padding| format!("{{\"borders\": {borders}, \"padding\": {padding}}}");
        rule.add(
            "nine_slice",
            (nine_slice.padding().map(sides)).map_or(borders.clone(), with_padding),
        );
    }
    add_marks(rule, std::slice::from_ref(&frame.meta.marks), false);
}

/// Adds the marks of one frame, or with `by_step` those of each step of an animation.
fn add_marks(rule: &mut RuleText, lists: &[MarkList], by_step: bool) {
    let boxes = |marks: &MarkList| -> Vec<_> {
        let numbers = |it: &BoxData| {
            format!(
                "[{}, {}, {}, {}]",
                it.x, it.y, it.size.width, it.size.height
            )
        };
        marks
            .boxes
            .iter()
            .map(|it| (it.name.clone(), numbers(it)))
            .collect_vec()
    };
    let points = |marks: &MarkList| -> Vec<_> {
        let points = marks.points.iter();
        points
            .map(|it| (it.name.clone(), list(it.position.to_exact_pixels())))
            .collect_vec()
    };
    for (key, named_numbers) in [("boxes", boxes as fn(&MarkList) -> _), ("points", points)] {
        let (mut members, mut place_of) = (Vec::<(String, Vec<String>)>::new(), HashMap::new());
        for (step, marks) in lists.iter().enumerate() {
            // A frame finds only the first of a name, and a rule can hold only one.
            let mut seen = HashSet::new();
            for (index, (mut name, numbers)) in named_numbers(marks).into_iter().enumerate() {
                if !seen.insert(name.clone()) {
                    name = format!("{name}~{}", index + 1);
                }
                let place = *place_of.entry(name.clone()).or_insert(members.len());
                members.resize(members.len().max(place + 1), (name, Vec::new()));
                members[place].1.push(if by_step {
                    format!("\"{step}\": {numbers}")
                } else {
                    numbers
                });
            }
        }
        let member = |(name, values): &(String, Vec<String>)| match by_step {
            true => format!("{}: {{{}}}", quote(name), values.join(", ")),
            false => format!("{}: {}", quote(name), values.join(", ")),
        };
        if !members.is_empty() {
            rule.add(
                key,
                format_args!(
                    "{{{}}}",
                    members.iter().map(member).collect_vec().join(", ")
                ),
            );
        }
    }
}

fn animation_rule(name: &str, animation: &AnimationEntry, sprites: &[String]) -> RuleText {
    let mut rule = RuleText::new(&escape_pattern(name));
    rule.add(
        "frames",
        list(animation.frames.iter().map(|&frame| quote(&sprites[frame]))),
    );

    // Descriptors allow a frame of no duration, and rules do not.
    let allowed =
        |duration: &Duration| *duration.clamp(&Duration::from_micros(1), &LONGEST_DURATION);
    let durations = animation.durations.iter().map(allowed).collect_vec();
    let rate = (1.0 / durations[0].as_secs_f64())
        .round()
        .clamp(1.0, 1000.0);
    let all_last = |length| durations.iter().all(|&duration| duration == length);
    if !all_last(Duration::from_secs_f64(1.0 / rate)) {
        let milliseconds = durations
            .iter()
            .map(|duration| duration.as_nanos() as f64 / 1e6);
        rule.add("durations", list(milliseconds));
    } else if !all_last(DEFAULT_DURATION) {
        rule.add("fps", rate);
    }
    match animation.direction {
        Direction::Forward => {}
        Direction::Reverse => rule.add("direction", quote("reverse")),
        Direction::PingPong => rule.add("direction", quote("ping-pong")),
        Direction::PingPongReverse => rule.add("direction", quote("ping-pong-reverse")),
    }
    if let Repeat::Times(times) = animation.repeat {
        rule.add("repeat", times.max(1));
    }
    if !animation.cues.is_empty() {
        let by_frame = animation
            .cues
            .chunk_by(|a, b| a.index == b.index)
            .map(|cues| {
                format!(
                    "\"{}\": {}",
                    cues[0].index,
                    list(cues.iter().map(|cue| quote(&cue.name)))
                )
            });
        rule.add(
            "cues",
            format_args!("{{{}}}", by_frame.collect_vec().join(", ")),
        );
    }
    add_marks(&mut rule, &animation.marks, true);
    rule
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    format!("[{}]", items.join(", "))
}
