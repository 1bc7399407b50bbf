//! A file as a list of parts, each of which is cut and animated by itself.

use std::time::Duration;

use crate::atlas::{AnimationEntry, CueData, FrameMeta, name};
use crate::host::{Error, ErrorKind, Limits, Result};
use crate::input::decode::{Cel, Document};
use crate::input::gather::NamedSource;
use crate::input::load::sprite::FileAnimation;
use crate::runtime::{Pivot, Rect};

/// A whole file, or one of its layers, slices or regions.
pub(super) struct Part {
    /// Below the file's. It is empty for a whole file.
    pub name: String,
    pub cels: Vec<Cel>,
    /// Whether its sprites are named by their numbers, as all but a still's one are.
    pub is_numbered: bool,
    /// Their names are below the part's, and their frames are indexes into `cels`.
    pub animations: Vec<FileAnimation>,
    /// How each cel plays in its file. It is empty for a still file.
    pub timing: Vec<CelTiming>,
    /// Those of its grid that have a name.
    pub lanes: Vec<Lane>,
}

#[derive(Clone, Default)]
pub(super) struct CelTiming {
    duration: Duration,
    cues: Vec<String>,
}

pub(super) struct Lane {
    pub name: String,
    /// Indexes into its part's cels.
    pub cels: Vec<usize>,
}

impl Part {
    pub(super) fn new(name: &str, is_numbered: bool) -> Self {
        Self {
            name: name.to_owned(),
            cels: Vec::new(),
            is_numbered,
            animations: Vec::new(),
            timing: Vec::new(),
            lanes: Vec::new(),
        }
    }

    /// One for each layer or slice that the document was split into, or else one for all of it.
    pub(super) fn all_in(document: Document) -> Vec<Self> {
        let is_numbered = !document.animations.is_empty() || !document.timelines.is_empty();
        let mut timing = timing_in(&document).into_iter();
        let (mut parts, mut places) = (Vec::<Self>::new(), Vec::new());
        for mut cel in document.cels {
            let own = cel.name.take().unwrap_or_default();
            let name = if is_numbered {
                name::split(&own).0
            } else {
                &own
            };
            if parts.last().is_none_or(|last| last.name != name) {
                parts.push(Self::new(name, is_numbered));
            }
            let last = parts.len() - 1;
            places.push((last, parts[last].cels.len()));
            parts[last].cels.push(cel);
            parts[last].timing.extend(timing.next());
        }
        for mut data in document.animations {
            let Some(&first) = data.frames.first() else {
                continue;
            };
            let part = &mut parts[places[first].0];
            data.frames
                .iter_mut()
                .for_each(|frame| *frame = places[*frame].1);
            let below = data.name.strip_prefix(&part.name).unwrap_or(&data.name);
            data.name = below.strip_prefix('/').unwrap_or(below).to_owned();
            part.animations.push(FileAnimation::drawn(data));
        }
        parts
    }

    /// The steps and cues of all its animations.
    pub(super) fn steps(&self) -> usize {
        self.animations
            .iter()
            .map(|it| it.data.frames.len() + it.data.cues.len())
            .sum()
    }

    /// An animation of some of its cels, which keep the durations and cues that they have.
    pub(super) fn animation(&self, name: String, cels: Vec<usize>) -> FileAnimation {
        let mut data = AnimationEntry::new(name, cels);
        for (index, &cel) in data.frames.iter().enumerate() {
            if let Some(CelTiming { duration, cues }) = self.timing.get(cel) {
                data.durations[index] = *duration;
                data.cues
                    .extend(cues.iter().map(|name| CueData::new(index, name)));
            }
        }
        FileAnimation {
            is_timed: !self.timing.is_empty(),
            ..FileAnimation::drawn(data)
        }
    }
}

/// One for each cel of an animated document.
fn timing_in(document: &Document) -> Vec<CelTiming> {
    let mut timing = Vec::new();
    for animation in document.animations.iter().chain(&document.timelines) {
        timing.resize(document.cels.len(), CelTiming::default());
        for (&cel, &duration) in animation.frames.iter().zip(&animation.durations) {
            timing[cel].duration = duration;
        }
        for cue in &animation.cues {
            let cues = &mut timing[animation.frames[cue.index]].cues;
            if !cues.contains(&cue.name) {
                cues.push(cue.name.clone());
            }
        }
    }
    timing
}

/// What `rect` shows of `whole`, with the pivot, the boxes and the points that lie in it.
pub(super) fn crop(whole: &Cel, rect: Rect) -> Cel {
    if rect.size() == whole.image.size() {
        return whole.clone();
    }
    let mut cel = Cel::from(whole.image.crop(rect));
    if whole.meta != FrameMeta::default() {
        let moved = |point: Pivot| within(point, rect);
        cel.meta.pivot = whole.meta.pivot.and_then(moved);
        cel.meta.marks = whole.meta.marks.clone();
        cel.meta
            .marks
            .points
            .retain_mut(|it| moved(it.position).map(|to| it.position = to).is_some());
        cel.meta.marks.boxes.retain_mut(|it| {
            let (x, y) = (f64::from(it.x), f64::from(it.y));
            let half = |length| f64::from(length) / 2.0;
            let centre = Pivot::from_pixels(x + half(it.size.width), y + half(it.size.height));
            it.x = it.x.saturating_sub_unsigned(rect.x);
            it.y = it.y.saturating_sub_unsigned(rect.y);
            moved(centre).is_some()
        });
    }
    cel
}

/// `point` from the top-left of `rect`, if it lies in that or on its edge.
fn within(point: Pivot, rect: Rect) -> Option<Pivot> {
    let along = |at: i64, start: u32, length: u32| {
        let at = at - i64::from(start) * Pivot::UNITS_PER_PIXEL;
        (0..=i64::from(length) * Pivot::UNITS_PER_PIXEL)
            .contains(&at)
            .then_some(at)
    };
    Some(Pivot {
        x: along(point.x, rect.x, rect.width)?,
        y: along(point.y, rect.y, rect.height)?,
    })
}

/// Cutting multiplies the steps of a file's animations, and a short rule can repeat a long range.
pub(super) fn check_steps(source: &NamedSource, steps: usize, limits: &Limits) -> Result<()> {
    let limit = limits.max_sprites;
    if steps <= limit {
        return Ok(());
    }
    let message = format!("its animations would have over {limit} steps; raise `max_sprites`");
    Err(Error::at(ErrorKind::Limit, &source.source.path, message))
}
