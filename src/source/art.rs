//! One file's pictures: decoded, cut, trimmed and bled. This is what the cache keeps of a file.

use std::borrow::Cow;

use super::Content;
use super::catalogue::{Entry, file_digest};
use crate::atlas::AnimationData;
use crate::decode::{self, Cel, Document};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::pixels::Image;
use crate::rules::Grid;
use crate::sprite::{Finish, Picture, Trim};

/// What is done to a sprite that no rule speaks of.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Treatment {
    pub trims: bool,
    pub trim: Trim,
    pub finish: Finish,
}

/// Everything but the file's content that its [`Art`] depends on.
#[derive(Hash)]
pub(super) struct Recipe {
    is_nine_patch: bool,
    grid: Option<Grid>,
    colour_key: Option<[u8; 3]>,
    pub treatment: Treatment,
}

pub(super) struct Art {
    pub kind: Kind,
    pub pieces: Vec<Piece>,
    pub tags: Vec<AnimationData>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Still,
    GridCells,
    /// An Aseprite document or an animated image.
    Timeline,
}

pub(super) struct Piece {
    /// The cell's or the frame's number in the file.
    pub number: u32,
    pub picture: Picture,
}

impl Recipe {
    pub(super) fn new(entry: &Entry, mut treatment: Treatment) -> Self {
        treatment.trims = entry.effects.trims(treatment.trims);
        if entry.effects.data == Some(true) {
            treatment.finish = Finish::Untouched;
        }
        let (grid, colour_key) = (entry.effects.grid, entry.effects.colour_key);
        Self {
            is_nine_patch: entry.is_nine_patch,
            grid,
            colour_key,
            treatment,
        }
    }
}

impl Art {
    pub(super) fn make(entry: &Entry, recipe: &Recipe, limits: &Limits) -> Result<Self> {
        let path = &entry.source.path;
        let bad = |cause: &dyn std::fmt::Display| Error::at(ErrorKind::BadInput, path, cause);
        let Document {
            mut cels,
            animations: tags,
            warnings,
        } = document(entry, limits)?;
        let kind = if !tags.is_empty() {
            Kind::Timeline
        } else {
            Kind::Still
        };
        for cel in &mut cels {
            if cel.image.size().area() == 0 {
                return Err(bad(&"has no pixels; a sprite must be at least 1x1"));
            }
            if recipe.is_nine_patch {
                let (image, nine_slice) =
                    decode::nine_patch(&cel.image).map_err(|cause| bad(&cause))?;
                (cel.image, cel.meta.nine_slice) = (image, Some(nine_slice));
            }
            if let Some(colour) = recipe.colour_key {
                key_out(&mut cel.image, colour);
            }
        }
        let Some(grid) = recipe.grid else {
            let pieces = (0..)
                .zip(cels)
                .map(|(number, cel)| Piece::new(number, cel, recipe))
                .collect();
            return Ok(Self {
                kind,
                pieces,
                tags,
                warnings,
            });
        };

        let [sheet] = &cels[..] else {
            return Err(bad(&format_args!(
                "has {} frames, but a `grid` rule needs a still image",
                cels.len()
            )));
        };
        let cells = grid
            .cells(sheet.image.size())
            .map_err(|cause| bad(&cause))?;
        limits.check_sprites(path, cells.len())?;
        let pieces = (0..)
            .zip(cells)
            .map(|(number, cell)| Piece::new(number, sheet.image.crop(cell).into(), recipe))
            .filter(|piece| !(grid.skips_empty() && piece.picture.is_blank()))
            .collect();
        Ok(Self {
            kind: Kind::GridCells,
            pieces,
            tags: Vec::new(),
            warnings,
        })
    }
}

impl Piece {
    fn new(number: u32, cel: Cel, recipe: &Recipe) -> Self {
        let Treatment {
            trims,
            trim,
            finish,
        } = recipe.treatment;
        let mut picture = Picture::new(
            cel.image,
            trim,
            trims && cel.meta.nine_slice.is_none(),
            finish,
        );
        (picture.pivot, picture.nine_slice, picture.boxes) =
            (cel.meta.pivot, cel.meta.nine_slice, cel.meta.boxes);
        Self { number, picture }
    }
}

fn document(entry: &Entry, limits: &Limits) -> Result<Document> {
    let path = &entry.source.path;
    let bytes = match &entry.source.content {
        Content::OnDisk => Cow::Owned(limits.read(path)?),
        Content::Encoded(bytes) => Cow::Borrowed(&**bytes),
        Content::Pixels(image) => return Ok(Document::still(Image::clone(image))),
        Content::Frame { sheet, index } => {
            return Ok(Document::still(Cel {
                image: sheet.restore(*index),
                meta: sheet.data().frames[*index].meta.clone(),
            }));
        }
    };
    if file_digest(&bytes) != entry.digest {
        return Err(Error::at(
            ErrorKind::Io,
            path,
            "changed while it was being packed; try again",
        ));
    }
    decode::decode(&bytes, *limits).map_err(|cause| cause.at(path))
}

fn key_out(image: &mut Image, [red, green, blue]: [u8; 3]) {
    let mut pixels = image.rgba_mut();
    while let [r, g, b, alpha, rest @ ..] = pixels {
        if *r == red && *g == green && *b == blue {
            *alpha = 0;
        }
        pixels = rest;
    }
}
