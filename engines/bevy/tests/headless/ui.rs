//! UI nodes before their layout. The test with a renderer checks them after it.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_sprite::Sprite;
use bevy_ui::widget::{ImageNode, NodeImageMode};
use bevy_ui::{Node, px};
use spritebake::{Insets, NineSlice, Packer, Rule};
use spritebake_bevy::BakedSprite;

use crate::app;
use crate::art::{baked, block, drawn};

#[test]
fn a_node_shows_a_whole_frame_itself_and_a_trimmed_one_on_a_child() {
    let baked = baked!({
        let solid = drawn(8, 6, |_, _| [255; 4]);
        let rule = Rule::new("panel").nine_slice(NineSlice::new(Insets::new(1, 2, 3, 2)));
        let packer = Packer::empty()
            .trim(true)
            .rule(rule)
            .sprite("trimmed", block(4, 4, 0));
        packer.sprite("panel", solid.clone()).sprite("whole", solid)
    });
    let (mut app, atlas) = (app([baked]), baked.atlas());
    let entity = app
        .world_mut()
        .spawn((Node::default(), BakedSprite::new(atlas.frames()[0])))
        .id();
    let mut show = |name: &str, is_flipped: bool| {
        app.world_mut()
            .get_mut::<BakedSprite>(entity)
            .unwrap()
            .play(atlas.get(name).unwrap());
        app.world_mut().get_mut::<ImageNode>(entity).unwrap().flip_x = is_flipped;
        app.update();
        let world = app.world();
        assert!(world.get::<Sprite>(entity).is_none());
        let children = world.get::<Children>(entity).into_iter().flatten();
        let nodes = children.map(|&child| world.get::<Node>(child).unwrap());
        let mut boxes =
            Vec::from_iter(nodes.map(|node| [node.left, node.top, node.width, node.height]));
        boxes.sort_by_key(|[left, ..]| *left != bevy_ui::Val::Auto);
        (world.get::<ImageNode>(entity).unwrap().clone(), boxes)
    };

    let (image, children) = show("trimmed", true);
    assert_eq!((image.rect, &children[0][2..]), (None, &[px(9), px(7)][..]));
    assert_eq!(children[1..], [[4, 2, 4, 4].map(px)]);

    let (image, children) = show("whole", false);
    assert_eq!(
        (image.rect.unwrap().size(), children.len()),
        (Vec2::new(8.0, 6.0), 0)
    );

    let NodeImageMode::Sliced(slicer) = show("panel", false).0.image_mode else {
        panic!("the panel is not sliced");
    };
    assert_eq!(
        [slicer.border.min_inset, slicer.border.max_inset],
        [Vec2::new(1.0, 2.0), Vec2::new(3.0, 2.0)]
    );
}
