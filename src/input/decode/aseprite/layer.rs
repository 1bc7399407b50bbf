//! Layers and the groups that hold them.

use super::blend::BlendMode;
use super::header::{ColourMode, Header};
use crate::atlas::{CollectVec, name};
use crate::input::decode::cause::Cause;
use crate::input::decode::reader::Reader;
use crate::options::rules::Glob;

/// Composing recurses once for each level.
const MAX_DEPTH: usize = 64;

pub(super) struct Layer {
    /// In NFC, as patterns and sprite names are.
    name: String,
    parent: Option<usize>,
    pub kind: LayerKind,
    /// Whether it goes into the sprites, by the editor's eye icons or by a `layers` rule.
    is_visible: bool,
    pub is_background: bool,
    pub mode: BlendMode,
    pub opacity: u8,
    /// The groups around it that are composed on their own, outermost first.
    pub groups: Vec<usize>,
    /// Its index among the layers that are composed with it, which a z-index adds to.
    pub place: i64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LayerKind {
    Image,
    Group,
    Tilemap { tileset: u32 },
}

impl Layer {
    pub(super) fn shows_pixels(&self) -> bool {
        self.is_visible && self.kind != LayerKind::Group
    }
}

/// The names of the groups around a layer, outermost first, and then its own, with `/` between.
pub(super) fn full_name(layers: &[Layer], index: usize) -> String {
    let upwards = std::iter::successors(Some(index), |&index| layers[index].parent);
    let mut names: Vec<&str> = upwards
        .map(|index| layers[index].name.as_str())
        .collect_vec();
    names.reverse();
    names.join("/")
}

/// One pattern of a `layers` rule.
struct LayerPattern {
    text: String,
    glob: Glob,
    has_matched: bool,
}

/// The layers read so far.
pub(super) struct LayerTree {
    layers: Vec<Layer>,
    /// `None` without a `layers` rule.
    patterns: Option<Vec<LayerPattern>>,
    /// The latest layer at each level.
    path: Vec<usize>,
}

impl LayerTree {
    pub(super) fn new(patterns: Option<&[String]>) -> Result<Self, Cause> {
        let compile = |text: &String| match Glob::new(text) {
            Ok(glob) => Ok(LayerPattern {
                text: text.clone(),
                glob,
                has_matched: false,
            }),
            Err(cause) => Err(Cause::UnmetRule(format!(
                "the layer pattern {text:?} is not valid, since {cause}"
            ))),
        };
        Ok(Self {
            layers: Vec::new(),
            patterns: patterns
                .map(|texts| texts.iter().map(compile).try_collect_vec())
                .transpose()?,
            path: Vec::new(),
        })
    }

    pub(super) fn get(&self, index: usize) -> Option<&Layer> {
        self.layers.get(index)
    }

    /// Fails if a pattern has matched no layer.
    pub(super) fn into_layers(self) -> Result<Vec<Layer>, Cause> {
        const EXAMPLES: usize = 12;
        let mut patterns = self.patterns.into_iter().flatten();
        let Some(unmatched) = patterns.find(|pattern| !pattern.has_matched) else {
            return Ok(self.layers);
        };
        let quoted = |index| format!("{:?}", full_name(&self.layers, index));
        Err(Cause::NoSuchLayer {
            pattern: unmatched.text,
            layers: (0..self.layers.len().min(EXAMPLES))
                .map(quoted)
                .collect_vec(),
        })
    }

    /// Whether the next layer shows. One that a pattern names does so even if it is hidden in the
    /// editor, where artists hide all but one of several alternatives. Any other needs its own eye
    /// icon on and its group showing.
    fn shows(&mut self, name: &str, has_eye_on: bool) -> bool {
        let parent = self.path.last().copied();
        let mut is_named = false;
        if let Some(patterns) = &mut self.patterns {
            let group = parent.map(|parent| full_name(&self.layers, parent));
            let name = name::join(&group.unwrap_or_default(), name);
            for pattern in patterns
                .iter_mut()
                .filter(|pattern| pattern.glob.matches_itself(&name))
            {
                (pattern.has_matched, is_named) = (true, true);
            }
        }
        let group_shows = parent.map_or(self.patterns.is_none(), |parent| {
            self.layers[parent].is_visible
        });
        is_named || (has_eye_on && group_shows)
    }

    pub(super) fn add(&mut self, mut chunk: Reader<'_>, header: &Header<'_>) -> Result<(), Cause> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        chunk.take(4)?;
        let (mode, opacity) = (chunk.u16()?, chunk.u8()?);
        chunk.take(3)?;
        let name = name::normalise(&chunk.text()?);
        let unsupported = |what: String| Cause::Unsupported(format!("the layer {name:?} {what}"));
        if level > MAX_DEPTH {
            return Err(unsupported(format!("is in more than {MAX_DEPTH} groups")));
        }

        let place_below = self.path.get(level).map(|&index| self.layers[index].place);
        self.path.truncate(level);
        let parent = self.path.last().copied();
        let is_visible = flags & REFERENCE == 0 && self.shows(&name, flags & VISIBLE != 0);
        let kind = match kind {
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap {
                tileset: chunk.u32()?,
            },
            3.. if is_visible => return Err(unsupported(format!("is of type {kind}"))),
            _ => LayerKind::Image,
        };
        let is_background = flags & BACKGROUND != 0;
        let blends = !is_background && (kind != LayerKind::Group || header.isolates_groups);
        let mode = match BlendMode::numbered(mode) {
            _ if !blends => BlendMode::Normal,
            Some(BlendMode::Whole(_)) if header.mode == ColourMode::Grey => BlendMode::Normal,
            Some(mode) => mode,
            None if !is_visible => BlendMode::Normal,
            None => return Err(unsupported(format!("has blend mode {mode}"))),
        };
        let (groups, place) = if header.isolates_groups {
            let place = place_below.map_or(0, |place| place + 1);
            (self.path.clone(), place)
        } else {
            (Vec::new(), self.layers.len() as i64)
        };
        let has_opacity = blends && header.has_layer_opacity;

        self.path.push(self.layers.len());
        self.layers.push(Layer {
            name,
            parent,
            kind,
            is_visible,
            is_background,
            mode,
            opacity: if has_opacity { opacity } else { 255 },
            groups,
            place,
        });
        Ok(())
    }
}
