//! Real fonts, compared with FreeType and HarfBuzz.

use std::fs;
use std::path::Path;
use std::process::Command;

use spritebake::{Packed, Rule, TrueType};

use crate::support::*;

fn pack(scratch: &Scratch, file: &Path, size: f64) -> Packed {
    scratch.write("art/ui.ttf", fs::read(file).unwrap());
    let font = TrueType::size(size).chars("äöüÉñçЖдΩλ日月鬱");
    scratch
        .packer()
        .rule(Rule::new("ui").font(font))
        .pack()
        .unwrap()
}

#[test]
#[ignore = "needs Debian's fonts, freetype-py and uharfbuzz"]
fn advances_kerning_and_pictures_agree() {
    for (file, size) in [
        ("dejavu/DejaVuSans.ttf", 17.0),
        ("roboto/unhinted/RobotoTTF/Roboto-Regular.ttf", 48.0),
        ("wqy/wqy-microhei.ttc", 24.0),
    ] {
        let scratch = Scratch::new();
        let packed = pack(
            &scratch,
            &Path::new("/usr/share/fonts/truetype").join(file),
            size,
        );
        packed.write_to(scratch.path("out")).unwrap();
        let script = repository().join("tests/fonts/compare.py");
        let status = Command::new("python3")
            .arg(script)
            .arg(scratch.path(""))
            .arg(size.to_string())
            .status();
        assert!(status.unwrap().success(), "{file}");
    }
}

#[test]
#[ignore = "needs the fonts in ../shared"]
fn real_pixel_fonts_have_no_grey_pixel() {
    for (file, own_size) in [("silkscreen.ttf", 8.0), ("pixelify-sans.ttf", 11.0)] {
        for (times, is_crisp) in [
            (1.0, true),
            (2.0, true),
            (3.0, true),
            (8.0, true),
            (1.5, false),
        ] {
            let packed = pack(
                &Scratch::new(),
                &shared("fonts").join(file),
                own_size * times,
            );
            let mut pixels = packed.pages()[0].rgba().chunks(4);
            assert_eq!(
                pixels.all(|pixel| matches!(pixel[3], 0 | 255)),
                is_crisp,
                "{file} at {times} times"
            );
        }
    }
}
