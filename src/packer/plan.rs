//! The settings with every default filled in and every conflict ruled out, before any real work.

use super::formats;
use super::inputs::{Gathered, Material};
use super::settings::Settings;
use crate::compression::Compression;
use crate::error::{Error, Result};
use crate::format::{FileNames, Format};
use crate::layout::{self, Strategy};
use crate::runtime::{AlphaMode, Rotation};
use crate::source::Treatment;
use crate::sprite::Finish;
use crate::texture::{Texture, Wanted};

/// No page is wider, so no ring can be.
const MAX_EXTRUDE: u32 = 16_384;

pub(super) struct Plan<'a> {
    pub settings: &'a Settings,
    pub files: FileNames,
    pub formats: Vec<Format>,
    pub treatment: Treatment,
    pub dedupe: bool,
    pub layout: layout::Options,
    /// How a rotated sprite lies.
    pub turn: Rotation,
    pub extrude: u32,
    pub page_compression: Compression,
    pub bundle_compression: Compression,
    /// About an option that can have no effect.
    pub warning: Option<&'static str>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(gathered: &'a Gathered, is_release: bool) -> Result<Self> {
        let Gathered {
            settings, rules, ..
        } = gathered;
        let mut files = FileNames::new(&gathered.name);
        files.numbered_pages = settings.numbered_pages;
        let formats = formats::choose(settings, &gathered.material, &files)?;

        let is_packing = matches!(gathered.material, Material::Sprites(_));
        let rotates = is_packing
            && (settings.layout.rotate || rules.any(|effects| effects.rotate == Some(true)));
        let turn = if rotates {
            formats::turn(&formats)?
        } else {
            Rotation::None
        };
        let trims = is_packing && (settings.trims || rules.any(|effects| effects.trims(false)));
        if trims {
            formats::check_trim(&formats)?;
        }

        let mut layout = settings.layout.clone();
        layout.rotate = rotates;
        let extrude = fit_to_texture(&mut layout, settings)?;
        let finish = match settings.texture.alpha_mode() {
            AlphaMode::Straight if settings.bleed => Finish::Bleed,
            AlphaMode::Straight => Finish::Clear,
            mode => Finish::Premultiply(mode),
        };
        let compression = if is_release || settings.for_export {
            Compression::Small
        } else {
            Compression::Fast
        };
        Ok(Self {
            settings,
            files,
            formats,
            treatment: Treatment {
                trims: settings.trims,
                trim: settings.trim,
                finish,
            },
            dedupe: settings.dedupe.unwrap_or(layout.strategy != Strategy::Grid),
            layout,
            turn,
            extrude,
            page_compression: settings.page_compression.unwrap_or(compression),
            bundle_compression: settings.bundle_compression.unwrap_or(compression),
            warning: (!trims && (settings.trim.threshold > 0 || settings.trim.margin > 0))
                .then_some("`trim_threshold` and `trim_margin` do nothing unless `trim` is on"),
        })
    }

    pub(super) fn writes(&self, format: Format) -> bool {
        self.formats.contains(&format)
    }

    pub(super) fn writes_png(&self) -> bool {
        formats::need_pages(&self.formats) && self.settings.texture.texture == Texture::Png
    }

    /// The image file that holds a page. The layers of an array share one.
    pub(super) fn page_file(&self, page: usize, page_count: usize) -> String {
        let texture = &self.settings.texture;
        match texture.array {
            true => format!("{}.{}", self.files.stem, texture.texture.extension()),
            false => self
                .files
                .page(page, page_count, texture.texture.extension()),
        }
    }
}

/// Widens gaps and alignment to what extrusion and the texture need. Returns the extrusion.
fn fit_to_texture(layout: &mut layout::Options, settings: &Settings) -> Result<u32> {
    let extrude = settings.extrude.unwrap_or(u32::from(layout.padding >= 2));
    if extrude > MAX_EXTRUDE {
        return Err(Error::options(format_args!(
            "`extrude` is {extrude}, but must be from 0 to {MAX_EXTRUDE}"
        )));
    }
    let needs = settings
        .texture
        .needs(Wanted {
            max_size: settings.max_size,
            extrude,
        })
        .map_err(Error::options)?;
    layout.max_size = needs.max_size.unwrap_or(layout.max_size);
    layout.max_pages = layout.max_pages.into_iter().chain(needs.max_pages).min();
    layout.padding = layout.padding.max(needs.gap).max(2 * needs.extrude);
    layout.align = common_multiple(layout.align, needs.align);
    layout.multiple_of = common_multiple(layout.multiple_of, needs.multiple_of);
    layout.power_of_two |= needs.power_of_two;
    layout.equal_pages |= needs.equal_pages;
    // With no items this only checks the options, which spares decoding for a run that must fail.
    layout::pack(&[], layout).map_err(Error::options)?;
    Ok(needs.extrude)
}

/// Zero and overflow give values that the layout refuses.
fn common_multiple(a: u32, b: u32) -> u32 {
    let (mut divisor, mut rest) = (a, b);
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (a / divisor.max(1)).saturating_mul(b)
}
