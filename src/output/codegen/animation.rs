//! An animation as a constant.

use std::time::Duration;

use super::code::{Code, Quoted, count, int, list};
use super::frame;
use super::module::Module;
use super::tree::{Constant, Tree};
use crate::atlas::{AnimationEntry, CueData};
use crate::host::counted;
use crate::runtime::{Direction, Repeat};

pub(super) fn write(
    code: &mut Code,
    module: &Module<'_>,
    tree: &Tree<'_>,
    constant: &Constant<'_>,
) {
    let animation = &module.atlas.data().animations[constant.index];
    let (name, steps) = (constant.name, animation.frames.len());
    code.line(format_args!(
        "/// The animation {}, {}.",
        Quoted(name),
        counted(steps, "frame")
    ));

    let path = |&frame: &usize| tree.path_from(constant.folder, tree.frame(frame));
    let durations = match EvenDurations::of(animation) {
        Some(even) => format!(
            "{}__tables::{}",
            tree.root_from(constant.folder),
            even.name()
        ),
        None => format!("&[{}]", list(animation.durations.iter().map(duration))),
    };
    let open = format!(
        "pub const {}: Animation<'static> = Animation::new(",
        constant.identifier
    );
    code.nest(open, ")", |code| {
        code.line(format_args!("{name:?},"));
        if animation.marks.is_empty() {
            code.line(format_args!(
                "&[{}],",
                list(animation.frames.iter().map(path))
            ));
        } else {
            code.nest("&[", "],", |code| {
                for (step, frame) in animation.frames.iter().enumerate() {
                    code.line(path(frame));
                    if let Some(marks) = module.atlas.data().marks_on_step(animation, step) {
                        frame::write_marks(code, &marks, Some((name, step)));
                    }
                    code.end_with(',');
                }
            });
        }
        code.line(format_args!("{durations},"));
    });

    let direction = animation.direction;
    if (direction, animation.repeat) != (Direction::Forward, Repeat::Forever) {
        let repeat = match animation.repeat {
            Repeat::Forever => "Forever".to_owned(),
            Repeat::Times(times) => format!("Times({})", int(times)),
        };
        code.uses(&["Direction", "Repeat"]);
        code.line(format_args!(
            ".with_playback(Direction::{direction:?}, Repeat::{repeat})"
        ));
    }
    if !animation.cues.is_empty() {
        let cue = |it: &CueData| format!("AnimationCue::new({}, {:?})", count(it.index), it.name);
        code.uses(&["AnimationCue"]);
        code.line(format_args!(
            ".with_cues(&[{}])",
            list(animation.cues.iter().map(cue))
        ));
    }
    code.end_with(';');
}

/// The durations of an animation whose frames all show equally long. Such animations share one
/// constant, since each `[duration; count]` costs rustc as much as several sprites.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EvenDurations {
    each: Duration,
    count: usize,
}

impl EvenDurations {
    pub(super) fn of(animation: &AnimationEntry) -> Option<Self> {
        let (&each, rest) = animation.durations.split_first()?;
        let count = animation.durations.len();
        rest.iter()
            .all(|&other| other == each)
            .then_some(Self { each, count })
    }

    fn name(&self) -> String {
        match self.each.as_nanos() {
            nanos if nanos % 1_000_000 == 0 => {
                format!("EVEN_{}_OF_{}_MS", self.count, nanos / 1_000_000)
            }
            nanos => format!("EVEN_{}_OF_{nanos}_NS", self.count),
        }
    }

    pub(super) fn write(&self, code: &mut Code) {
        let (name, each, length) = (self.name(), duration(&self.each), count(self.count));
        code.line(format_args!(
            "pub(super) const {name}: &[::core::time::Duration] = &[{each}; {length}];"
        ));
    }
}

fn duration(duration: &Duration) -> String {
    match (duration.as_secs(), duration.subsec_nanos()) {
        (0, nanos @ 1..) if nanos % 1_000_000 == 0 => {
            format!("::core::time::Duration::from_millis({})", nanos / 1_000_000)
        }
        (seconds, nanos) => {
            format!(
                "::core::time::Duration::new({}, {})",
                int(seconds),
                int(nanos)
            )
        }
    }
}
