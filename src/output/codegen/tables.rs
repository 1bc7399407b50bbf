//! The whole atlas: its lists, and the functions that give them and its pages.

use super::animation::EvenDurations;
use super::code::{Code, Literal, count};
use super::module::Module;
use super::tile_map;
use super::tree::{Constant, Kind, ROOT, Tree};
use crate::atlas::{CollectVec, PageSetFiles, sort};
use crate::runtime::Atlas;

pub(super) fn write_functions(code: &mut Code, module: &Module<'_>) {
    let atlas = module.atlas.atlas();
    code.lines(&format!(
        "
/// Every page, frame, animation, font and map, without pixels.
#[allow(dead_code)]
#[must_use]
pub const fn atlas() -> Atlas<'static> {{
    Atlas::new(&__tables::PAGES, &__tables::FRAMES, &__tables::ANIMATIONS, AlphaMode::{:?})
        .with_fonts(&__tables::FONTS)
        .with_tile_maps(&__tables::TILE_MAPS)
}}",
        atlas.alpha_mode()
    ));
    if module.embed {
        write_page_bytes(code, atlas);
    }
    write_baked(code, module);
    if !module.bundles.is_empty() {
        write_bundles(code, module.bundles);
    }
}

/// Each has a function of its own, so that the linker drops those that are unused.
fn write_bundles(code: &mut Code, files: &[String]) {
    code.lines("\n#[allow(dead_code)]");
    code.nest("mod __bundles {", "}", |code| {
        for (index, file) in files.iter().enumerate() {
            let start = format!("pub(super) fn file_{index}() -> &'static [u8] {{");
            code.nest(start, "}", |code| {
                code.line(format_args!(
                    "static FILE: &[u8] = include_bytes!({file:?});"
                ));
                code.line("FILE");
            });
        }
    });
}

fn write_baked(code: &mut Code, module: &Module<'_>) {
    let name = module.name;
    let is_bundled = !module.bundles.is_empty();
    let page_bytes = match module.embed && !is_bundled {
        true => "page_bytes",
        false => "|_| &[]",
    };
    let mut additions = String::new();
    if is_bundled {
        additions += "\n        .with_bundled_tables(__bundles::file_0, __runtime::__READ_TABLES)";
    }
    if !module.page_sets.is_empty() {
        let sets = module.page_sets.iter();
        let list = match is_bundled {
            true => call_list(sets.filter(|set| set.map.is_none()).map(bundle_function)),
            false => call_list(sets.map(page_set_function)),
        };
        additions += &format!("\n        .with_page_sets({list})");
    }
    code.lines(&format!(
        r#"
/// The atlas with its pages, as the engine crates and live reloading take it.
#[allow(dead_code)]
#[must_use]
pub const fn baked() -> BakedAtlas {{
    const IS_LIVE: bool = cfg!(all(debug_assertions, not(target_family = "wasm")));
    // As a constant, it refers to nothing that it has left out.
    const BAKED: BakedAtlas = BakedAtlas::new({name:?}, atlas(), {page_bytes}, if IS_LIVE {{ option_env!("OUT_DIR") }} else {{ None }}){additions};
    BAKED
}}"#
    ));
}

fn write_page_bytes(code: &mut Code, atlas: Atlas<'_>) {
    code.lines(
        "
/// The image file of the page that `Frame::page` names, or nothing if there is no such page.
#[allow(dead_code)]
#[must_use]",
    );
    let files = atlas
        .pages()
        .iter()
        .map(|page| page.file_name())
        .collect_vec();
    write_bytes_function(code, "pub fn page_bytes", &files);
}

/// A function from a page's number to the bytes of its file. `start` ends with the function's name.
pub(super) fn write_bytes_function(code: &mut Code, start: &str, file_names: &[&str]) {
    // The layers of a texture array are pages with one file.
    let files = file_names.chunk_by(|a, b| a == b).collect_vec();
    code.nest(
        format_args!("{start}(page: usize) -> &'static [u8] {{"),
        "}",
        |code| {
            for (index, layers) in files.iter().enumerate() {
                let file = layers[0];
                code.line(format_args!(
                    "static FILE_{index}: &[u8] = include_bytes!({file:?});"
                ));
            }
            code.nest("match page {", "}", |code| {
                let mut first = 0;
                for (index, layers) in files.iter().enumerate() {
                    let end = first + layers.len();
                    match layers.len() {
                        1 => code.line(format_args!("{first} => FILE_{index},")),
                        _ => code.line(format_args!("{first}..{end} => FILE_{index},")),
                    }
                    first = end;
                }
                code.line("_ => &[],");
            });
        },
    );
}

/// An expression for a static slice of what these functions give.
pub(super) fn call_list(functions: impl Iterator<Item = String>) -> String {
    let calls = functions.map(|name| name + "()").collect_vec();
    format!("const {{ &[{}] }}", calls.join(", "))
}

/// `bundle_1x` or `bundle_0_5x`, for a set of colours.
pub(super) fn bundle_function(set: &PageSetFiles<'_>) -> String {
    page_set_function(set).replacen("pages", "bundle", 1)
}

/// `pages_1x`, `pages_0_5x` or `pages_2x_n`.
pub(super) fn page_set_function(PageSetFiles { scale, map, .. }: &PageSetFiles<'_>) -> String {
    let text = format!("pages_{scale}x_{}", map.unwrap_or_default()).to_ascii_lowercase();
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .collect_vec()
        .join("_")
}

/// Naming every constant here also keeps the unused ones from warning.
pub(super) fn write_tables(code: &mut Code, module: &Module<'_>, tree: &Tree<'_>) {
    code.lines("\n#[allow(dead_code, long_running_const_eval)]");
    code.module("mod __tables {", "super::", |code| {
        // Short paths in the lists are quicker for rustc.
        for (index, folder) in tree.folders.iter().enumerate().skip(1) {
            if !folder.constants.is_empty() {
                let path = tree.path_to(index).trim_end_matches(':');
                code.line(format_args!("use super::{path} as folder{index};"));
            }
        }
        code.blank();
        let animations = module.atlas.data().animations.iter();
        let mut all_even = animations.filter_map(EvenDurations::of).collect_vec();
        sort::by(&mut all_even, Ord::cmp);
        all_even.dedup();
        for even in all_even {
            even.write(code);
        }
        write_pages(code, module.atlas.atlas(), tree);
        for (table, kind) in [
            ("FRAMES", Kind::Frame),
            ("ANIMATIONS", Kind::Animation),
            ("FONTS", Kind::Font),
            ("TILE_MAPS", Kind::TileMap),
        ] {
            let constants = tree
                .constants
                .iter()
                .filter(|it| it.kind == kind)
                .collect_vec();
            let (item, length) = (kind.type_name(), count(constants.len()));
            code.uses(&[item]);
            code.blank();
            let open = format!("pub(super) static {table}: [{item}<'static>; {length}] = [");
            code.nest(open, "];", |code| write_rows(code, constants));
        }
        if !module.atlas.data().tile_maps.is_empty() {
            tile_map::write_table(code, module);
        }
        code.lines(
            "
pub(super) const fn frames(start: usize, end: usize) -> &'static [Frame<'static>] {
    slice(&FRAMES, start, end)
}

pub(super) const fn animations(start: usize, end: usize) -> &'static [Animation<'static>] {
    slice(&ANIMATIONS, start, end)
}

const fn slice<T>(all: &[T], start: usize, end: usize) -> &[T] {
    let Some((before_end, _)) = all.split_at_checked(end) else { return &[] };
    let Some((_, wanted)) = before_end.split_at_checked(start) else { return &[] };
    wanted
}",
        );
    });
}

fn write_pages(code: &mut Code, atlas: Atlas<'_>, tree: &Tree<'_>) {
    let pages = atlas.pages();
    code.uses(&["Page", "Size"]);
    code.blank();
    let open = format!(
        "pub(super) static PAGES: [Page<'static>; {}] = [",
        pages.len()
    );
    code.nest(open, "];", |code| {
        for page in pages {
            let (file, size) = (page.file_name(), Literal(page.size()));
            if pages.len() == 1 {
                return code.line(format_args!("Page::new({file:?}, {size}, &FRAMES),"));
            }
            let frames = page.frames().iter().map(|frame| tree.frame(frame.index()));
            code.nest(
                format_args!("Page::new({file:?}, {size}, &["),
                "]),",
                |code| {
                    write_rows(code, frames);
                },
            );
        }
    });
}

fn write_rows<'a>(code: &mut Code, constants: impl IntoIterator<Item = &'a Constant<'a>>) {
    for Constant {
        folder, identifier, ..
    } in constants
    {
        match *folder {
            ROOT => code.line(format_args!("super::{identifier},")),
            _ => code.line(format_args!("folder{folder}::{identifier},")),
        }
    }
}
