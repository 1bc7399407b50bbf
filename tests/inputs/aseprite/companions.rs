//! Documents that are another's map, or its drawing at another scale.

use spritebake::{Insets, NamedBox, Packed, Packer, Rule, Size, Slices, Vec2};

use crate::make::aseprite::{HAS_CENTRE, HAS_PIVOT, Header, LAYER, on, slice};
use crate::make::{encode, picture};
use crate::packed::{BLACK, BLUE, CLEAR, GREEN, RED, Rgba, assert_says, failure, packer};

/// A document of one pixel. Each layer has a colour for each frame.
fn layers(layers: &[(&'static str, &[Rgba])]) -> Vec<u8> {
    let frame = |frame: usize| {
        let names = layers.iter().filter(|_| frame == 0);
        let cels = (0..).zip(layers);
        (names.map(|(name, _)| LAYER.named(name).chunk()))
            .chain(cels.map(|(layer, (_, colours))| on(layer).row(&[colours[frame]])))
            .collect()
    };
    Header::rgba(1, 1).with_frames(&Vec::from_iter((0..layers[0].1.len()).map(frame)))
}

fn knight_with(name: &str, file: &[u8]) -> Packer {
    let knight = layers(&[("body", &[RED, RED]), ("hat", &[BLUE, BLUE])]);
    (packer("k.aseprite", &knight).file_bytes(name, file))
        .rule(Rule::new("k.aseprite").split_layers(true))
}

/// The first pixel of each frame on the pages of the map `_e`.
fn glow(packed: &Packed) -> Vec<Rgba> {
    let page = &packed.pages_of(1.0, Some("_e")).unwrap()[0];
    let corners = packed.atlas().frames().iter().map(|frame| frame.rect());
    corners
        .map(|at| page.rgba().as_chunks().0[(at.y * page.size().width + at.x) as usize])
        .collect()
}

#[test]
fn split_layers_go_with_those_of_their_name() {
    let pack = |map: &[_]| knight_with("k_e.aseprite", &layers(map)).map("_e").pack();
    let (body, hat) = (("body", &[RED, GREEN][..]), ("hat", &[BLUE, BLACK][..]));
    let swapped = pack(&[hat, body]).unwrap();
    assert_eq!(glow(&swapped), [RED, GREEN, BLUE, BLACK]);
    assert_eq!(swapped.warnings(), [""; 0]);

    let partial = pack(&[hat, ("cape", &[RED, RED])]).unwrap();
    assert_eq!(glow(&partial), [CLEAR, CLEAR, BLUE, BLACK]);
    assert_says(&partial.warnings().concat(), &["k_e.aseprite", "\"cape\""]);

    let short = pack(&[("hat", &[RED])]).unwrap_err().to_string();
    assert_says(&short, &["k_e.aseprite: has 1 frame", "must have 2"]);
}

#[test]
fn a_drawn_scale_needs_every_layer() {
    let packer = knight_with("k@1x.aseprite", &layers(&[("hat", &[RED, RED])]));
    let message = failure(packer.scales([1.0]));
    assert_says(&message, &["k@1x.aseprite: has no \"body\""]);
}

fn two_pixels(colours: [Rgba; 2], slices: &[(&str, i32)]) -> Vec<u8> {
    let slices = (slices.iter()).map(|&(name, x)| slice(name, 0, &[&[0, x, 0, 1, 1]]));
    let chunks = [LAYER.chunk(), on(0).row(&colours)].into_iter();
    Header::rgba(2, 1).with(&Vec::from_iter(chunks.chain(slices)))
}

#[test]
fn slices_go_with_those_of_their_name() {
    let icons = two_pixels([RED, BLUE], &[("a", 0), ("b", 1)]);
    let packer = packer("i.aseprite", &icons)
        .file_bytes("i_e.aseprite", two_pixels([GREEN, BLACK], &[("b", 0)]))
        .rule(Rule::new("i.aseprite").slices(Slices::Sprites));
    assert_eq!(glow(&packer.map("_e").pack().unwrap()), [CLEAR, GREEN]);
}

/// A blank square with one slice, which has a centre and a pivot.
fn sliced(side: u16, key: &[i32]) -> Vec<u8> {
    let slice = slice("hit", HAS_CENTRE | HAS_PIVOT, &[key]);
    Header::rgba(side, side).with(&[LAYER.chunk(), slice])
}

fn blank_png(side: u32) -> Vec<u8> {
    let pixels = vec![CLEAR; (side * side) as usize];
    encode(&picture(side, &pixels), image::ImageFormat::Png)
}

#[test]
fn the_slices_of_a_drawn_scale_count_even_beside_its_export() {
    let large = sliced(16, &[0, 2, 2, 12, 12, 2, 2, 8, 6, 4, 10]);
    let packer = packer("a.png", &blank_png(8)).file_bytes("a@2x.aseprite", large);
    for packer in [packer.clone(), packer.file_bytes("a@2x.png", blank_png(16))] {
        let packed = packer.scales([1.0, 2.0]).pack().unwrap();
        let frame = packed.atlas().get("a").unwrap();
        assert_eq!(frame.boxes(), [NamedBox::new("hit", 1, 1, Size::new(6, 6))]);
        assert_eq!(frame.pivot(), Vec2::new(3.0, 6.0));
        let borders = frame.nine_slice().unwrap().borders();
        assert_eq!(borders, Insets::new(2, 2, 2, 3));
        assert_eq!(packed.warnings(), [""; 0]);
    }
}

#[test]
fn drawings_whose_slices_disagree_get_a_warning() {
    let small = sliced(8, &[0, 1, 1, 6, 6, 1, 1, 4, 3, 2, 5]);
    let pack = |pivot_y| {
        let large = sliced(16, &[0, 2, 2, 12, 12, 2, 2, 8, 6, 4, pivot_y]);
        let packer = packer("a.aseprite", &small).file_bytes("a@2x.aseprite", large);
        packer.scales([1.0, 2.0]).pack().unwrap()
    };
    assert_eq!(pack(9).warnings(), [""; 0]);
    let packed = pack(0);
    assert_eq!(packed.atlas().frames()[0].pivot(), Vec2::new(3.0, 6.0));
    assert_says(&packed.warnings().concat(), &["a@2x.aseprite: its pivot"]);
}
