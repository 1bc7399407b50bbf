//! The generated module's raw pages, compiled.

use crate::consumer::{Consumer, INCLUDE};
use crate::support::*;

/// One atlas with masks on two pages, and one with a palette.
fn game(name: &'static str) -> Consumer {
    let script = r#"
        Packer::new("sprites").texture(Texture::RawRgb565Le).max_size(3, 2).build();
        Packer::new("sprites").name("indexed").texture(Texture::RawIndexed2).build();"#;
    let game = Consumer::new(name, script);
    let holed = drawn(3, 2, |x, _| if x == 1 { CLEAR } else { RED });
    game.scratch.draw("game/sprites/holed.png", &holed);
    game.scratch
        .draw("game/sprites/whole.png", &solid(3, 2, BLUE));
    game
}

#[test]
fn the_module_gives_the_bytes_stride_palette_and_mask() {
    let game = game("raw");
    game.main(&format!(
        r#"{INCLUDE} {}
        const HOLED: sprites::RawPage = sprites::raw_pages()[sprites::HOLED.page()];
        fn main() {{
            assert_eq!((HOLED.format(), HOLED.stride()), (sprites::RawFormat::Rgb565Le, 6));
            assert_eq!(HOLED.bytes(), [0, 0xf8, 0, 0, 0, 0xf8].repeat(2));
            assert_eq!(HOLED.mask(), Some(&[0b1010_0000; 2][..]));
            assert_eq!(sprites::raw_pages()[sprites::WHOLE.page()].mask(), None);
            let (page, rect) = (indexed::raw_pages()[0], indexed::WHOLE.rect());
            assert_eq!(page.palette(), [[0; 4], [255, 0, 0, 255], [0, 0, 255, 255]]);
            assert_eq!(page.pixel(rect.x, rect.y), [0, 0, 255, 255]);
        }}"#,
        INCLUDE.replace("sprites", "indexed")
    ));
    game.succeed("run");
}

#[test]
#[ignore = "needs Clippy"]
fn it_is_clean_under_pedantic_clippy_without_std() {
    let game = game("raw_pedantic");
    let script = String::from_utf8(game.scratch.read("game/build.rs")).unwrap();
    game.scratch.write(
        "game/build.rs",
        format!("#![allow(clippy::pedantic)]\n{script}"),
    );
    game.main(&format!("{INCLUDE}\nfn main() {{}}"));
    let library =
        format!("//! Art.\n#![no_std]\n#![deny(missing_docs)]\n/// Sprites.\npub {INCLUDE}");
    game.scratch.write("game/src/lib.rs", library);
    game.manifest("2021", "");
    game.succeed("clippy -- -D warnings -D clippy::pedantic");
}
