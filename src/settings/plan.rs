//! The settings with every default filled in and every conflict ruled out, before any real work.
//!
//! Each stage has a part of the plan, and hashes that part into its cache keys. Each group of
//! settings is taken apart without `..`, so an option that reaches no stage does not compile.

use super::dice::DicePlan;
use super::formats;
use super::given::{Environment, Settings};
use super::layout::LayoutPlan;
use super::options::{OutputSettings, SpriteSettings, TextureSettings};
use super::page_sets::{PageSetId, PageSetPlan};
use super::templates::{self, Allowed};
use crate::compression::Compression;
use crate::error::{Error, Result};
use crate::format::{FileNames, Format};
use crate::layout::Strategy;
use crate::limits::Limits;
use crate::rules::RuleBook;
use crate::runtime::{AlphaMode, Atlas, Rotation};
use crate::template::Template;
use crate::texture::{StandIn, Texture, TextureOptions};
use crate::{name, outline};

#[derive(Clone)]
pub(crate) struct Plan {
    pub page_sets: PageSetPlan,
    pub read: ReadPlan,
    pub cut: CutPlan,
    pub layout: LayoutPlan,
    /// There is none if no sprite may be diced.
    pub dice: Option<DicePlan>,
    pub output: OutputPlan,
    /// About options that can have no effect.
    pub warnings: Vec<String>,
}

/// How files become sprites.
#[derive(Clone, Hash)]
pub(crate) struct ReadPlan {
    pub limits: Limits,
    pub svg: bool,
    /// The highest alpha that counts as transparent when a sprite's visible box is measured.
    pub trim_threshold: u8,
    /// For the repeated colours of a palette whose indexes are kept. A run adds them.
    pub stand_ins: Vec<StandIn>,
}

/// How sprites become cutouts, where no rule says otherwise.
#[derive(Clone, Hash)]
pub(crate) struct CutPlan {
    pub trim: bool,
    /// Transparent pixels kept on each side, where the sprite has them.
    pub trim_margin: u32,
    pub finish: AlphaHandling,
    pub dedupe: bool,
    pub dice: bool,
    pub dice_price: Option<u32>,
    /// The most vertices, or 0 for no outline.
    pub outline: u32,
}

/// What happens to the colour of pixels that are not opaque.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AlphaHandling {
    Bleed,
    Clear,
    Premultiply(AlphaMode),
    /// The pixels are data.
    Untouched,
}

/// Which files are written, and how.
#[derive(Clone, Hash)]
pub(crate) struct OutputPlan {
    /// The stem of every file.
    pub name: String,
    pub numbered_pages: bool,
    pub formats: Vec<Format>,
    /// Those of `formats` that are written only because they are defaults.
    pub default_formats: Vec<Format>,
    pub templates: Vec<Template>,
    /// Whether the pages are files of their own.
    pub has_page_files: bool,
    pub css_prefix: String,
    pub texture: TextureOptions,
    pub page_compression: Compression,
    /// Whether a kept sheet's PNG files are passed on as they are.
    pub reuses_pngs: bool,
    pub bundle_compression: Compression,
    pub embed: bool,
    pub shared_types: bool,
    pub thumbnails: bool,
    pub ids: Vec<String>,
    pub serde: bool,
    pub variants: Vec<String>,
}

impl Plan {
    /// `kept` is the atlas of a sheet whose layout stays as it is.
    pub(crate) fn new(
        settings: &Settings,
        name: &str,
        rules: &RuleBook,
        templates: &[Template],
        kept: Option<Atlas<'_>>,
        environment: &Environment,
    ) -> Result<Self> {
        let SpriteSettings {
            svg,
            trim,
            trim_threshold,
            trim_margin,
            bleed,
            dedupe,
            dice,
            dice_price,
            outline,
        } = settings.sprites;
        if svg == Some(true) && !cfg!(feature = "svg") {
            return Err(Error::options(
                "the `svg` option needs the `svg` feature; add `features = [\"svg\"]` to spritebake in Cargo.toml",
            ));
        }
        let output = OutputPlan::new(settings, name, templates, kept, environment)?;

        let is_packing = kept.is_none();
        let rotates = settings.layout.rotate == Some(true)
            || rules.any(|values| values.sprite.rotate == Some(true));
        let turn = match is_packing && rotates {
            true => formats::turn(&output.formats)?,
            false => Rotation::None,
        };
        let trims = is_packing && (trim == Some(true) || rules.any(|values| values.trims(false)));
        if trims {
            formats::check_trim(&output.formats)?;
        }

        let page_sets = PageSetPlan::new(&settings.page_sets, &settings.maps)?;
        if !is_packing && (page_sets.has_several() || page_sets.reads_scale_suffixes) {
            return Err(Error::options(
                "`from_sheet` keeps a sheet's pages, so it cannot give them scales or maps; use `repack_sheet`",
            ));
        }
        if page_sets.has_several() && output.texture.texture.raw_format().is_some() {
            return Err(Error::options(
                "raw pages come at one scale and without maps; choose another `texture`, or pack each by itself",
            ));
        }
        let layout =
            LayoutPlan::new(&settings.layout, &output.texture, turn)?.for_all_scales(&page_sets)?;
        let read = ReadPlan {
            limits: settings.limits(),
            svg: svg.unwrap_or(false),
            trim_threshold: trim_threshold.unwrap_or(0),
            stand_ins: Vec::new(),
        };
        let cut = CutPlan {
            trim: trim.unwrap_or(false),
            trim_margin: trim_margin.unwrap_or(0),
            finish: match output.texture.alpha_mode() {
                AlphaMode::Straight if bleed.unwrap_or(true) => AlphaHandling::Bleed,
                AlphaMode::Straight => AlphaHandling::Clear,
                mode => AlphaHandling::Premultiply(mode),
            },
            dedupe: dedupe.unwrap_or(layout.options.strategy != Strategy::Grid),
            dice: dice.unwrap_or(false),
            dice_price,
            outline: outline.unwrap_or(0),
        };
        outline::check_vertices(cut.outline).map_err(Error::options)?;
        let dices =
            is_packing && (cut.dice || rules.any(|values| values.sprite.dice == Some(true)));
        let dice = (dices.then(|| DicePlan::new(&layout, settings.layout.effort, &output.formats)))
            .transpose()?;
        let allowed = Allowed {
            dicing: dices,
            rotation: turn != Rotation::None,
        };
        templates::check(templates, &allowed, &output.texture)?;
        let mut warnings = Vec::new();
        if !trims && (read.trim_threshold > 0 || cut.trim_margin > 0) {
            warnings
                .push("`trim_threshold` and `trim_margin` do nothing unless `trim` is on".into());
        }
        warnings.extend(output.texture.unused_dither());
        if output.serde && output.ids.is_empty() {
            warnings.push("`serde` does nothing unless `ids` names a folder".into());
        }
        if !dices && dice_price.is_some() {
            warnings.push("`dice_price` does nothing unless `dice` is on".into());
        }
        Ok(Self {
            page_sets,
            read,
            cut,
            layout,
            dice,
            output,
            warnings,
        })
    }

    /// The plan for writing the files of one set of pages.
    pub(crate) fn for_set(&self, set: PageSetId) -> Self {
        let mut plan = self.clone();
        let output = &mut plan.output;
        output.name = self.page_sets.resolutions[set.resolution].stem(&output.name);
        // ByteSprite holds its colours, but has no place for a map.
        output.has_page_files |= set.map.is_some() && output.writes(Format::ByteSprite);
        if self.page_sets.holds_normals(set) {
            let texture = &mut output.texture;
            (texture.holds_normals, texture.srgb, texture.premultiply) = (true, false, false);
            if texture.texture == Texture::Png8 {
                texture.texture = Texture::Png;
            }
        }
        plan
    }

    /// The image file that holds a page. The layers of an array share one.
    pub(crate) fn page_file(&self, set: PageSetId, page: usize, page_count: usize) -> String {
        let mut files = self.output.file_names();
        files.stem = self.page_sets.resolutions[set.resolution].stem(&files.stem);
        let stem = match self.output.texture.array {
            true => files.stem,
            false => name::split_extension(&files.page(page, page_count, "page"))
                .0
                .to_owned(),
        };
        let suffix = set.map.map_or("", |map| &self.page_sets.maps[map].suffix);
        format!("{stem}{suffix}.{}", self.output.texture.texture.extension())
    }
}

impl OutputPlan {
    fn new(
        settings: &Settings,
        name: &str,
        templates: &[Template],
        kept: Option<Atlas<'_>>,
        environment: &Environment,
    ) -> Result<Self> {
        let OutputSettings {
            name: _,
            numbered_pages,
            page_compression,
            bundle_compression,
            ref css_prefix,
            embed,
            shared_types,
            thumbnails,
            ref ids,
            serde,
            ref variants,
        } = settings.outputs;
        let compression = match environment.is_release || settings.for_export {
            true => Compression::Small,
            false => Compression::Fast,
        };
        let mut plan = Self {
            name: name.to_owned(),
            numbered_pages: numbered_pages.unwrap_or(false),
            formats: Vec::new(),
            default_formats: Vec::new(),
            templates: templates.to_vec(),
            has_page_files: true,
            css_prefix: css_prefix.clone().unwrap_or_default(),
            texture: texture_options(&settings.textures),
            page_compression: page_compression.unwrap_or(compression),
            reuses_pngs: page_compression.is_none(),
            bundle_compression: bundle_compression.unwrap_or(compression),
            embed: embed.unwrap_or(true),
            shared_types: shared_types.unwrap_or(false),
            thumbnails: thumbnails.unwrap_or(false),
            ids: ids.clone().unwrap_or_default(),
            serde: serde.unwrap_or(false),
            variants: variants.clone().unwrap_or_default(),
        };
        plan.default_formats = formats::defaults(settings, kept, &plan.file_names());
        plan.formats = formats::all(settings, &plan.default_formats, &plan.file_names())?;
        plan.has_page_files = formats::need_pages(&plan.formats) || !templates.is_empty();
        Ok(plan)
    }

    pub(crate) fn file_names(&self) -> FileNames {
        let mut files = FileNames::new(&self.name);
        files.numbered_pages = self.numbered_pages;
        files
    }

    pub(crate) fn writes(&self, format: Format) -> bool {
        self.formats.contains(&format)
    }

    pub(crate) fn writes_png(&self) -> bool {
        self.has_page_files && matches!(self.texture.texture, Texture::Png | Texture::Png8)
    }
}

fn texture_options(settings: &TextureSettings) -> TextureOptions {
    let TextureSettings {
        texture,
        srgb,
        premultiply,
        mip_levels,
        texture_array,
        device,
        dither,
    } = *settings;
    TextureOptions {
        texture: texture.unwrap_or_default(),
        srgb: srgb.unwrap_or(false),
        premultiply: premultiply.unwrap_or(false),
        mip_levels,
        array: texture_array.unwrap_or(false),
        device,
        holds_normals: false,
        dither: dither.unwrap_or(false),
    }
}
