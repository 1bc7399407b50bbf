//! How a build script saves its rules, for a running game to repack with.

use super::anchor::Anchor;
use super::cues::Cues;
use super::decoding::Slices;
use super::rule::Rule;
use super::values::{Boxes, Colour, RuleValues, Speed, Timing};
use crate::cache::{stored_enum, stored_struct, stored_variants};
use crate::scale::Scale;

stored_struct!(Rule {
    pattern,
    values,
    frames
});
stored_struct!(RuleValues {
    file,
    sprite,
    animation,
    timing
});
stored_struct!(Timing {
    speed,
    rule,
    pattern
});
stored_struct!(Colour { 0 });
stored_struct!(Boxes { 0 });
stored_struct!(Cues { all, rule });
stored_enum!(Slices { Boxes, Sprites });
stored_variants!(Speed {
    FramesPerSecond { 0: rate },
    Durations { 0: durations },
});
stored_variants!(Anchor {
    TopLeft {},
    Top {},
    TopRight {},
    Left {},
    Centre {},
    Right {},
    BottomLeft {},
    Bottom {},
    BottomRight {},
    Fraction { x: x, y: y },
    Pixels { x: x, y: y },
});
stored_struct!(Scale { 0 });
