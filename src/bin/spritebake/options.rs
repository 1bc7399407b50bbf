//! The flags that stand for the packer's options. One that is left out changes nothing,
//! so that a `spritebake.json` has its say.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args};
use spritebake::{
    Compression, Device, Effort, Format, Limits, Packer, Resample, Size, Strategy, Texture,
};

/// Calls the packer's method of the same name for each flag before the `;` that was given, and
/// binds the flags after it. Every flag must be listed, so that none can be forgotten.
macro_rules! apply {
    ($packer:ident, $options:ident: $($name:ident)* $(; $($other:ident)*)?) => {
        let Self { $($name,)* $($($other,)*)? } = $options;
        $(let $packer = match $name.clone() {
            Some(value) => $packer.$name(value),
            None => $packer,
        };)*
    };
}

/// Makes every option of type `Option<bool>` a switch, which `--trim=false` turns off.
pub fn switches(arg: Arg) -> Arg {
    if arg.get_value_parser().type_id() != std::any::TypeId::of::<bool>()
        || !arg.get_action().takes_values()
    {
        return arg;
    }
    arg.num_args(0..=1)
        .require_equals(true)
        .default_missing_value("true")
        .value_name("BOOL")
        .hide_possible_values(true)
}

fn named<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(move |&value| name(value))).try_map(move |text| {
        all.iter()
            .copied()
            .find(|&value| name(value) == text)
            .ok_or("no such value")
    })
}

fn size(text: &str) -> Result<Size, &'static str> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let sides = width.parse().ok().zip(height.parse().ok());
    sides
        .map(|(width, height)| Size::new(width, height))
        .ok_or("give a size such as 2048 or 2048x1024")
}

#[derive(Args)]
#[command(next_help_heading = "Sprites")]
pub struct SpriteOptions {
    /// Pack only the files that match; repeatable
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Leave out the sprites that match; repeatable
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Read SVG files too
    #[arg(long)]
    svg: Option<bool>,
    /// Bake Tiled and LDtk maps
    #[arg(long)]
    levels: Option<bool>,
    /// Cut transparent margins
    #[arg(long)]
    trim: Option<bool>,
    /// The highest alpha that trimming counts as transparent [default: 0]
    #[arg(long, value_name = "ALPHA")]
    trim_threshold: Option<u8>,
    /// Transparent pixels that trimming keeps on each side [default: 0]
    #[arg(long, value_name = "N")]
    trim_margin: Option<u32>,
    /// Zero transparent pixels rather than colour them like their neighbours
    #[arg(long)]
    no_bleed: Option<bool>,
    /// Give equal sprites a rectangle each
    #[arg(long)]
    no_dedupe: Option<bool>,
    /// Draw each sprite from a few rectangles, and share the equal ones
    #[arg(long)]
    dice: Option<bool>,
    /// Pixels that one more piece must save [default: 60, more for large sprites]
    #[arg(long, value_name = "N")]
    dice_price: Option<u32>,
    /// Give each frame a polygon of at most this many vertices, from 4 to 256
    #[arg(long, value_name = "N")]
    outline: Option<u32>,
}

#[derive(Args)]
#[command(next_help_heading = "Scales and maps")]
pub struct PageSetOptions {
    /// Write the atlas at this scale; repeatable [default: 1]
    #[arg(long = "scale", alias = "scales", value_name = "S")]
    scales: Option<Vec<f64>>,
    /// The scale at which the art was drawn [default: 1]
    #[arg(long, value_name = "S")]
    art_scale: Option<f64>,
    /// How sprites are scaled [default: smooth]
    #[arg(long, value_parser = named(Resample::ALL, Resample::name))]
    resample: Option<Resample>,
    /// Put files with this suffix, such as _n, on pages of normals
    #[arg(long, value_name = "SUFFIX", allow_hyphen_values = true)]
    normal_map: Option<String>,
    /// Put files with this suffix on pages of their own; repeatable
    #[arg(long, value_name = "SUFFIX", allow_hyphen_values = true)]
    map: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Layout")]
pub struct LayoutOptions {
    /// Allow quarter turns
    #[arg(long)]
    rotate: Option<bool>,
    /// The least distance between two frames [default: 2, or 0 on raw pages]
    #[arg(long, value_name = "N")]
    padding: Option<u32>,
    /// Edge pixels repeated into the gap [default: 1, or 0 on raw pages or if the padding is under 2]
    #[arg(long, value_name = "N")]
    extrude: Option<u32>,
    /// The margin inside the page's edge [default: 0]
    #[arg(long, value_name = "N")]
    border: Option<u32>,
    /// Put frames on multiples of N pixels
    #[arg(long, value_name = "N")]
    align: Option<u32>,
    /// The largest page [default: 2048]
    #[arg(long, value_name = "N|WxH", value_parser = size)]
    max_size: Option<Size>,
    /// Make every page exactly the maximum size
    #[arg(long)]
    fixed_size: Option<bool>,
    /// Make page sides powers of two
    #[arg(long)]
    power_of_two: Option<bool>,
    /// Make pages square
    #[arg(long)]
    square: Option<bool>,
    /// Make page sides multiples of N
    #[arg(long, value_name = "N")]
    multiple_of: Option<u32>,
    /// Make all pages the same size
    #[arg(long)]
    equal_pages: Option<bool>,
    /// Fail rather than use more pages
    #[arg(long, value_name = "N")]
    max_pages: Option<u32>,
    /// How sprites are placed [default: search]
    #[arg(long, value_parser = named(Strategy::ALL, Strategy::name))]
    strategy: Option<Strategy>,
    /// How long to search [default: normal]
    #[arg(long, value_parser = named(Effort::ALL, Effort::name))]
    effort: Option<Effort>,
}

#[derive(Args)]
#[command(next_help_heading = "Outputs")]
pub struct OutputOptions {
    /// The stem of every output [default: the input's name]
    #[arg(long)]
    name: Option<String>,
    /// What to write; repeatable [default: json]
    #[arg(short, long, value_parser = named(Format::WRITABLE, Format::name))]
    format: Vec<Format>,
    /// Also write a template: godot, love, c, or a file of your own; repeatable
    #[arg(long, value_name = "NAME|FILE")]
    template: Vec<std::path::PathBuf>,
    /// Call even a lone page NAME-0.png
    #[arg(long)]
    numbered_pages: Option<bool>,
    /// How hard to compress PNG pages and the bundle [default: small]
    #[arg(long, value_name = "LEVEL", value_parser = named(Compression::ALL, Compression::name))]
    compression: Option<Compression>,
    /// The same, for PNG pages alone
    #[arg(long, value_name = "LEVEL", value_parser = named(Compression::ALL, Compression::name), hide_possible_values = true)]
    page_compression: Option<Compression>,
    /// The same, for the bundle alone
    #[arg(long, value_name = "LEVEL", value_parser = named(Compression::ALL, Compression::name), hide_possible_values = true)]
    bundle_compression: Option<Compression>,
    /// What each class of a style sheet starts with
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    css_prefix: Option<String>,
    /// Leave page_bytes out of the Rust module
    #[arg(long)]
    no_embed: Option<bool>,
    /// Make the Rust module use spritebake's types rather than its own copy
    #[arg(long)]
    shared_types: Option<bool>,
    /// Put each sprite's picture into the Rust module's doc comments
    #[arg(long)]
    thumbnails: Option<bool>,
    /// Give this folder an enum of its sprites in the Rust module; repeatable
    #[arg(long, value_name = "FOLDER")]
    ids: Option<Vec<String>>,
    /// Let serde save and load those enums by name
    #[arg(long)]
    serde: Option<bool>,
    /// Make this folder's subfolders values of one struct in the Rust module; repeatable
    #[arg(long, value_name = "FOLDER")]
    variants: Option<Vec<String>>,
    #[command(flatten)]
    texture: TextureOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Textures")]
struct TextureOptions {
    /// The pages' file format [default: png]
    #[arg(long, value_parser = named(Texture::ALL, Texture::name))]
    texture: Option<Texture>,
    /// Mark DDS and KTX pages as sRGB, and premultiply in linear light
    #[arg(long)]
    srgb: Option<bool>,
    /// Dither each sprite of a png8 or raw page
    #[arg(long)]
    dither: Option<bool>,
    /// Multiply colours by alpha
    #[arg(long)]
    premultiply: Option<bool>,
    /// Mip levels in a DDS or KTX page, counting the full size [default: 1]
    #[arg(long, value_name = "N")]
    mip_levels: Option<u32>,
    /// Write equal pages as the layers of one DDS or KTX file
    #[arg(long)]
    texture_array: Option<bool>,
    /// Compress KTX2 pages with zstd
    #[arg(long)]
    supercompress: Option<bool>,
    /// Store the rows of a KTX 1 page from the bottom, as Phaser 4 needs
    #[arg(long)]
    flip_y: Option<bool>,
    /// Set and enforce the limits of a class of GPU
    #[arg(long, value_parser = named(Device::ALL, Device::name))]
    device: Option<Device>,
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// The longest side of one image [default: 16384]
    #[arg(long, value_name = "N")]
    max_image_side: Option<u32>,
    /// The pixels in all sprites, and in all pages [default: 2^30]
    #[arg(long, value_name = "N")]
    max_total_pixels: Option<u64>,
    /// The number of sprites [default: 200000]
    #[arg(long, value_name = "N")]
    max_sprites: Option<usize>,
    /// The bytes in one file [default: 512 MiB]
    #[arg(long, value_name = "BYTES")]
    max_file_size: Option<u64>,
}

impl SpriteOptions {
    pub fn apply(&self, packer: Packer) -> Packer {
        apply!(packer, self: svg levels trim trim_threshold trim_margin dice dice_price outline; no_bleed no_dedupe include exclude);
        let packer = no_bleed
            .iter()
            .fold(packer, |packer, off| packer.bleed(!off));
        let packer = no_dedupe
            .iter()
            .fold(packer, |packer, off| packer.dedupe(!off));
        let packer = include.iter().fold(packer, Packer::include);
        exclude.iter().fold(packer, Packer::exclude)
    }
}

impl PageSetOptions {
    pub fn apply(&self, packer: Packer) -> Packer {
        apply!(packer, self: scales art_scale resample normal_map; map);
        map.iter().fold(packer, Packer::map)
    }
}

impl LayoutOptions {
    pub fn apply(&self, packer: Packer) -> Packer {
        apply!(packer, self:
            rotate padding extrude border align fixed_size power_of_two square multiple_of
            equal_pages max_pages strategy effort; max_size);
        max_size.iter().fold(packer, |packer, size| {
            packer.max_size(size.width, size.height)
        })
    }
}

impl TextureOptions {
    fn apply(&self, packer: Packer) -> Packer {
        apply!(packer, self: texture srgb premultiply mip_levels texture_array device dither supercompress flip_y);
        packer
    }
}

impl LimitOptions {
    pub fn apply(&self, packer: Packer) -> Packer {
        apply!(packer, self: max_image_side max_total_pixels max_sprites max_file_size);
        packer
    }

    pub fn limits(&self) -> Limits {
        let limits = Limits::default();
        apply!(limits, self: max_image_side max_total_pixels max_sprites max_file_size);
        limits
    }
}

impl OutputOptions {
    pub fn apply(&self, packer: Packer) -> Packer {
        apply!(packer, self:
            name css_prefix numbered_pages compression page_compression bundle_compression shared_types
            thumbnails ids serde variants; format template no_embed texture limits);
        let packer = limits.apply(texture.apply(packer));
        let packer = template.iter().fold(packer, Packer::template);
        let packer = no_embed
            .iter()
            .fold(packer, |packer, off| packer.embed(!off));
        if format.is_empty() {
            packer
        } else {
            packer.formats(format.iter().copied())
        }
    }
}
