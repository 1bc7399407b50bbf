use spritebake::Packer;

use crate::atlases::{art, hostile, html, pack, plain};

#[test]
fn every_page_is_embedded_and_nothing_is_fetched() {
    let packed = pack(art());
    let html = html(&packed);
    assert!(packed.pages().len() > 1);
    assert_eq!(
        html.matches("src=\"data:image/png;base64,iVBORw0KGgo")
            .count(),
        packed.pages().len()
    );
    assert_eq!(html.matches("src=").count(), packed.pages().len());
    for reference in ["href=", "url(", "@import", "://"] {
        assert!(!html.contains(reference), "{reference}");
    }
}

#[test]
fn names_add_no_markup() {
    let tags = |packer| html(&pack(packer)).matches('<').count();
    assert_eq!(
        tags(hostile()),
        tags(Packer::empty().sprite("tame", plain(4, 4, 1)))
    );
}
