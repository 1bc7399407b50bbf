//! Scales and maps.

use spritebake::{Packer, Texture};

use crate::atlases::{html, pack, plain};
use crate::browser::Browser;

/// Two sprites, drawn at two scales and with a map. Each drawing of `hero` has a red of its own.
fn lit() -> Packer {
    let packer = Packer::empty().scales([1.0, 2.0]).map("_e");
    let drawings = [
        ("hero", 8, 10),
        ("hero@2x", 16, 20),
        ("hero_e", 8, 30),
        ("hero_e@2x", 16, 40),
        ("wall", 20, 99),
    ];
    let add = |packer: Packer, (name, side, red)| packer.sprite(name, plain(side, side, red));
    drawings.into_iter().fold(packer, add)
}

#[test]
fn every_set_is_embedded_whatever_the_texture() {
    let images = |texture| {
        html(&pack(lit().texture(texture)))
            .matches("data:image/png;base64,iVBOR")
            .count()
    };
    assert_eq!(images(Texture::Png), 4);
    #[cfg(feature = "gpu")]
    assert_eq!(images(Texture::Ktx2Rgba8), 4);
}

#[test]
#[ignore = "needs Chromium"]
fn the_chosen_scale_and_map_show_in_every_pane_at_one_size() {
    let mut browser = Browser::showing(lit());
    let mut areas = Vec::new();
    for (scale, map, file, red) in [
        ("1", "", "sprites.png", 10),
        ("2", "", "sprites@2x.png", 20),
        ("1", "_e", "sprites_e.png", 30),
        ("2", "_e", "sprites@2x_e.png", 40),
    ] {
        browser.choose("#scale", scale);
        browser.choose("#map", map);
        assert_eq!(browser.texts("#labels span"), [file]);
        assert!(browser.text("#pages").starts_with(file));
        areas.push(["#sheet", "#stage", ".row canvas"].map(|canvas| {
            let canvas = browser.canvas(canvas);
            canvas
                .pixels()
                .filter(|pixel| pixel.0 == [red, 0, 0, 255])
                .count()
        }));
    }
    assert!(areas[0].iter().all(|&area| area >= 1000), "{areas:?}");
    assert!(areas.iter().all(|area| *area == areas[0]), "{areas:?}");

    browser.wait_for("location.hash.includes('scale=2&map=_e')");
    let address = browser.eval("location.href");
    browser.go_to(address.as_str().unwrap());
    assert_eq!(browser.texts("#labels span"), ["sprites@2x_e.png"]);
}
