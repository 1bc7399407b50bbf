//! The keys that a rule sets, each with what it needs.

use std::hash::Hash;

use super::need::Need;
use crate::atlas::CollectVec;
use crate::host::cache::Digest;
use crate::options::rules::font::FontKind;
use crate::options::rules::playback::Playback;
use crate::options::rules::rule::Rule;
use crate::options::rules::timing::Timing;
use crate::options::rules::values::{AnimationRules, FileRules, RuleValues, SpriteRules};

/// A key that some rule sets.
pub(super) struct SetKey {
    pub name: &'static str,
    /// One subject must meet all of these. With none, it is enough that the rule matches.
    pub needs: &'static [Need],
    /// What a later rule can override. The key has an effect while one of these stands.
    pub settings: Vec<Setting>,
}

/// Two settings with the same `target` and another `value` contradict each other.
pub(super) struct Setting {
    pub target: Digest,
    pub value: Digest,
}

impl Setting {
    fn new(target: impl Hash, value: impl Hash) -> Self {
        Self {
            target: Digest::default().value(&target),
            value: Digest::default().value(&value),
        }
    }
}

/// This names every field of a rule, so a new key does not compile until it has its needs here.
///
/// A value that only asks for what is so already, such as `"trim": false` on a nine-slice, needs
/// less than its opposite: its author has what they wanted.
pub(super) fn keys_of(rule: &Rule) -> Vec<SetKey> {
    use Need::*;

    let Rule {
        pattern: _,
        values: RuleValues {
            file,
            sprite,
            animation,
        },
        playback:
            Playback {
                timing,
                cues,
                marks,
                step_marks,
            },
        frames,
        animations,
    } = rule;
    let mut keys = Vec::new();
    let mut add = |name, needs: &'static [Need], settings| {
        keys.push(SetKey {
            name,
            needs,
            settings,
        });
    };
    macro_rules! add_all {
        ($group:ident: $type:ident { $($key:ident => $needs:expr,)* }) => {
            let $type { $($key),* } = $group;
            $(if let Some($key) = $key {
                add(stringify!($key), $needs, vec![Setting::new(stringify!($key), $key)]);
            })*
        };
    }

    add_all!(file: FileRules {
        name => &[File],
        grid => &[File],
        regions => &[File],
        sheet => &[File],
        font => match font.0 {
            FontKind::Off => &[],
            FontKind::BmFont => &[FontFile],
            FontKind::TrueType(_) => &[Typeface],
            FontKind::Grid(_) => &[ImageFile],
        },
        colour_key => &[KeyColour],
        colour_profile => &[File],
        data => &[File],
        scale => &[File],
        layers => &[AsepriteFile],
        split_layers => &[AsepriteFile],
        slices => &[AsepriteFile],
        svg_size => &[SvgFile],
        current_colour => &[SvgFile],
    });
    add_all!(sprite: SpriteRules {
        exclude => if *exclude { &[Sprite] } else { &[] },
        trim => if *trim { &[Sprite, NotNineSlice, NotData, NotStandalone] } else { &[Sprite] },
        shared_trim => if *shared_trim { &[SharesTrim] } else { &[] },
        rotate => if *rotate { &[Sprite, NotNineSlice, NotStandalone] } else { &[Sprite] },
        dice => if *dice { &[Sprite, NotNineSlice, NotData, NotStandalone] } else { &[Sprite] },
        dice_price => &[Sprite, Diced],
        outline => if *outline > 0 { &[Sprite, MayStayWhole] } else { &[Sprite] },
        resample => &[Sprite, Scaled, NotData],
        pivot => &[Sprite],
        nine_slice => &[Sprite],
        hit_mask => &[Sprite],
        hit_threshold => &[Sprite, Masked],
        group => &[Sprite, NotStandalone],
        standalone => &[Sprite],
        quiet => &[],
        animate => if *animate { &[Sprite, Loose, Numbered] } else { &[Sprite, Loose] },
    });
    add_all!(animation: AnimationRules {
        direction => &[Animation],
        repeat => &[Animation],
    });

    if !marks.boxes.is_empty() {
        let each = marks
            .boxes
            .iter()
            .map(|it| Setting::new(("box", &it.name), it));
        add("boxes", &[SpriteOrAnimation], each.collect_vec());
    }
    if !marks.points.is_empty() {
        let each = marks
            .points
            .iter()
            .map(|it| Setting::new(("point", &it.name), it));
        add("points", &[SpriteOrAnimation], each.collect_vec());
    }
    if let Some(first) = step_marks.first() {
        let key = if first.marks.boxes.is_empty() {
            "points"
        } else {
            "boxes"
        };
        add(key, &[Animation], vec![Setting::new(step_marks, ())]);
    }
    if let Some(animations) = animations {
        let each = animations
            .iter()
            .map(|(name, it)| Setting::new(("entry", name), it));
        add("animations", &[FileOfPictures], each.collect_vec());
    }
    if !cues.is_empty() {
        // Cues add up, so only the same cues meet on this target.
        add("cues", &[Animation], vec![Setting::new(cues, ())]);
    }
    if let Some(timing) = timing {
        let settings = vec![Setting::new("timing", timing)];
        match timing {
            Timing::FramesPerSecond(_) => add("fps", &[Animation, OpenTiming], settings),
            Timing::Durations(_) => add("durations", &[Animation], settings),
        }
    }
    if let Some(frames) = frames {
        add("frames", &[Animation], vec![Setting::new("frames", frames)]);
    }
    // Each of these two replaces an earlier rule's other one.
    for key in keys
        .iter_mut()
        .filter(|it| matches!(it.name, "grid" | "regions"))
    {
        key.settings = vec![Setting::new("cut", (&file.grid, &file.regions))];
    }
    keys
}
