//! Sheets from other tools, whose pages are not just their frames.

use std::fs;

use spritebake::{Bundle, Compression, Format, Image, Packer};

use crate::make::{asset, draw, exact_bundle};

const RED: [u8; 4] = [200, 0, 0, 255];

/// Converts `page` with frames of `[x, y, width, height]`, all called the same.
#[track_caller]
fn assert_survives(page: &Image, frames: &[[u32; 4]]) {
    let folder = tempfile::tempdir().unwrap();
    let (png, xml) = (
        folder.path().join("sheet.png"),
        folder.path().join("sheet.xml"),
    );
    let size = page.size();
    image::save_buffer(
        png,
        page.rgba(),
        size.width,
        size.height,
        image::ColorType::Rgba8,
    )
    .unwrap();
    let frames = frames.iter().map(|[x, y, width, height]| {
        format!(r#"<SubTexture name="a" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
    });
    let frames = frames.collect::<Vec<_>>().concat();
    fs::write(
        &xml,
        format!(r#"<TextureAtlas imagePath="sheet.png">{frames}</TextureAtlas>"#),
    )
    .unwrap();
    for &compression in Compression::ALL {
        let bytes = exact_bundle(Packer::from_sheet(&xml), compression);
        assert!(Bundle::decode(&bytes).unwrap().pages() == std::slice::from_ref(page));
    }
}

/// A red square from 2 to 8, which is a frame from 3 to 7 with its ring, and one odd pixel.
fn square_with(odd: (u32, u32), colour: [u8; 4]) -> Image {
    draw(10, 10, |x, y| match (x, y) {
        place if place == odd => colour,
        (2..8, 2..8) => RED,
        _ => [0; 4],
    })
}

#[test]
fn a_pixel_outside_every_frame_survives() {
    for odd in [(0, 0), (1, 4), (8, 4), (9, 9)] {
        assert_survives(&square_with(odd, [0, 0, 1, 0]), &[[3, 3, 4, 4]]);
    }
}

#[test]
fn a_ring_that_does_not_repeat_the_edge_survives() {
    for odd in [(2, 2), (7, 4), (4, 7), (3, 3)] {
        assert_survives(&square_with(odd, [0, 9, 0, 255]), &[[3, 3, 4, 4]]);
    }
}

#[test]
fn a_hidden_colour_inside_a_frame_survives() {
    assert_survives(&square_with((4, 4), [1, 2, 3, 0]), &[[3, 3, 4, 4]]);
}

#[test]
fn overlapping_repeated_and_empty_frames_survive() {
    let page = square_with((4, 4), [0, 9, 0, 255]);
    assert_survives(&page, &[[3, 3, 4, 4], [3, 3, 4, 4], [5, 5, 0, 0]]);
    assert_survives(&page, &[[3, 3, 3, 4], [4, 3, 3, 4]]);
    assert_survives(&page, &[[0, 0, 10, 10], [3, 3, 4, 4]]);
}

#[test]
fn every_field_survives_a_change_of_codec() {
    let path = asset("test-assets/bundles/v1-fast.bin");
    let original = Bundle::decode(&fs::read(&path).unwrap()).unwrap();
    for &compression in Compression::ALL {
        let packer = Packer::from_sheet(&path).name(original.clone().into_parts().0.name());
        let packed = packer
            .formats([Format::Bundle])
            .compression(compression)
            .pack()
            .unwrap();
        let bundle = Bundle::decode(&packed.files()[0].bytes).unwrap();
        assert_eq!(bundle.frames(), original.frames());
        assert_eq!(bundle.atlas().animations(), original.atlas().animations());
        assert_eq!(bundle.atlas().alpha_mode(), original.atlas().alpha_mode());
        assert!(bundle.pages() == original.pages());
    }
}
