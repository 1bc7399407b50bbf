//! A game that was written against release 0.1.0, and so must compile and run for ever.

use crate::consumer::{Consumer, INCLUDE};
use crate::support::*;

/// It names all that a module of that release exported, and has names of its own that later
/// releases use for other things.
const GAME: &str = r#"
    #[allow(unused_imports)]
    use sprites::{
        AlphaMode, Animation, Atlas, BevyParams, Direction, Flip, Frame, GgezParams, Insets,
        MacroquadParams, NamedBox, NineSlice, Page, Patch, Pivot, Point, Quad, Rect, RectF, Repeat,
        Rotation, Size, SpriteBatchParams, Transform, Vec2, natural_order,
    };
    use {own::*, sprites::*};

    mod own {
        pub struct FrameShape;
        pub struct KerningPair;
        pub fn packed_frame(_: FrameShape, _: KerningPair) {}
    }

    const ATLAS: Atlas<'static> = atlas();
    const FOLDERS: [&[Frame<'static>]; 2] = [frames(), hero::frames()];
    const WALK: Animation<'static> = hero::WALK_ANIM;

    fn main() {
        packed_frame(FrameShape, KerningPair);
        assert!(matches!(ATLAS.get("tiles/door"), Some(tiles::DOOR)));
        assert_eq!(WALK.frame_at(std::time::Duration::from_millis(250)), hero::WALK_3);
        assert_eq!(FOLDERS.map(<[_]>::len), [32, 9]);
        assert!(page_bytes(ui::PANEL.page()).starts_with(b"\x89PNG"));
    }"#;

#[test]
fn a_game_of_the_first_release_still_runs() {
    let art = repository().join("test-assets/sprites");
    let game = Consumer::new("first_release", &format!("Packer::new({art:?}).build();"));
    game.main(&format!("{INCLUDE}{GAME}"));
    game.succeed("run");
}
