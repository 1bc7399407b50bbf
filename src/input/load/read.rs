//! Decodes one source, and cuts it by the rules for whole files.

use std::borrow::Cow;

use super::backdrop::shown_by;
use super::cutting::{Pictures, cut_tiles, cut_up};
use super::sprite::FileAnimation;
use super::sprite_image::{SpriteImage, key_out};
use crate::atlas::{AnimationEntry, CollectVec, FontData, FrameMeta, Scale};
use crate::host::cache::{Cache, Digest, stored_enum, stored_struct};
use crate::host::{Result, Warning};
use crate::input::decode;
use crate::input::decode::{Cel, DecodeOptions, Document};
use crate::input::file_digest::read_again;
use crate::input::font::{CellReading, Sizing, cut_glyphs};
use crate::input::gather::{Content, NamedSource};
use crate::options::rules::{Colour, GridFont};
use crate::options::settings::{Plan, ReadPlan};
use crate::output::texture::StandIn;
use crate::pixels::{Image, visible_box};
use crate::runtime::{Point, Rect, Size};
use crate::shapes::sheet::{GridGuess, sure_grid};

/// What a source holds, short of the pixels.
pub(super) struct Contents {
    pub kind: SourceKind,
    pub cels: Vec<CelInfo>,
    /// As in [`Document::animations`], with those of lanes and rules.
    pub animations: Vec<FileAnimation>,
    /// As in [`Document::timelines`].
    pub timelines: Vec<AnimationEntry>,
    /// As in [`Document::font`].
    pub font: Option<FontData>,
    /// Whether any pixel has the colour of the rule `colour_key`.
    pub has_key_colour: bool,
    /// The grid that it surely has, if it is one picture.
    pub sure_grid: Option<GridGuess>,
    /// Without the file's name.
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SourceKind {
    Still,
    GridCells,
    /// An Aseprite document or an animated image.
    Animated,
}

/// One picture of a source, which becomes a sprite unless a rule leaves it out.
pub(super) struct CelInfo {
    /// The cell's or the frame's number in the file.
    pub number: u32,
    /// As in [`Cel::name`]. It takes the place of the number.
    pub name: Option<String>,
    pub size: Size,
    /// The box round the pixels that are above the trim threshold, if any are. For a map it is
    /// the box round what that shows.
    pub visible: Option<Rect>,
    /// Whether it is a map that is painted on opaque black.
    pub is_on_black: bool,
    pub meta: FrameMeta,
}

stored_struct!(Contents {
    kind,
    cels,
    animations,
    timelines,
    font,
    has_key_colour,
    sure_grid,
    warnings
});
stored_struct!(CelInfo {
    number,
    name,
    size,
    visible,
    is_on_black,
    meta
});
stored_struct!(GridGuess {
    cell_width,
    cell_height,
    margin,
    spacing,
    has_spare
});
stored_enum!(SourceKind {
    Still,
    GridCells,
    Animated
});

/// The pixels of one source's cels. If the cache knows both its contents and its cutouts, as it
/// does for most sources after the first run, the source is never decoded.
pub(crate) struct SourceImages<'a> {
    source: &'a NamedSource,
    zoom: Option<Zoom>,
    /// A hash of all that the images depend on.
    pub digest: Digest,
    decoded: Option<Vec<SpriteImage>>,
}

/// How a source is read as a further drawing of some sprites.
#[derive(Clone, Copy, Hash)]
pub(super) struct Zoom {
    /// The factor at which to draw it, if it is an SVG file or a TrueType font.
    pub vector: Scale,
    /// How much larger it is than the file that the rules were written for.
    pub grid: Scale,
    /// A map holds numbers, which no colour profile may change.
    pub is_map: bool,
    pub is_normal_map: bool,
}

/// A source that has been read.
pub(super) struct ReadSource<'a> {
    pub source: &'a NamedSource,
    /// The source's name, unless a twin has taken that.
    pub name: Cow<'a, str>,
    pub contents: Contents,
    pub images: SourceImages<'a>,
}

impl Contents {
    /// The steps of its animations and the marks of its cels, which a small file can have many of.
    pub(super) fn entries(&self) -> usize {
        if self.animations.is_empty() && self.cels.len() == 1 {
            return self.cels[0].meta.marks.len();
        }
        let steps = self
            .animations
            .iter()
            .map(|animation| animation.data.frames.len());
        steps
            .chain(self.cels.iter().map(|cel| cel.meta.marks.len()))
            .sum()
    }
}

impl ReadSource<'_> {
    /// A hash of what its cels show, whatever their file's type.
    pub(super) fn picture_digest(&self, plan: &Plan, cache: &Cache) -> Result<Digest> {
        let hash = |images: &[SpriteImage]| {
            let cels = self.contents.cels.iter().zip(images);
            cels.fold(Digest(0), |digest, (cel, image)| {
                digest.value(&(
                    cel.number,
                    &cel.name,
                    cel.size,
                    image.digest(self.source.rules.is_data()),
                ))
            })
        };
        cache.value_or(self.images.digest.bytes(b"picture"), || {
            match &self.images.decoded {
                Some(images) => Ok(hash(images)),
                None => Ok(hash(&decode_source(self.source, self.images.zoom, plan)?.1)),
            }
        })
    }
}

impl SourceImages<'_> {
    /// One image for each cel.
    pub(crate) fn into_images(self, plan: &Plan) -> Result<Vec<SpriteImage>> {
        match self.decoded {
            Some(images) => Ok(images),
            None => decode_source(self.source, self.zoom, plan).map(|(_, images)| images),
        }
    }
}

/// `plan_digest` is a hash of the plan's part for reading.
pub(super) fn read<'a>(
    source: &'a NamedSource,
    zoom: Option<Zoom>,
    plan: &Plan,
    plan_digest: Digest,
    cache: &Cache,
) -> Result<ReadSource<'a>> {
    let digest = plan_digest
        .number(source.digest.0)
        .number(source.is_nine_patch.into());
    let digest = if source.rules.is_empty() {
        digest
    } else {
        let entries = source.rules.sheet_entries().iter();
        let digest = entries.fold(digest, |digest, it| digest.value(&(&it.name, &it.pick)));
        digest.value(&(&source.rules.file, source.rules.sprite.nine_slice.is_some()))
    };
    let digest = (source.declared_grid.as_ref()).map_or(digest, |grid| digest.value(grid));
    let digest = (source.tile_cut.as_ref()).map_or(digest, |cut| digest.value(cut));
    let digest = zoom.map_or(digest, |zoom| digest.value(&zoom));
    let digest = match source.is_typeface() {
        true => digest.value(&(Scale(plan.page_sets.density(0)), plan.page_sets.unit)),
        false => digest,
    };
    let mut decoded = None;
    let contents = cache.value_or(digest, || {
        let (contents, images) = decode_source(source, zoom, plan)?;
        decoded = Some(images);
        Ok(contents)
    })?;
    let images = SourceImages {
        source,
        zoom,
        digest,
        decoded,
    };
    Ok(ReadSource {
        source,
        name: Cow::Borrowed(&source.name),
        contents,
        images,
    })
}

pub(super) fn decode_source(
    source: &NamedSource,
    zoom: Option<Zoom>,
    plan: &Plan,
) -> Result<(Contents, Vec<SpriteImage>)> {
    let rules = &source.rules;
    let reads_profile = rules.file.colour_profile != Some(false)
        && !rules.is_data()
        && !zoom.is_some_and(|zoom| zoom.is_map);
    let mut document = document(source, zoom, reads_profile, plan)?;
    let mut warnings = std::mem::take(&mut document.warnings);
    let mut has_key_colour = false;
    for cel in &mut document.cels {
        if cel.image.size().area() == 0 {
            return Err(source.bad_input("has no pixels; a sprite must be at least 1x1"));
        }
        if source.is_nine_patch {
            let patch = decode::nine_patch(&cel.image).map_err(|cause| source.bad_input(cause))?;
            (cel.image, cel.meta.nine_slice) = (patch.image, Some(patch.nine_slice));
            // A rule's borders replace the marks, so there is nothing left to say of those.
            warnings.extend(patch.warning.filter(|_| rules.sprite.nine_slice.is_none()));
        }
        if let Some(colour) = source.colour_key() {
            has_key_colour |= key_out(&mut cel.image, colour);
        }
        // The marks of a nine-patch and the colour key are stored values, so this comes last.
        if let Some(in_srgb) = cel.in_srgb.take().filter(|_| reads_profile) {
            recolour(&mut cel.image, in_srgb);
        }
    }

    if let Some(font) = source.grid_font() {
        document = as_glyphs(source, document, font, zoom, &plan.read)?;
        warnings.append(&mut document.warnings);
    }

    let will_trim = rules.trims(plan.cut.trim);
    let measure = |(number, cel)| measure(number, cel, will_trim, zoom, &plan.read);
    let kind = match source.grid() {
        Some(_) => SourceKind::GridCells,
        None if document.animations.is_empty() => SourceKind::Still,
        None => SourceKind::Animated,
    };
    let font = document.font.clone();
    let Pictures {
        cels,
        animations,
        timelines,
    } = match (&source.tile_cut, zoom.map(|zoom| zoom.grid.0)) {
        (Some(cut), zoom) if font.is_none() => {
            cut_tiles(source, cut, document, zoom, &plan.read.limits)?
        }
        (_, zoom) => cut_up(source, document, zoom, &plan.read.limits)?,
    };
    let sure_grid = match &cels[..] {
        [(_, cel)] if zoom.is_none() && kind == SourceKind::Still && cel.name.is_none() => {
            sure_grid(&cel.image)
        }
        _ => None,
    };
    let (cels, images) = cels.into_iter().map(measure).unzip();
    Ok((
        Contents {
            kind,
            cels,
            animations,
            timelines,
            font,
            has_key_colour,
            sure_grid,
            warnings,
        },
        images,
    ))
}

fn document(
    source: &NamedSource,
    zoom: Option<Zoom>,
    reads_profile: bool,
    plan: &Plan,
) -> Result<Document> {
    let (path, sets, plan) = (&source.source.path, &plan.page_sets, &plan.read);
    let bytes = match &source.source.content {
        Content::OnDisk => Cow::Owned(read_again(path, source.digest, &plan.limits)?),
        Content::Encoded(bytes) => Cow::Borrowed(&**bytes),
        Content::Pixels(image) => return Ok(Document::still(Image::clone(image))),
        Content::BmFont(font) => return font.document(path, &source.rules.file, &plan.limits),
        Content::Typeface(typeface) => {
            let sizing = Sizing {
                density: sets.density(0) * source.rules.file.scale.unwrap_or(Scale::ONE).0,
                unit: sets.unit,
                zoom: zoom.map(|zoom| zoom.vector.0),
            };
            return typeface.document(path, sizing, &plan.limits);
        }
        Content::Frame { sheet, index, .. } => return sheet.cel(*index).map(Document::still),
    };
    let options = DecodeOptions {
        rules: &source.rules.file,
        svg_scale: plan
            .svg
            .then(|| zoom.map_or(1.0, |zoom| zoom.vector.0 as f32)),
        reads_profile,
        stand_ins: &match zoom {
            Some(Zoom { is_map: true, .. }) => Vec::new(),
            _ => stand_ins_for(source, &plan.stand_ins),
        },
        limits: plan.limits,
    };
    decode::decode(&bytes, options).map_err(|cause| cause.at(path))
}

fn as_glyphs(
    source: &NamedSource,
    mut document: Document,
    font: &GridFont,
    zoom: Option<Zoom>,
    plan: &ReadPlan,
) -> Result<Document> {
    let Some(cel) = document.cels.pop().filter(|_| document.cels.is_empty()) else {
        return Err(source.bad_input("holds several pictures, but a font's cells must lie in one"));
    };
    let is_data = source.rules.is_data() || zoom.is_some_and(|zoom| zoom.is_map);
    let reading = CellReading {
        zoom: zoom.map(|zoom| zoom.grid.0),
        may_whiten: !is_data,
        most_cells: plan.limits.max_sprites,
    };
    cut_glyphs(cel.image, font, reading).map_err(|cause| source.bad_input(cause))
}

/// The stand-ins with which to decode `source`. A colour key must still find its colour.
fn stand_ins_for(source: &NamedSource, all: &[StandIn]) -> Vec<StandIn> {
    let key = source.colour_key();
    let usable = (all.iter()).filter(|each| key.is_none_or(|Colour(key)| !each.is_for(key)));
    usable.copied().collect_vec()
}

fn measure(
    number: u32,
    cel: Cel,
    will_trim: bool,
    zoom: Option<Zoom>,
    plan: &ReadPlan,
) -> (CelInfo, SpriteImage) {
    let Cel {
        image, meta, name, ..
    } = cel;
    let (size, visible) = (image.size(), visible_box(&image, plan.trim_threshold));
    let (shown, is_on_black) = match zoom.filter(|zoom| zoom.is_map) {
        None => (visible, false),
        Some(zoom) if zoom.is_normal_map => (None, false),
        Some(_) => {
            let shown = shown_by(&image, visible);
            (shown.area, shown.is_on_black)
        }
    };
    let image = match plan.trim_threshold {
        _ if !will_trim || meta.nine_slice.is_some() => SpriteImage::whole(image),
        0 => SpriteImage::without_margins(image, visible),
        _ => {
            let painted = visible_box(&image, 0);
            SpriteImage::without_margins(image, painted)
        }
    };
    (
        CelInfo {
            number,
            name,
            size,
            visible: shown,
            is_on_black,
            meta,
        },
        image,
    )
}

/// Gives `image` the colours of `in_srgb`, which still has its border if it is a nine-patch.
fn recolour(image: &mut Image, mut in_srgb: Image) {
    if in_srgb.size() != image.size() {
        in_srgb = in_srgb.crop(Rect::at(Point::new(1, 1), image.size()));
    }
    let (mut pixels, mut colours) = (image.rgba_mut(), in_srgb.rgba());
    while let [r, g, b, _, rest @ ..] = pixels
        && let [red, green, blue, _, ref later @ ..] = *colours
    {
        (*r, *g, *b) = (red, green, blue);
        (pixels, colours) = (rest, later);
    }
}
