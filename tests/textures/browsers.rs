//! PixiJS and Phaser load our textures in Chromium, whose software GPU decodes the blocks.

use std::path::Path;
use std::process::Command;

use serde_json::json;
use spritebake::{Format, Image, Packer, Texture};

use crate::art::balls;
use crate::decode::{is_near, psnr};
use crate::support::*;

const BACKGROUND: u8 = 0x40;

/// The picture of the packer's sprites in a row, as `engine` draws it and as it should be.
fn draw(engine: &str, packer: Packer) -> Result<[Image; 2], String> {
    let scratch = Scratch::new();
    let packer = packer.formats([Format::Json]).trim(true);
    let packed = packer.pack().unwrap();
    packed.write_to(scratch.path("")).unwrap();
    let frames = packed.atlas().frames();
    let order = |at: usize| json!({"frame": frames[at].name(), "x": 32 * at, "y": 0});
    let file = packed.atlas().pages()[0].file_name();
    // The second byte of the format's number in a KTX 1 header.
    let is_astc = packed.file(file).unwrap()[29] == 0x93;
    let scene = json!({
        "engine": engine,
        "descriptors": ["sheet.json"],
        "images": [file],
        "blockKind": if is_astc { "ASTC" } else { "ETC" },
        "width": 32 * frames.len(),
        "height": 32,
        "background": format!("#{BACKGROUND:x}{BACKGROUND:x}{BACKGROUND:x}"),
        "orders": Vec::from_iter((0..frames.len()).map(order)),
    });
    scratch.write("scene.json", scene.to_string());
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/engines/screenshot.js");
    let output = Command::new("node")
        .arg(script)
        .arg(scratch.path(""))
        .output()
        .unwrap();
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }

    let loose = balls(Texture::Png).pack().unwrap();
    let frames = loose.atlas().frames().iter();
    let sprites: Vec<_> = frames.map(|it| restore(loose.pages(), it)).collect();
    let expected = drawn(32 * sprites.len() as u32, 32, |x, y| {
        let (sprite, x) = (&sprites[x as usize / 32], x % 32);
        let is_inside = x < sprite.size().width && y < sprite.size().height;
        let colour = if is_inside {
            pixel(sprite, x, y)
        } else {
            CLEAR
        }
        .map(u32::from);
        let behind = u32::from(BACKGROUND) * (255 - colour[3]);
        let [red, green, blue, _] = colour.map(|it| ((it * colour[3] + behind) / 255) as u8);
        [red, green, blue, 255]
    });
    Ok([decode_png(&scratch.read("drawn.png")), expected])
}

/// In decibels. A picture that is blank or upside down has under 20.
fn quality(engine: &str, packer: Packer) -> f64 {
    let [drawn, expected] = draw(engine, packer).unwrap();
    psnr(&drawn, &expected, false)
}

#[test]
#[ignore = "needs Node and Chromium"]
fn pixi_draws_ktx_1_and_dds() {
    let [drawn, expected] = draw("pixi", balls(Texture::Png)).unwrap();
    assert!(is_near(&drawn, &expected, 2));
    for texture in [
        Texture::KtxAstc4x4,
        Texture::KtxEtc2,
        Texture::DdsBc3,
        Texture::DdsBc7,
    ] {
        let quality = quality("pixi", balls(texture));
        assert!(quality > 33.0, "{texture}: {quality} dB");
    }
}

#[test]
#[ignore = "needs Node and Chromium"]
fn phaser_draws_ktx_1_that_is_flipped_and_premultiplied() {
    for texture in [Texture::KtxAstc4x4, Texture::KtxAstc6x6, Texture::KtxEtc2] {
        let quality = quality("phaser", balls(texture).flip_y(true).premultiply(true));
        assert!(quality > 30.0, "{texture}: {quality} dB");
    }
}

/// If this fails after an engine's update, the manual's table of what loads where can say more.
#[test]
#[ignore = "needs Node and Chromium"]
fn the_limits_that_the_manual_gives_still_hold() {
    // PixiJS takes a block of 6x6 for 0.445 bytes a pixel, which is right only on a tiny page.
    let page = balls(Texture::KtxAstc6x6).max_size(96, 96).fixed_size(true);
    let error = draw("pixi", page).err().unwrap();
    assert_mentions(error, &["Invalid typed array length"]);
    assert!(quality("phaser", balls(Texture::KtxAstc4x4).premultiply(true)) < 20.0);
}
