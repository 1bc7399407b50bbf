//! Bundles and JPEG pages on OpenGL. A process can open only one window, so this is one test.

#[path = "../../tests/art.rs"]
mod art;

use std::sync::LazyLock;

use macroquad::prelude::*;
use spritebake::{BakedAtlas, Frame, Packed, Packer, Rule, Transform};
use spritebake_macroquad::{draw_frame, load_atlas, load_bundle};

use crate::art::drawn;

const SIDE: u32 = 8;

fn square(colour: [u8; 3]) -> spritebake::Image {
    drawn(SIDE, SIDE, |_, _| [colour[0], colour[1], colour[2], 255])
}

fn pack(name: &str, sprites: &[(&str, [u8; 3])]) -> Packed {
    let add = |packer: Packer, &(name, colour): &(&str, _)| packer.sprite(name, square(colour));
    sprites
        .iter()
        .fold(Packer::empty().name(name), add)
        .pack()
        .unwrap()
}

/// The colour of each pixel that drawing `frame` covers.
async fn colour_of(frame: Frame<'static>) -> [u8; 3] {
    clear_background(BLACK);
    draw_frame(frame, Transform::at(50.0, 50.0), WHITE);
    let screen = get_screen_data().bytes;
    let lit = Vec::from_iter(screen.chunks(4).filter(|pixel| pixel[..3] != [0; 3]));
    assert_eq!(lit.len() as u32, SIDE * SIDE);
    assert!(lit.iter().all(|pixel| *pixel == lit[0]));
    next_frame().await;
    [lit[0][0], lit[0][1], lit[0][2]]
}

async fn a_bundle_loads_and_a_newer_one_replaces_it() {
    static BUILT: LazyLock<Packed> = LazyLock::new(|| pack("art", &[("hero", [200, 0, 0])]));
    let (constants, hero) = (BUILT.atlas(), BUILT.atlas().frames()[0]);
    let load = |bytes: &[u8]| load_bundle(constants, bytes, FilterMode::Nearest);
    load(BUILT.file("art.bin").unwrap()).unwrap();
    assert_eq!(colour_of(hero).await, [200, 0, 0]);

    let newer = pack(
        "art",
        &[
            ("ant", [9, 9, 9]),
            ("bee", [5, 5, 5]),
            ("hero", [0, 200, 0]),
        ],
    );
    assert_ne!(newer.atlas().get("hero").unwrap().uv(), hero.uv());
    load(newer.file("art.bin").unwrap()).unwrap();
    assert_eq!(colour_of(hero).await, [0, 200, 0]);

    let other = pack("other", &[("hero", [0, 0, 200])]);
    let error = |bytes| load(bytes).unwrap_err().to_string();
    assert!(error(other.file("other.bin").unwrap()).contains("another `name`"));
    assert!(error(b"GIF89a, say").contains("not a spritebake bundle"));
    assert_eq!(colour_of(hero).await, [0, 200, 0]);
}

async fn an_embedded_bundle_draws_its_jpeg_like_any_frame() {
    static PACKED: LazyLock<Packed> = LazyLock::new(|| {
        let mut sky = Vec::new();
        let grey = [120; (SIDE * SIDE) as usize];
        let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut sky);
        encoder
            .encode(&grey, SIDE, SIDE, image::ExtendedColorType::L8)
            .unwrap();
        let packer = Packer::empty()
            .name("mixed")
            .sprite("hero", square([0, 0, 200]));
        let packer = packer
            .file_bytes("sky.jpg", sky)
            .rule(Rule::new("sky").standalone(true));
        packer.pack().unwrap()
    });
    assert_eq!(PACKED.atlas().pages()[1].file_name(), "mixed-1.jpg");
    let baked = BakedAtlas::new("mixed", PACKED.atlas(), |_| &[], None);
    let baked = baked.with_bundle(|| PACKED.file("mixed.bin").unwrap());
    load_atlas(baked, FilterMode::Nearest).unwrap();
    let frames = PACKED.atlas().frames();
    assert_eq!(colour_of(frames[0]).await, [0, 0, 200]);
    assert_eq!(colour_of(frames[1]).await, [120; 3]);
    let sky = spritebake_macroquad::page_texture(frames[1]).unwrap();
    assert_eq!(sky.get_texture_data().bytes, PACKED.pages()[1].rgba());
}

#[test]
#[ignore = "needs a display with OpenGL"]
fn bundles_are_drawn_right() {
    let (done, has_finished) = std::sync::mpsc::channel();
    macroquad::Window::new("bundles", async move {
        a_bundle_loads_and_a_newer_one_replaces_it().await;
        an_embedded_bundle_draws_its_jpeg_like_any_frame().await;
        done.send(()).unwrap();
    });
    has_finished.try_recv().unwrap();
}
