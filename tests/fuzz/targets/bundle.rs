//! The input is a bundle's codec and body, which get a header and a checksum that are right.
//! A whole bundle works as a seed too.

#![no_main]

#[path = "../../bundle/forge.rs"]
mod forge;

use std::time::Duration;

use libfuzzer_sys::fuzz_target;
use spritebake::bundle::Limits;
use spritebake::{Bundle, Playhead, Rect, Transform};

fuzz_target!(|input: &[u8]| {
    let limits = Limits::default()
        .max_pixels(1 << 15)
        .max_entries(1 << 10)
        .max_table_bytes(1 << 16);
    let file = if Bundle::is_bundle(input) && input.len() >= 26 {
        let _ = Bundle::decode_atlas_with_limits(input, &limits);
        forge::seal(&forge::content(input))
    } else {
        forge::seal(input)
    };
    let Ok(bundle) = Bundle::decode_with_limits(&file, &limits) else {
        return;
    };
    let stated = bundle.atlas().pages().iter().map(|page| page.size());
    assert!(stated.eq(bundle.pages().iter().map(|page| page.size())));
    for frame in bundle.frames() {
        assert!(frame.rect().is_inside(frame.page_size()));
        assert!(bundle.get(frame.name()).is_some());
        let at = Transform::at(0.0, 0.0);
        for (piece, _) in frame.sub(Rect::new(1, 1, 9, 9)).pieces(at) {
            assert!(piece.rect().is_inside(bundle.pages()[piece.page()].size()));
        }
        let (mesh, _) = (frame.mesh(at), frame.hit(at, [0.0, 0.0]));
        let count = mesh.vertices().count();
        assert!(
            mesh.triangles()
                .iter()
                .flatten()
                .all(|&corner| usize::from(corner) < count)
        );
    }
    for &animation in bundle.atlas().animations() {
        Playhead::new(animation)
            .advance(Duration::from_secs(9))
            .take(99)
            .for_each(drop);
    }
    for font in bundle.atlas().fonts() {
        assert!(font.layout("AV A\nV").count() <= 5);
    }
    if let Some(last) = bundle.pages().len().checked_sub(1) {
        let page = Bundle::decode_page_with_limits(&file, last, &limits);
        assert!(page.as_ref() == Ok(&bundle.pages()[last]));
    }
});
