//! Between the descriptors' model and the runtime's, which is exact and integral.

use super::error::{FormatError, shown, shown_number};
use super::files::portable_path;
use super::font::FontEntry;
use super::geometry::{Extent, Position, ROUNDING_NOISE, Region};
use super::model::{BoxEntry, Descriptor, FrameEntry, Mesh, PageEntry, Trim};
use crate::atlas::{
    AnimationEntry, AtlasData, CollectVec, CueData, FrameData, FrameMeta, MarkList, MaskData,
    OwnedAtlas, PageData, PieceData,
};
use crate::runtime::{AnimationCue, Atlas, Flip, Frame, Pivot, Point, Rect, Size};

/// No page is larger than this, nor any coordinate further from zero, so that sums fit 32 bits.
pub(super) const LONGEST_SIDE: u32 = 1 << 24;
const LARGEST_COORDINATE: f64 = LONGEST_SIDE as f64;

/// A frame in whole pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct RoundedFrame {
    pub rect: Rect,
    /// The upright size after trimming.
    pub size: Size,
    pub source_size: Size,
    pub offset: Point,
}

impl RoundedFrame {
    pub fn is_trimmed(&self) -> bool {
        self.size != self.source_size
    }

    /// What was trimmed from the right and the bottom.
    pub fn far_offset(&self) -> Point {
        Point::new(
            self.source_size.width - self.size.width - self.offset.x,
            self.source_size.height - self.size.height - self.offset.y,
        )
    }
}

/// A descriptor's geometry in whole pixels, checked.
pub(super) struct Geometry {
    pub page_sizes: Vec<Size>,
    /// One for each frame.
    pub frames: Vec<RoundedFrame>,
}

impl Descriptor {
    /// Describes `atlas`. A pivot at the default centre is not recorded, so that each engine
    /// places that frame as it would the loose sprite.
    pub fn from_atlas(atlas: Atlas<'_>) -> Self {
        let pages = atlas.pages().iter().map(|page| PageEntry {
            image: Some(page.file_name().to_owned()).filter(|name| !name.is_empty()),
            size: Some(page.size()),
            ..PageEntry::default()
        });
        let animations = atlas.animations().iter().map(|animation| AnimationEntry {
            name: animation.name().to_owned(),
            frames: animation.frames().iter().map(Frame::index).collect_vec(),
            durations: animation.durations().to_vec(),
            direction: animation.direction(),
            repeat: animation.repeat(),
            cues: animation.cues().iter().map(cue_data).collect_vec(),
            marks: MarkList::of_steps(animation, atlas),
            is_inferred: false,
        });
        Self {
            pages: pages.collect_vec(),
            frames: atlas.frames().iter().map(frame_entry).collect_vec(),
            animations: animations.collect_vec(),
            fonts: atlas.fonts().iter().map(FontEntry::of).collect_vec(),
            alpha_mode: atlas.alpha_mode(),
            ..Self::default()
        }
    }

    /// Like [`from_atlas`](Self::from_atlas), with what the runtime's types do not tell: which
    /// pivots someone set to the centre, and which animations were inferred.
    #[cfg(feature = "build")]
    pub(crate) fn from_owned(owned: &OwnedAtlas) -> Self {
        let (mut descriptor, data) = (Self::from_atlas(owned.atlas()), owned.data());
        for (entry, frame) in descriptor.frames.iter_mut().zip(&data.frames) {
            entry.pivot = frame.meta.pivot.map(Position::from);
        }
        for (entry, animation) in descriptor.animations.iter_mut().zip(&data.animations) {
            entry.is_inferred = animation.is_inferred;
        }
        descriptor
    }

    /// The atlas that this describes, which can find frames by name and draw them.
    ///
    /// Rectangles are rounded outward, and a frame without a pivot gets its centre. An untrimmed
    /// size grows if its frame reaches outside it. Frames with equal names are all kept.
    ///
    /// A page of unknown size is taken to end where its frames do, so
    /// set [`PageEntry::size`] from the image first if you need texture coordinates.
    ///
    /// # Errors
    /// If a frame lies outside its page, or an animation lacks a frame or a duration.
    pub fn to_atlas(&self) -> Result<OwnedAtlas, FormatError> {
        let mut grown = self.without_overhangs();
        for (index, frame) in self.frames.iter().enumerate() {
            if let (None, Some(centre)) = (frame.pivot, frame.centre_once_grown()) {
                grown.to_mut().frames[index].pivot = Some(centre);
            }
        }
        let geometry = grown.geometry()?;
        let pages = self.pages.iter().zip(geometry.page_sizes);
        let frames = grown.frames.iter().zip(&geometry.frames);
        let mut data = AtlasData {
            name: String::new(),
            scale: self
                .pages
                .first()
                .and_then(PageEntry::own_scale)
                .unwrap_or_default(),
            pages: pages
                .map(|(page, size)| PageData {
                    file_name: page.image.as_deref().map(portable_path).unwrap_or_default(),
                    size,
                })
                .collect_vec(),
            frames: frames
                .map(|(frame, rounded)| frame_data(frame, rounded))
                .collect_vec(),
            animations: self.animations.clone(),
            alpha_mode: self.alpha_mode,
            tile_maps: Vec::new(),
            fonts: self.resolved_fonts().into_iter().flatten().collect_vec(),
        };
        data.name = data.name_in_pages();
        OwnedAtlas::new(data).map_err(|invalid| FormatError::new(invalid.to_string()))
    }

    /// Fails where [`to_atlas`](Self::to_atlas) would, without building the atlas.
    #[cfg(feature = "build")]
    pub(crate) fn check(&self) -> Result<(), FormatError> {
        self.without_overhangs().geometry().map(drop)
    }

    /// Checks every number and index, since the fields are public, and rounds the frames.
    pub(super) fn geometry(&self) -> Result<Geometry, FormatError> {
        let known_sizes = (self.pages.iter())
            .map(|page| page.pixels.as_ref().map(|image| image.size()).or(page.size))
            .collect_vec();
        let mut page_sizes = (known_sizes.iter())
            .map(|size| size.unwrap_or(Size::new(1, 1)))
            .collect_vec();
        let mut frames = Vec::with_capacity(self.frames.len());
        for frame in &self.frames {
            frame.check_numbers()?;
            let rounded = frame.rounded();
            let pieces = frame.pieces().iter().map(|piece| (piece.rect, piece.page));
            for (rect, page) in std::iter::once((rounded.rect, frame.page)).chain(pieces) {
                match known_sizes.get(page) {
                    None => {
                        return Err(frame.error(format!("is on page {page}, which does not exist")));
                    }
                    Some(&Some(size)) if !rect.is_inside(size) => {
                        let (covered, x, y) = (rect.size(), rect.x, rect.y);
                        return Err(frame.error(format!(
                        "covers {covered} pixels at {x},{y}, which is outside its {size} image; \
                         check that the descriptor and the image belong together"
                    )));
                    }
                    Some(Some(_)) => {}
                    Some(None) => {
                        let size = &mut page_sizes[page];
                        *size =
                            Size::new(size.width.max(rect.right()), size.height.max(rect.bottom()));
                    }
                }
            }
            frames.push(rounded);
        }
        let largest = Size::new(LONGEST_SIDE, LONGEST_SIDE);
        if let Some(size) = page_sizes.iter().find(|size| !size.fits_in(largest)) {
            return Err(FormatError::new(format!(
                "a page is {size}, which is over the limit of {largest}"
            )));
        }
        for animation in &self.animations {
            animation.check(self.frames.len())?;
        }
        Ok(Geometry { page_sizes, frames })
    }
}

impl AnimationEntry {
    fn check(&self, frame_count: usize) -> Result<(), FormatError> {
        let fault = if self.frames.is_empty() {
            "has no frames"
        } else if self.frames.len() != self.durations.len() {
            "does not have one duration for each frame"
        } else if self.frames.iter().any(|&frame| frame >= frame_count) {
            "has a frame that does not exist"
        } else if self.cues.iter().any(|cue| cue.index >= self.frames.len()) {
            "has a cue past its last frame"
        } else {
            return Ok(());
        };
        Err(FormatError::new(format!(
            "animation {} {fault}",
            shown(&self.name)
        )))
    }
}

impl FrameEntry {
    pub(super) fn error(&self, fault: impl AsRef<str>) -> FormatError {
        let cause = format!("frame {} {}", shown(&self.name), fault.as_ref());
        FormatError::on_line(self.line, cause)
    }

    pub(super) fn check_numbers(&self) -> Result<(), FormatError> {
        const ANY: f64 = -LARGEST_COORDINATE;
        let check = |what: &str, first: f64, second: f64, least: f64| {
            let most = LARGEST_COORDINATE;
            if least <= first && first <= most && least <= second && second <= most {
                return Ok(());
            }
            Err(self.error(format!(
                "has {what} {}, {}; both must be from {least} to {most}",
                shown_number(first),
                shown_number(second)
            )))
        };
        check("the position", self.rect.x, self.rect.y, 0.0)?;
        check("the size", self.rect.width, self.rect.height, 0.0)?;
        if let Some(Trim {
            offset,
            source_size,
        }) = self.trim
        {
            check("the trim offset", offset.x, offset.y, ANY)?;
            check(
                "the untrimmed size",
                source_size.width,
                source_size.height,
                0.0,
            )?;
        }
        if let Some(pivot) = self.pivot {
            check("the pivot", pivot.x, pivot.y, ANY)?;
        }
        for BoxEntry { rect, .. } in &self.boxes {
            check("a box at", rect.x, rect.y, ANY)?;
            check("a box of size", rect.width, rect.height, 0.0)?;
        }
        for named in &self.points {
            check("a point at", named.position.x, named.position.y, ANY)?;
        }
        match &self.mesh {
            Some(Mesh::Polygon {
                vertices,
                triangles,
            }) => {
                for vertex in vertices {
                    check("a vertex at", vertex.x, vertex.y, ANY)?;
                }
                let mut corners = triangles.iter().flatten();
                if corners.any(|&corner| usize::from(corner) >= vertices.len()) {
                    return Err(self.error("has a triangle with a vertex that does not exist"));
                }
            }
            Some(Mesh::Pieces(pieces)) => {
                for &PieceData { rect, offset, .. } in pieces {
                    check("a piece at", rect.x.into(), rect.y.into(), 0.0)?;
                    check(
                        "a piece of size",
                        rect.width.into(),
                        rect.height.into(),
                        0.0,
                    )?;
                    check("a piece's offset", offset.x.into(), offset.y.into(), 0.0)?;
                }
            }
            None => {}
        }
        Ok(())
    }

    fn rounded(&self) -> RoundedFrame {
        let exact = self.rect;
        let (x, y) = (round_down(exact.x), round_down(exact.y));
        let (right, bottom) = (
            round_up(exact.x + exact.width),
            round_up(exact.y + exact.height),
        );
        let rect = Rect::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y));
        let size = self.rotation.apply(rect.size());
        let (offset, source) = (self.offset(), self.source_size());
        let source_size = Size::new(
            round_up(source.width).max(size.width),
            round_up(source.height).max(size.height),
        );
        let offset = Point::new(
            round_down(offset.x).min(source_size.width - size.width),
            round_down(offset.y).min(source_size.height - size.height),
        );
        RoundedFrame {
            rect,
            size,
            source_size,
            offset,
        }
    }
}

/// Rounds down. Negative numbers become 0.
fn round_down(coordinate: f64) -> u32 {
    (coordinate + ROUNDING_NOISE) as u32
}

fn round_up(coordinate: f64) -> u32 {
    (coordinate - ROUNDING_NOISE).ceil() as u32
}

impl From<Size> for Extent {
    fn from(size: Size) -> Self {
        Self::new(size.width.into(), size.height.into())
    }
}

impl From<Point> for Position {
    fn from(point: Point) -> Self {
        Self::new(point.x.into(), point.y.into())
    }
}

impl From<Rect> for Region {
    fn from(rect: Rect) -> Self {
        Self::at(rect.position().into(), rect.size().into())
    }
}

fn frame_entry(frame: &Frame<'_>) -> FrameEntry {
    let pivot = frame.exact_pivot();
    let marks = MarkList::of_frame(frame);
    FrameEntry {
        name: frame.name().to_owned(),
        page: frame.page(),
        rect: frame.rect().into(),
        rotation: frame.rotation(),
        flip: Flip::default(),
        trim: frame.is_trimmed().then(|| Trim {
            offset: frame.offset().into(),
            source_size: frame.source_size().into(),
        }),
        pivot: (pivot != Pivot::centre_of(frame.source_size())).then(|| pivot.into()),
        nine_slice: frame.nine_slice(),
        boxes: marks.box_entries(),
        points: marks.point_entries(),
        line: None,
        mesh: Mesh::of(frame),
        hit_mask: frame.hit_mask().map(|mask| MaskData {
            area: mask.area(),
            bits: mask.bits().to_vec(),
        }),
    }
}

fn frame_data(frame: &FrameEntry, rounded: &RoundedFrame) -> FrameData {
    FrameData {
        name: frame.name.clone(),
        page: frame.page,
        rect: rounded.rect,
        rotation: frame.rotation,
        source_size: rounded.source_size,
        offset: rounded.offset,
        meta: FrameMeta {
            pivot: frame
                .pivot
                .map(|pivot| Pivot::from_pixels(pivot.x, pivot.y)),
            nine_slice: frame.nine_slice,
            marks: MarkList::from_entries(&frame.boxes, &frame.points),
            hit_mask: frame.hit_mask.clone(),
        },
        pieces: frame.pieces().to_vec(),
        outline: frame.outline(Rect::at(rounded.offset, rounded.size)),
    }
}

fn cue_data(cue: &AnimationCue<'_>) -> CueData {
    CueData::new(cue.index(), cue.name())
}
