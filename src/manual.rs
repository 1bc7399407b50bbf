//! The manual, by what you want to do.
//!
//! | To | Read |
//! |---|---|
//! | get a first sprite moving | [tutorial], [moving an existing game in](moving_in) |
//! | prepare files and animations | [art], [sheets], [rules], [suggested rules](suggest) |
//! | use fonts and level editors | [fonts], [Tiled and LDtk](levels) |
//! | set up the build script | [options], [the generated module](generated_module) |
//! | draw | [Bevy](bevy), [engines], [drawing], [recipes], [small screens](embedded) |
//! | see what was packed, and drag its numbers | [preview], [editor] |
//! | serve several screens, or light sprites | [scales and maps](scales_and_maps) |
//! | use less memory | [dicing], [textures], [the bundle](bundle_format) |
//! | work with other tools | [the command line](cli), [formats], [templates] |
//! | know how it works | [packing], [performance], [architecture] |

// The build script says where the pages are: in `docs`, or in a copy with links for docs.rs.
macro_rules! pages {
    ($($module:ident $file:literal)*) => {$(
        #[doc = include_str!(concat!(env!("SPRITEBAKE_MANUAL"), "/", $file, ".md"))]
        pub mod $module {}
    )*};
}

pages! {
    architecture "architecture"
    art "art"
    bevy "bevy"
    bundle_format "bundle-format"
    cli "cli"
    dicing "dicing"
    drawing "drawing"
    editor "editor"
    embedded "embedded"
    engines "engines"
    fonts "fonts"
    formats "formats"
    generated_module "generated-module"
    levels "levels"
    moving_in "moving-in"
    options "options"
    packing "packing"
    performance "performance"
    preview "preview"
    recipes "recipes"
    rules "rules"
    scales_and_maps "scales-and-maps"
    sheets "sheets"
    suggest "suggest"
    templates "templates"
    textures "textures"
    tutorial "tutorial"
}
