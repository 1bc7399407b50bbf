//! What the extension says of a file that is no image of ours.

/// Copies that editors and downloads leave, which may well hold an image.
pub(super) const LEFTOVERS: &str = "bak crdownload old orig part swp tmp";

/// Finished art that cannot be read.
pub(super) const UNSUPPORTED: &str = "avif dds heic jxl ktx ktx2 tif tiff";

/// Editors' own files, vectors and icons. They are often the source of an image beside them, or are
/// made from it, and are no loss then.
pub(super) const WORKING_FILES: &str = "af afdesign afphoto ai cdr clip cpt cur eps exr fig fla gal hdr icns ico kra krz lbm mdp \
    ora pcx pdn piskel pixil procreate psb psd psp pspimage pxd pxm pxo pxz pyxel sai sai2 \
    sketch svg svgz tvpp xcf xd";

/// What descriptors end in.
pub(super) const DESCRIPTORS: &str = "atlas json pack plist spr ssa txt xml";

/// What BMFont files end in, if not in `fnt`.
pub(super) const FONT_DESCRIPTORS: &str = "bin font json txt xml";

/// TrueType and OpenType fonts.
pub(super) const TYPEFACES: &str = "otc otf ttc ttf";

/// Fonts that cannot be read.
pub(super) const OTHER_FONTS: &str = "bdf dfont eot fon otb pcf pfb psf woff woff2";

/// Whether `extension` is one of the words in `list`.
pub(super) fn is_among(extension: &str, list: &str) -> bool {
    list.split(' ')
        .any(|known| known.eq_ignore_ascii_case(extension))
}
