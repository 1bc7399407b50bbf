//! How a build script saves its rules, for a running game to repack with.

use super::anchor::Anchor;
use super::decoding::Slices;
use super::rule::Rule;
use super::timing::Timing;
use super::values::{Colour, RuleValues};
use crate::atlas::Scale;
use crate::host::cache::{stored_enum, stored_struct, stored_variants};

stored_struct!(Rule {
    pattern,
    values,
    boxes,
    cues,
    timing,
    frames
});
stored_struct!(RuleValues {
    file,
    sprite,
    animation
});
stored_struct!(Colour { 0 });
stored_enum!(Slices { Boxes, Sprites });
stored_variants!(Timing {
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
