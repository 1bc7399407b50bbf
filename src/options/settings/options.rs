//! Every option that can change an output. Each line here makes the builder's method and the key of
//! `spritebake.json`. `None` means that the user gave nothing, and `plan.rs` fills in the default.

use crate::atlas::{Compression, Resample, Scale};
use crate::layout::{Effort, Strategy};
use crate::options::rules::keys;
use crate::output::texture::{Device, Texture};
use crate::runtime::Size;

keys! {
    /// What becomes of each sprite.
    struct SpriteSettings, set by sprite_setters;

    /// Reads `.svg` files, which needs the `svg` feature. The default is off, since such a file is
    /// often only the source of a PNG beside it.
    svg(on: bool);
    /// Bakes Tiled and LDtk maps into [`TileMap`](crate::TileMap)s, which needs the `levels` feature.
    /// The default is off. Their tilesets are cut either way.
    levels(on: bool);
    /// Cuts transparent margins. The default is off, since some engines cannot draw the result.
    trim(on: bool);
    /// The highest alpha that trimming counts as transparent. The default is 0.
    trim_threshold(alpha: u8);
    /// Transparent pixels that trimming keeps on each side, so that a filtered edge stays soft.
    /// The default is 0.
    trim_margin(pixels: u32);
    /// Gives transparent pixels beside visible ones their colour, so that filtering shows no
    /// fringe. Other transparent pixels are zero. The default is on.
    bleed(on: bool);
    /// Lets sprites with equal pixels share a rectangle; each keeps its own offset.
    /// The default is on, except under [`Strategy::Grid`].
    dedupe(on: bool);
    /// Draws each sprite from a few rectangles, so that transparent areas take no room and what
    /// sprites have in common is stored once. Draw with [`Frame::pieces`](crate::Frame::pieces).
    /// The default is off.
    dice(on: bool);
    /// How many pixels of a page one more piece must save. Higher gives fewer quads and larger
    /// pages. The default is 60, or a 640th of the sprite's area if that is more.
    dice_price(pixels: u32);
    /// Gives each frame a polygon of at most this many vertices, from 4 to 256, round its visible
    /// pixels. Draw with [`Frame::mesh`](crate::Frame::mesh). The default is 0, for none.
    outline(vertices: u32);
}

keys! {
    /// The scales and the normal map.
    struct PageSetSettings, set by page_set_setters;

    /// Writes the atlas at each of these scales, all with one layout: `NAME.png` for 1, and
    /// `NAME@0.5x.png` and so on for the others. A file such as `hero@2x.png` is then `hero` at that
    /// scale. The constants are for scale 1, or else for the first. The default is 1 alone.
    scales(scales: impl IntoIterator<Item = f64>) as Vec<Scale> = scales.into_iter().map(Scale).collect();
    /// The scale at which the art was drawn. The default is 1.
    art_scale(scale: f64) as Scale = Scale(scale);
    /// How sprites are scaled. The default is [`Resample::Smooth`].
    resample(resample: Resample);
    /// Takes `hero_n.png` for the normals of `hero.png`, if the suffix is `_n`. They go onto pages of
    /// their own, such as `NAME_n.png`, with the layout of the colours. The default is none.
    normal_map(suffix: impl Into<String>) as String = suffix.into();
}

keys! {
    /// Where sprites may lie.
    struct LayoutSettings, set by layout_setters;

    /// Allows quarter turns. The default is off, since some engines cannot draw the result.
    rotate(on: bool);
    /// The least distance between two frames. The default is 2, or 0 on raw pages.
    padding(pixels: u32);
    /// Repeats each frame's edge pixels into the gap, which grows to twice this if it must.
    /// The page's edge may cut the ring off. The default is 1, or 0 on raw pages or if the padding
    /// is under 2.
    extrude(pixels: u32);
    /// The margin inside the page's edge. The default is 0.
    border(pixels: u32);
    /// Puts each frame's top-left corner on a multiple of this. The default is 1.
    align(pixels: u32);
    /// The largest page. What does not fit goes to further pages. The default is 2048 by 2048.
    max_size(width: u32, height: u32) as Size = Size::new(width, height);
    /// Makes every page exactly the [`max_size`](Self::max_size). The default is off.
    fixed_size(on: bool);
    /// Makes each side of a page a power of two. The default is off.
    power_of_two(on: bool);
    /// Makes pages square. The default is off.
    square(on: bool);
    /// Makes each side of a page a multiple of this. The default is 1.
    multiple_of(pixels: u32);
    /// Makes all pages the same size. The default is off.
    equal_pages(on: bool);
    /// Fails rather than use more pages than this. The default is no limit.
    max_pages(count: u32);
    /// How sprites are placed. The default is [`Strategy::Search`].
    strategy(strategy: Strategy);
    /// How many steps the search may take. The default is [`Effort::Normal`], or
    /// [`Effort::Fast`] if [`dice`](Self::dice) makes 100 rectangles or more.
    effort(effort: Effort);
}

keys! {
    /// The pages' files.
    struct TextureSettings, set by texture_setters;

    /// The pages' file format. The default is PNG. The others but the raw ones need a feature:
    /// `palette` for `png8`, `astc` and `etc2` for those blocks, and `gpu` for the rest.
    /// With any choice, even PNG, the engine crates embed these files in place of the bundle.
    texture(texture: Texture);
    /// Marks DDS and KTX pages as sRGB, and premultiplies in linear light. The default is off.
    srgb(on: bool);
    /// Multiplies colours by alpha. The default is off.
    premultiply(on: bool);
    /// The mip levels in a DDS or KTX page, counting the full size. Gaps grow so that no
    /// sprite leaks into another at any of them. The default is 1.
    mip_levels(levels: u32);
    /// Writes equal pages as the layers of one DDS or KTX file. The default is off.
    texture_array(on: bool);
    /// Sets and enforces the limits of a class of GPU. The default is none.
    device(device: Device);
    /// Dithers each sprite of a `png8` or raw page, which trades bands of colour for fine noise.
    /// The default is off.
    dither(on: bool);
    /// Compresses KTX2 pages with zstd, for a smaller download. The default is off.
    supercompress(on: bool);
    /// Stores the rows of a KTX 1 page from the bottom, as Phaser 4 needs. Frames are still measured
    /// from the top. The default is off.
    flip_y(on: bool);
}

keys! {
    /// The other files.
    struct OutputSettings, set by output_setters;

    /// The stem of every output. The default is the name of the first folder or sheet.
    name(name: impl Into<String>) as String = name.into();
    /// Calls even a lone page `NAME-0.png`. The default is off.
    numbered_pages(on: bool);
    /// Like [`compression`](Self::compression), for PNG pages alone.
    page_compression(compression: Compression);
    /// Like [`compression`](Self::compression), for the bundle alone.
    bundle_compression(compression: Compression);
    /// What each class of a style sheet starts with. The default is nothing.
    css_prefix(prefix: impl Into<String>) as String = prefix.into();
    /// Whether the generated module has `page_bytes`. Without it the module gives only the
    /// pages' file names, for engines that load files. The default is on.
    embed(on: bool);
    /// Makes the generated module use this crate's types rather than its own copy, for a
    /// program with several atlases. It must then depend on spritebake. The default is off.
    shared_types(on: bool);
    /// Puts a picture of each sprite into its constant's doc comment. The default is off.
    thumbnails(on: bool);
    /// Gives each of these folders an enum `Id` in the generated module, with a variant for each
    /// sprite in it and below it. The top folder is `/`. A later list replaces this one.
    ids(folders: impl IntoIterator<Item = impl Into<String>>) as Vec<String> =
        folders.into_iter().map(Into::into).collect();
    /// Lets serde save and load each `Id` by its name. The game must then depend on serde.
    /// The default is off.
    serde(on: bool);
    /// Gives each of these folders a struct `Variant` in the generated module, with a value for each
    /// subfolder. The subfolders must hold the same names. A later list replaces this one.
    variants(folders: impl IntoIterator<Item = impl Into<String>>) as Vec<String> =
        folders.into_iter().map(Into::into).collect();
}

keys! {
    /// How much input is accepted.
    struct LimitSettings, set by limit_setters;

    /// Sets [`Limits::max_image_side`](crate::Limits::max_image_side).
    max_image_side(pixels: u32);
    /// Sets [`Limits::max_total_pixels`](crate::Limits::max_total_pixels).
    max_total_pixels(pixels: u64);
    /// Sets [`Limits::max_sprites`](crate::Limits::max_sprites).
    max_sprites(count: usize);
    /// Sets [`Limits::max_file_size`](crate::Limits::max_file_size).
    max_file_size(bytes: u64);
}
