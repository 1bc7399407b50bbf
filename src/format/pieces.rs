//! Diced frames that span pages. Each page lists such a frame, with the pieces that it holds.

use std::collections::{BTreeMap, HashMap};

use super::model::{Descriptor, FrameEntry, Mesh};
use crate::atlas::PieceData;

impl FrameEntry {
    /// The pieces that each page holds. Its own page is always among them.
    pub(super) fn pieces_by_page(&self) -> BTreeMap<usize, Vec<PieceData>> {
        let mut by_page = BTreeMap::new();
        by_page.insert(self.page, Vec::new());
        for &piece in self.pieces() {
            by_page.entry(piece.page).or_default().push(piece);
        }
        by_page
    }
}

impl Descriptor {
    /// Makes one frame of a diced one that several pages list, each with its own pieces.
    pub(super) fn join_diced_frames(&mut self) {
        if self.pages.len() < 2 || self.frames.iter().all(|frame| frame.pieces().is_empty()) {
            return;
        }
        let mut first_of = HashMap::new();
        let mut new_indexes = Vec::with_capacity(self.frames.len());
        for frame in std::mem::take(&mut self.frames) {
            let mut index = self.frames.len();
            if !frame.pieces().is_empty() {
                index = *first_of.entry(frame.name.clone()).or_insert(index);
            }
            match self.frames.get_mut(index) {
                Some(FrameEntry {
                    mesh: Some(Mesh::Pieces(pieces)),
                    page,
                    hit_mask,
                    ..
                }) if *page != frame.page => {
                    pieces.extend(frame.pieces());
                    *hit_mask = hit_mask.take().or(frame.hit_mask);
                }
                _ => {
                    index = self.frames.len();
                    self.frames.push(frame);
                }
            }
            new_indexes.push(index);
        }
        let steps = self.animations.iter_mut().flat_map(|each| &mut each.frames);
        for frame in steps {
            *frame = new_indexes.get(*frame).copied().unwrap_or(usize::MAX);
        }
    }
}
