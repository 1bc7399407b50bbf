//! The settings with every default filled in and every conflict ruled out, before any real work.
//!
//! Each stage has a part of the plan, and hashes that part into its cache keys. Each group of
//! settings is taken apart without `..`, so an option that reaches no stage does not compile.

use super::dice::DicePlan;
use super::given::{Environment, InUse, Settings};
use super::layout::LayoutPlan;
use super::options::SpriteSettings;
use super::output::OutputPlan;
use super::page_sets::PageSetPlan;
use super::per_set::PageSetId;
use super::{formats, templates};
use crate::atlas::name;
use crate::format::Format;
use crate::host::{Error, Limits, Result};
use crate::layout::Strategy;
use crate::options::rules::RuleBook;
use crate::output::template::Template;
use crate::output::texture::{StandIn, Texture};
use crate::runtime::{AlphaMode, Rotation};
use crate::shapes::outline;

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

impl Plan {
    pub(crate) fn new(
        settings: &Settings,
        name: &str,
        rules: &RuleBook,
        templates: &[Template],
        environment: &Environment,
    ) -> Result<Self> {
        let output = OutputPlan::new(settings, name, templates, environment)?;
        let page_sets = PageSetPlan::new(&settings.page_sets, &settings.maps)?;
        if page_sets.has_several() && output.texture.texture.raw_format().is_some() {
            return Err(Error::options(
                "raw pages come at one scale and without maps; choose another `texture`, or pack each by itself",
            ));
        }
        let in_use = InUse::new(settings, rules);
        let turn = match in_use.rotation {
            true => formats::turn(&output.formats)?,
            false => Rotation::None,
        };
        if in_use.trimming {
            formats::check_trim(&output.formats)?;
        }
        let layout =
            LayoutPlan::new(&settings.layout, &output.texture, turn)?.for_all_scales(&page_sets)?;
        let (read, cut) = sprite_plans(settings, &output, &layout)?;
        let dice = || DicePlan::new(&layout, settings.layout.effort, &output.formats);
        let dice = in_use.dicing.then(dice).transpose()?;
        templates::check(templates, &in_use, &output.texture)?;
        Ok(Self {
            warnings: idle_options(&read, &cut, &output, &in_use),
            page_sets,
            read,
            cut,
            layout,
            dice,
            output,
        })
    }

    /// How the files of one set of pages are written.
    pub(crate) fn output_of(&self, set: PageSetId) -> OutputPlan {
        let mut output = self.output.clone();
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
        output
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
        let suffix = self.page_sets.suffix(set).unwrap_or_default();
        format!("{stem}{suffix}.{}", self.output.texture.texture.extension())
    }
}

fn sprite_plans(
    settings: &Settings,
    output: &OutputPlan,
    layout: &LayoutPlan,
) -> Result<(ReadPlan, CutPlan)> {
    let SpriteSettings {
        svg,
        levels,
        trim,
        trim_threshold,
        trim_margin,
        bleed,
        dedupe,
        dice,
        dice_price,
        outline,
    } = settings.sprites;
    let lacks = |name, option, is_built: bool| (option == Some(true) && !is_built).then_some(name);
    let lacking = lacks("svg", svg, cfg!(feature = "svg")).or(lacks(
        "levels",
        levels,
        cfg!(feature = "levels"),
    ));
    if let Some(name) = lacking {
        return Err(Error::options(format_args!(
            "the `{name}` option needs the `{name}` feature; add `features = [\"{name}\"]` to spritebake in Cargo.toml",
        )));
    }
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
    Ok((read, cut))
}

fn idle_options(
    read: &ReadPlan,
    cut: &CutPlan,
    output: &OutputPlan,
    in_use: &InUse,
) -> Vec<String> {
    let mut warnings = Vec::new();
    if !in_use.trimming && (read.trim_threshold > 0 || cut.trim_margin > 0) {
        warnings.push("`trim_threshold` and `trim_margin` do nothing unless `trim` is on".into());
    }
    warnings.extend(output.texture.unused_dither());
    let texture = output.texture.texture;
    if output.writes(Format::Css) && texture.extension() != "png" {
        warnings.push(format!(
            "a style sheet cannot show {texture} pages; choose a PNG `texture`"
        ));
    }
    if output.serde && output.ids.is_empty() {
        warnings.push("`serde` does nothing unless `ids` names a folder".into());
    }
    if !in_use.dicing && cut.dice_price.is_some() {
        warnings.push("`dice_price` does nothing unless `dice` is on".into());
    }
    warnings
}
