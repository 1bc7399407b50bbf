//! Text on a node, beside the same text in the world.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use spritebake::{BitmapFont, BitmapGlyph, Packer};
use spritebake_bevy::{BakedText, LineAlign};

use crate::art::{baked, block};
use crate::{LEFT, Studio, placed};

/// One of its two glyphs lies on its side.
pub fn font(studio: &mut Studio) -> BitmapFont<'static> {
    let baked = baked!({
        let packer = Packer::empty()
            .name("font")
            .trim(true)
            .rotate(true)
            .max_size(64, 6);
        packer
            .sprite("a", block(4, 12, 200))
            .sprite("b", block(9, 5, 90))
    });
    studio.load(baked);
    let [a, b] = baked.atlas().frames().try_into().unwrap();
    assert!(spritebake::Frame::is_rotated(&a) && !spritebake::Frame::is_rotated(&b));
    let glyphs = vec![
        BitmapGlyph::new(' ', None, 0, 0, 6),
        BitmapGlyph::new('a', Some(a), 0, 0, 8),
        BitmapGlyph::new('b', Some(b), 0, 4, 12),
    ];
    BitmapFont::new("font", 16, 14, glyphs.leak(), &[])
}

pub fn check(studio: &mut Studio) {
    let text = BakedText::new(font(studio), "abba ab a bbb aa");
    let color = Color::srgb(1.0, 0.8, 0.6);
    studio.app.insert_resource(UiScale(2.0));
    for (number, (align, anchor)) in [
        (LineAlign::Left, Anchor::TOP_LEFT),
        (LineAlign::Centre, Anchor::CENTER),
        (LineAlign::Right, Anchor::BOTTOM_RIGHT),
    ]
    .into_iter()
    .enumerate()
    {
        let text = text.clone().align(align);
        let corner = LEFT + (anchor.0 * Vec2::new(140.0, 200.0)).extend(0.0);
        let place = Transform::from_translation(corner).with_scale(Vec3::splat(2.0));
        studio.spawn((
            text.clone().wrap(70),
            anchor,
            Sprite { color, ..default() },
            place,
        ));
        let node = placed(265.0, 50.0, px(70), px(100));
        studio.spawn((text, anchor, ImageNode { color, ..default() }, node));
        if number == 0 {
            studio.warm_up();
        }
        studio.assert_halves_alike(1, &format!("text at {anchor:?}"));
    }
    studio.app.insert_resource(UiScale(1.0));
}
