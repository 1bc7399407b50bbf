//! What a rule, or one of its `animations`, says besides the keys that simply replace earlier ones.

use std::time::Duration;

use super::from_json::{FromJson, Object, Parsed};
use super::span::Span;
use super::timing::Timing;
use crate::atlas::{BoxData, CueData, MarkList, PointData};
use crate::format::syntax::tree::{Node, Value};
use crate::runtime::{Pivot, Size};

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub(super) struct Playback {
    pub timing: Option<Timing>,
    pub cues: Vec<CueData>,
    /// Those for whole sprites, or for every step of an animation.
    pub marks: MarkList,
    pub step_marks: Vec<StepMarks>,
}

/// Boxes or points for some steps of an animation.
#[derive(Clone, Debug, PartialEq, Hash)]
pub(crate) struct StepMarks {
    pub steps: Span,
    pub marks: MarkList,
}

/// Writes the builder's methods for the [`Playback`] at a path from `self`.
macro_rules! playback_setters {
    ($($field:ident).+) => {
        /// Sets an animation's frames per second. The default is 10. It replaces the timing that an
        /// artist set in a file only if the pattern names that file or animation without a wildcard.
        pub fn fps(mut self, frames_per_second: f64) -> Self {
            self.$($field).+.timing = Some(Timing::FramesPerSecond(frames_per_second));
            self
        }

        /// Sets how long each of an animation's frames shows.
        pub fn durations(mut self, durations: impl IntoIterator<Item = Duration>) -> Self {
            self.$($field).+.timing = Some(Timing::Durations(durations.into_iter().collect()));
            self
        }

        /// Adds cues to those of the animation's file and of other rules. Each is a step, counted
        /// from 0, and the name that a [`Playhead`](crate::Playhead) reports when that step begins.
        pub fn cues(mut self, cues: impl IntoIterator<Item = (usize, impl Into<String>)>) -> Self {
            let cues = cues.into_iter().map(|(index, name)| CueData::new(index, name));
            self.$($field).+.cues.extend(cues);
            self
        }

        /// Adds named boxes, such as hit boxes, to a sprite or to every step of an animation. Each
        /// replaces any box of its name that the file, an earlier rule or an earlier call gives.
        pub fn boxes(mut self, boxes: &[NamedBox<'_>]) -> Self {
            self.$($field).+.marks.overlay(&MarkList::of(boxes, &[]));
            self
        }

        /// Adds named points, such as a hand or a muzzle, as [`boxes`](Self::boxes) adds boxes.
        pub fn points(mut self, points: &[NamedPoint<'_>]) -> Self {
            self.$($field).+.marks.overlay(&MarkList::of(&[], points));
            self
        }

        /// Adds named boxes to these steps of an animation, counted from 0.
        pub fn boxes_on(mut self, steps: impl IntoIterator<Item = usize>, boxes: &[NamedBox<'_>]) -> Self {
            self.$($field).+.mark_steps(&mut steps.into_iter(), &MarkList::of(boxes, &[]));
            self
        }

        /// Adds named points to these steps of an animation, counted from 0.
        pub fn points_on(mut self, steps: impl IntoIterator<Item = usize>, points: &[NamedPoint<'_>]) -> Self {
            self.$($field).+.mark_steps(&mut steps.into_iter(), &MarkList::of(&[], points));
            self
        }
    };
}

pub(super) use playback_setters;

impl Playback {
    pub(super) fn mark_steps(&mut self, steps: &mut dyn Iterator<Item = usize>, marks: &MarkList) {
        self.step_marks.extend(steps.map(|step| StepMarks {
            steps: Span::of(step),
            marks: marks.clone(),
        }));
    }

    /// `rule` is the object that `keys` are of.
    pub(super) fn read(rule: Node<'_>, keys: &mut Object<'_>) -> Parsed<Self> {
        let mut playback = Self {
            cues: keys.get("cues")?.map_or_else(Vec::new, |Cues(all)| all),
            ..Self::default()
        };
        playback.timing = match (keys.get("fps")?, keys.get::<Vec<Duration>>("durations")?) {
            (Some(_), Some(_)) => {
                let cause = "must be split in two, since `fps` and `durations` exclude each other";
                return Err(rule.error(cause));
            }
            (fps, durations) => {
                (fps.map(Timing::FramesPerSecond)).or(durations.map(Timing::Durations))
            }
        };
        playback.read_marks(keys.node("boxes"), add_box)?;
        playback.read_marks(keys.node("points"), add_point)?;
        Ok(playback)
    }

    /// Each member is a name with its numbers, or with an object that has numbers for some steps.
    fn read_marks(
        &mut self,
        all: Option<Node<'_>>,
        add: fn(&mut MarkList, &str, Node<'_>) -> Parsed<()>,
    ) -> Parsed<()> {
        for named in all.map_or(Ok(Vec::new()), Node::members)? {
            if !matches!(named.value, Value::Object(_)) {
                add(&mut self.marks, named.key, named)?;
                continue;
            }
            for numbers in named.members()? {
                let no_step =
                    || numbers.error(r#"is no step; write one as "1", or several as "1..3""#);
                let steps = Span::parse(numbers.key).ok_or_else(no_step)?;
                let mut marks = MarkList::default();
                add(&mut marks, named.key, numbers)?;
                self.step_marks.push(StepMarks { steps, marks });
            }
        }
        Ok(())
    }

    /// The error is the cause, without the rule.
    pub(super) fn check(&self) -> Result<(), String> {
        // As far as any descriptor may say.
        const FARTHEST: u64 = 1 << 24;
        let box_is_far = |BoxData { x, y, size, .. }: &&BoxData| {
            let numbers = [x.unsigned_abs(), y.unsigned_abs(), size.width, size.height];
            numbers.iter().any(|&number| u64::from(number) > FARTHEST)
        };
        let point_is_far = |named: &&PointData| {
            let units = named
                .position
                .x
                .unsigned_abs()
                .max(named.position.y.unsigned_abs());
            units > FARTHEST * Pivot::UNITS_PER_PIXEL.unsigned_abs()
        };
        for marks in self
            .step_marks
            .iter()
            .map(|it| &it.marks)
            .chain([&self.marks])
        {
            let far_box = marks
                .boxes
                .iter()
                .find(box_is_far)
                .map(|it| ("box", &it.name));
            let far_point = marks
                .points
                .iter()
                .find(point_is_far)
                .map(|it| ("point", &it.name));
            if let Some((kind, name)) = far_box.or(far_point) {
                return Err(format!(
                    "the numbers of the {kind} {name:?} must be within {FARTHEST} of 0"
                ));
            }
        }
        if let Some(cue) = self.cues.iter().find(|cue| cue.name.is_empty()) {
            return Err(format!("the cue on frame {} has no name", cue.index));
        }
        self.timing.as_ref().map_or(Ok(()), Timing::check)
    }
}

fn add_box(marks: &mut MarkList, name: &str, numbers: Node<'_>) -> Parsed<()> {
    let [x, y, width @ 0..=i32::MAX, height @ 0..=i32::MAX] = numbers.read::<Vec<i32>>()?[..]
    else {
        return Err(numbers.error("must be [x, y, width, height], with no negative size"));
    };
    let (name, size) = (
        name.to_owned(),
        Size::new(width.unsigned_abs(), height.unsigned_abs()),
    );
    marks.boxes.push(BoxData { name, x, y, size });
    Ok(())
}

fn add_point(marks: &mut MarkList, name: &str, numbers: Node<'_>) -> Parsed<()> {
    let [x, y] = numbers.read::<Vec<f64>>()?[..] else {
        return Err(numbers.error("must be [x, y]"));
    };
    let (name, position) = (name.to_owned(), Pivot::from_pixels(x, y));
    marks.points.push(PointData { name, position });
    Ok(())
}

/// An object with a member for each frame that has cues.
struct Cues(Vec<CueData>);

impl FromJson for Cues {
    fn from_json(node: Node<'_>) -> Parsed<Self> {
        let mut cues = Vec::new();
        for names in node.members()? {
            let no_number = |_| names.error(r#"is no frame number; write cues as {"1": "step"}"#);
            let index = names.key.trim().parse().map_err(no_number)?;
            let names = names.read::<Vec<String>>()?.into_iter();
            cues.extend(names.map(|name| CueData { index, name }));
        }
        Ok(Self(cues))
    }
}
