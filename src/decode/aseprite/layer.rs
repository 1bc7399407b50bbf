//! Layers and the groups that hold them.

use super::blend::BlendMode;
use super::header::ColourMode;
use super::header::Header;
use crate::decode::cause::Cause;
use crate::decode::reader::Reader;

/// Composing recurses once for each level.
const MAX_DEPTH: usize = 64;

pub(super) struct Layer {
    pub kind: LayerKind,
    /// False also for a reference layer, and inside a hidden group.
    is_visible: bool,
    pub is_background: bool,
    pub mode: BlendMode,
    pub opacity: u8,
    /// The groups around it that are composed on their own, outermost first.
    pub groups: Vec<usize>,
    /// Its place among the layers that are composed with it, which a z-index adds to.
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

/// The layers read so far.
#[derive(Default)]
pub(super) struct LayerTree {
    layers: Vec<Layer>,
    /// The latest layer at each level.
    path: Vec<usize>,
}

impl LayerTree {
    pub(super) fn get(&self, index: usize) -> Option<&Layer> {
        self.layers.get(index)
    }

    pub(super) fn into_layers(self) -> Vec<Layer> {
        self.layers
    }

    pub(super) fn add(&mut self, mut chunk: Reader<'_>, header: &Header<'_>) -> Result<(), Cause> {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        let (flags, kind, level) = (chunk.u16()?, chunk.u16()?, usize::from(chunk.u16()?));
        chunk.take(4)?;
        let (mode, opacity) = (chunk.u16()?, chunk.u8()?);
        chunk.take(3)?;
        let name = chunk.text()?;
        let unsupported = |what: String| Cause::Unsupported(format!("the layer {name:?} {what}"));
        if level > MAX_DEPTH {
            return Err(unsupported(format!("is in more than {MAX_DEPTH} groups")));
        }

        let sibling_below = self.path.get(level).map(|&index| &self.layers[index]);
        self.path.truncate(level);
        let parent = self.path.last().map(|&index| &self.layers[index]);
        let is_visible = flags & (VISIBLE | REFERENCE) == VISIBLE
            && parent.is_none_or(|parent| parent.is_visible);
        let kind = match kind {
            1 => LayerKind::Group,
            2 => LayerKind::Tilemap {
                tileset: chunk.u32()?,
            },
            3.. if is_visible => return Err(unsupported(format!("is of type {kind}"))),
            _ => LayerKind::Image,
        };
        let is_background = flags & BACKGROUND != 0;
        let blends =
            is_visible && !is_background && (kind != LayerKind::Group || header.isolates_groups);
        let mode = match BlendMode::numbered(mode) {
            _ if !blends => BlendMode::Normal,
            Some(BlendMode::Whole(_)) if header.mode == ColourMode::Grey => BlendMode::Normal,
            Some(mode) => mode,
            None => return Err(unsupported(format!("has blend mode {mode}"))),
        };
        let (groups, place) = if header.isolates_groups {
            let place = sibling_below.map_or(0, |sibling| sibling.place + 1);
            (self.path.clone(), place)
        } else {
            (Vec::new(), self.layers.len() as i64)
        };
        let has_opacity = blends && header.has_layer_opacity;

        self.path.push(self.layers.len());
        self.layers.push(Layer {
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
