//! Draws the glyphs of a font at one size.

use std::collections::HashMap;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use skrifa::instance::{Location, Size as FontSize};
use skrifa::outline::DrawSettings;
use skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use zeno::Point;

use super::kerning::{KerningError, pairs_among};
use super::outline::Outline;
use super::pixel_grid::{PixelGrid, Sample};
use super::request::Request;
use crate::atlas::{CollectVec, FontData, GlyphData, sort};
use crate::host::{Error, ErrorKind, Limits, Result, Warning, counted, parallel};
use crate::input::decode::{Cel, Document};
use crate::input::font::glyph_list::GlyphList;
use crate::input::font::sizing::Sizing;
use crate::runtime::{KerningPair, Size};

/// With a font's glyphs, this stays within what the readers of bundles and descriptors accept.
const MOST_PAIRS: usize = 500_000;
const REGULAR_WEIGHT: u32 = 400;
/// How many glyphs show whether a font was drawn as pixels.
const SAMPLED_GLYPHS: usize = 95;
const MOST_NAMED_CHARACTERS: usize = 100;

/// `path` is the font's.
pub(super) fn draw(
    request: &Request,
    path: &Path,
    sizing: Sizing,
    limits: &Limits,
) -> Result<Document> {
    // Sums of a damaged font's numbers can overflow in the libraries.
    let draw = AssertUnwindSafe(|| Face::open(request, path, sizing)?.document(limits));
    panic::catch_unwind(draw).unwrap_or_else(|_| Err(damaged(path, "its numbers are out of range")))
}

fn damaged(path: &Path, cause: impl Display) -> Error {
    Error::at(
        ErrorKind::BadInput,
        path,
        format_args!("this font is damaged: {cause}"),
    )
}

struct Face<'a> {
    request: &'a Request,
    path: &'a Path,
    font: FontRef<'a>,
    location: Location,
    sizing: Sizing,
    units_per_em: f32,
    /// In pixels of the first resolution.
    em: f32,
}

struct Glyph {
    character: char,
    id: GlyphId,
    outline: Outline,
    /// In ems.
    advance: f32,
}

/// The pixels of the first resolution that a glyph touches, from the pen on the baseline.
#[derive(Clone, Copy)]
struct Cell {
    corner: Point,
    size: Size,
}

impl<'a> Face<'a> {
    fn open(request: &'a Request, path: &'a Path, sizing: Sizing) -> Result<Self> {
        let refuse = |cause| Error::at(ErrorKind::BadInput, path, cause);
        if request.bytes.starts_with(b"wOF") {
            return Err(refuse(
                "is a WOFF font, which cannot be read; use its TrueType or OpenType file",
            ));
        }
        let font = FontRef::from_index(&request.bytes, 0)
            .map_err(|_| refuse("is not a TrueType or OpenType font, or is damaged"))?;
        let tables = font.table_directory().table_records();
        if tables
            .iter()
            .any(|it| u64::from(it.offset()) + u64::from(it.length()) > request.bytes.len() as u64)
        {
            return Err(damaged(path, "the file is cut short"));
        }
        let weight = request.weight.unwrap_or(REGULAR_WEIGHT);
        let location = font.axes().location([("wght", weight as f32)]);
        let units_per_em = font.metrics(FontSize::unscaled(), &location).units_per_em;
        if units_per_em == 0 || font.outline_glyphs().format().is_none() {
            return Err(refuse(
                "has no outlines that can be read; a font of only bitmaps must be exported as BMFont",
            ));
        }
        Ok(Self {
            request,
            path,
            font,
            location,
            sizing,
            units_per_em: units_per_em.into(),
            em: (request.size * sizing.density) as f32,
        })
    }

    fn document(&self, limits: &Limits) -> Result<Document> {
        let (mut glyphs, zoom) = (self.glyphs()?, self.sizing.zoom.unwrap_or(1.0) as f32);
        let sample = Sample::of(glyphs.iter().take(SAMPLED_GLYPHS).map(|it| &it.outline));
        let (own_grid, zoomed_grid) = (sample.grid_at(self.em), sample.grid_at(self.em * zoom));
        let cells = parallel::map(&mut glyphs, |glyph| {
            self.place(&mut glyph.outline, own_grid)
        });
        self.check_cells(&cells, zoom, limits)?;

        let metrics = self.font.metrics(FontSize::new(self.em), &self.location);
        let baseline = ((metrics.ascent - 1e-3).ceil() as u32).next_multiple_of(self.sizing.unit);
        let font = FontData {
            line_height: ((metrics.ascent - metrics.descent + metrics.leading).round() as u32)
                .max(1),
            baseline,
            kerning: match self.sizing.zoom {
                None => self.kerning(&glyphs)?,
                Some(_) => Vec::new(),
            },
            ..FontData::default()
        };
        let mut list = GlyphList::default();
        if self.request.is_first_size {
            list.warnings.extend(self.warning_of_missing_characters());
            list.warnings.extend(self.warning_of_idle_weight());
        }
        let drawn = parallel::map(glyphs.into_iter().zip(cells), |(glyph, cell)| {
            let mut data =
                GlyphData::blank(glyph.character, (glyph.advance * self.em).round() as i32);
            if let Some(Cell { corner, .. }) = cell {
                (data.x, data.y) = (corner.x as i32, (baseline as f32 + corner.y) as i32);
            }
            (
                data,
                cell.map(|cell| cell.draw(glyph.outline, zoom, zoomed_grid)),
            )
        });
        for (glyph, picture) in drawn {
            list.push(glyph, picture);
        }
        Ok(list.into_document(font))
    }

    /// Those that the font has, with their outlines in ems.
    fn glyphs(&self) -> Result<Vec<Glyph>> {
        let (map, outlines) = (self.font.charmap(), self.font.outline_glyphs());
        let metrics = self
            .font
            .glyph_metrics(FontSize::unscaled(), &self.location);
        let known = (self.request.characters.iter()).filter_map(|&it| Some((it, map.map(it)?)));
        let glyphs = parallel::map(known, |(character, id)| {
            let unreadable = || {
                damaged(
                    self.path,
                    format_args!("the glyph {character:?} cannot be read"),
                )
            };
            let settings = DrawSettings::unhinted(FontSize::unscaled(), &self.location);
            let mut outline = Outline::default();
            let glyph = outlines.get(id).ok_or_else(unreadable)?;
            glyph
                .draw(settings, &mut outline)
                .map_err(|_| unreadable())?;
            outline
                .map(&|point| Point::new(point.x / self.units_per_em, point.y / self.units_per_em));
            let advance = metrics.advance_width(id).ok_or_else(unreadable)? / self.units_per_em;
            Ok(Glyph {
                character,
                id,
                outline,
                advance,
            })
        });
        glyphs.into_iter().collect()
    }

    /// Takes `outline` from ems to pixels, and gives its cell unless it is blank.
    fn place(&self, outline: &mut Outline, grid: Option<PixelGrid>) -> Option<Cell> {
        outline.map(&|point| Point::new(point.x * self.em, point.y * self.em));
        if let Some(grid) = grid {
            grid.snap(outline);
        }
        let (bounds, unit) = (outline.bounds()?, self.sizing.unit as f32);
        let start = |edge: f32| ((edge + 1e-3) / unit).floor() * unit;
        let length =
            |from: f32, to: f32| (((to - 1e-3 - from) / unit).ceil().max(1.0) * unit) as u32;
        let corner = Point::new(start(bounds.min.x), start(bounds.min.y));
        let size = Size::new(
            length(corner.x, bounds.max.x),
            length(corner.y, bounds.max.y),
        );
        Some(Cell { corner, size })
    }

    fn check_cells(&self, cells: &[Option<Cell>], zoom: f32, limits: &Limits) -> Result<()> {
        let sizes = cells.iter().flatten().map(|cell| cell.size_at(zoom));
        let longest = sizes.clone().map(|size| size.width.max(size.height)).max();
        let Some(longest) = longest else {
            let message =
                "has a picture for none of the characters; list those that it has in `chars`";
            return Err(Error::at(ErrorKind::BadInput, self.path, message));
        };
        if longest > limits.max_image_side {
            let message = format!(
                "has a glyph of {longest} pixels, but the limit is {} a side; lower its `size`",
                limits.max_image_side
            );
            return Err(Error::at(ErrorKind::Limit, self.path, message));
        }
        let pixels = sizes.map(Size::area).fold(0, u64::saturating_add);
        (limits.check_pixels("its glyphs", pixels))
            .map_err(|cause| Error::at(ErrorKind::Limit, self.path, cause))
    }

    fn kerning(&self, glyphs: &[Glyph]) -> Result<Vec<KerningPair>> {
        let too_many = || {
            let message = format!(
                "kerns more than the limit of {MOST_PAIRS} pairs; ask for fewer characters"
            );
            Error::at(ErrorKind::Limit, self.path, message)
        };
        let mut characters_of = HashMap::<GlyphId, Vec<char>>::new();
        for glyph in glyphs {
            characters_of
                .entry(glyph.id)
                .or_default()
                .push(glyph.character);
        }
        let ids = characters_of.keys().copied().collect();
        let found = pairs_among(&ids, &self.font, &self.location).map_err(|error| match error {
            KerningError::Damaged(cause) => damaged(
                self.path,
                format_args!("its kerning cannot be read ({cause})"),
            ),
            KerningError::TooLarge => too_many(),
        })?;
        let mut pairs = Vec::new();
        for ((left, right), units) in found {
            let amount = (units * self.em / self.units_per_em).round() as i32;
            for &first in characters_of[&left].iter().filter(|_| amount != 0) {
                let seconds = characters_of[&right].iter();
                pairs.extend(seconds.map(|&second| KerningPair::new(first, second, amount)));
                if pairs.len() > MOST_PAIRS {
                    return Err(too_many());
                }
            }
        }
        sort::by(&mut pairs, Ord::cmp);
        Ok(pairs)
    }

    /// A missing space is no loss, since the layout gives it a width.
    fn warning_of_missing_characters(&self) -> Option<Warning> {
        let (map, all) = (self.font.charmap(), self.request.characters.iter());
        let missing = all
            .filter(|&&it| map.map(it).is_none() && !it.is_whitespace())
            .collect_vec();
        let named = String::from_iter(missing.iter().copied().take(MOST_NAMED_CHARACTERS));
        let more = if missing.len() > MOST_NAMED_CHARACTERS {
            " and more"
        } else {
            ""
        };
        let message = format!(
            "lacks {}: {named}{more}",
            counted(missing.len(), "character")
        );
        (!missing.is_empty()).then(|| message.into())
    }

    fn warning_of_idle_weight(&self) -> Option<Warning> {
        let is_variable = self.font.axes().get_by_tag(Tag::new(b"wght")).is_some();
        let message = "has only one weight, so `weight` has no effect; use the file of the weight that you want";
        (self.request.weight.is_some() && !is_variable).then(|| message.to_owned().into())
    }
}

impl Cell {
    fn size_at(self, zoom: f32) -> Size {
        let side = |side: u32| ((side as f32 * zoom).round() as u32).max(1);
        Size::new(side(self.size.width), side(self.size.height))
    }

    /// `grid` is the one that the font fits at `zoom`.
    fn draw(self, mut outline: Outline, zoom: f32, grid: Option<PixelGrid>) -> Cel {
        outline.map(&|point| Point::new(point.x * zoom, point.y * zoom));
        if let Some(grid) = grid {
            grid.snap(&mut outline);
        }
        let (left, top) = (self.corner.x * zoom, self.corner.y * zoom);
        outline.map(&|point| Point::new(point.x - left, point.y - top));
        outline.fill(self.size_at(zoom), grid.is_some()).into()
    }
}
