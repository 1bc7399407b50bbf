//! UI nodes, under Bevy's own layout, clipping and picking.

use bevy::app::App;
use bevy::camera::visibility::Visibility;
use bevy::ecs::prelude::*;
use bevy::math::{Rot2, Vec2};
use bevy::picking::Pickable;
use bevy::sprite::Sprite;
use bevy::ui::prelude::*;
use spritebake::{BakedAtlas, BitmapFont, BitmapGlyph, Insets, NineSlice, Packer, Rule};
use spritebake_bevy::{BakedSprite, BakedText, SpriteClock};

use crate::art::{baked, drawn};
use crate::screen::{NOTHING, ui_picture};
use crate::stage::{assert_alike, frame, hovered, pairs, stage};

type Picture = Vec<Vec<[u8; 4]>>;

fn picture(app: &mut App) -> Picture {
    app.update();
    ui_picture(app.world_mut(), 64)
}

fn is_blank(picture: &Picture) -> bool {
    picture.iter().flatten().all(|&colour| colour == NOTHING)
}

fn placed(left: i32, top: i32, width: Val, height: Val) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(left),
        top: px(top),
        width,
        height,
        ..Node::default()
    }
}

fn size_of(app: &App, entity: Entity) -> [f32; 2] {
    app.world().get::<ComputedNode>(entity).unwrap().size.into()
}

/// Its borders are 2, 3, 4 and 1, and each pixel's red and green are its x and y.
fn panel() -> BakedAtlas {
    baked!({
        let rule = Rule::new("panel").nine_slice(NineSlice::new(Insets::new(2, 3, 4, 1)));
        let panel = drawn(40, 40, |x, y| [x as u8, y as u8, 0, 255]);
        Packer::empty().sprite("panel", panel).rule(rule)
    })
}

#[test]
fn a_node_is_measured_and_drawn_alike_from_its_first_update_and_as_it_changes() {
    let seen = assert_alike(|app, frame| {
        let [width, height] = [frame.source_size().width, frame.source_size().height];
        let entity = app
            .world_mut()
            .spawn((Node::default(), BakedSprite::new(frame)))
            .id();
        let nodes = [
            placed(3, 1, auto(), auto()),
            placed(-9, -9, px(width * 2), auto()),
            placed(-9, 2, px(width + 10), px(height)),
            Node {
                max_height: px(height * 3),
                min_height: px(height * 3),
                ..placed(-9, -60, auto(), auto())
            },
            Node {
                padding: px(3).all(),
                border: px(2).left(),
                ..placed(0, 0, auto(), auto())
            },
        ];
        let mut is_flipped = false;
        nodes.map(|node| {
            is_flipped = !is_flipped;
            let mut entity_mut = app.world_mut().entity_mut(entity);
            entity_mut
                .insert(node)
                .get_mut::<ImageNode>()
                .unwrap()
                .flip_x = is_flipped;
            assert!(!entity_mut.contains::<Sprite>());
            (picture(app), size_of(app, entity))
        })
    });
    assert_eq!([seen[0][0].1, seen[0][1].1], [[8.0, 23.0], [16.0, 46.0]]);
    assert!(seen.iter().all(|pictures| !is_blank(&pictures[0].0)));
}

#[test]
fn a_nine_slice_keeps_its_borders_in_a_node_smaller_than_its_art() {
    let mut app = stage(panel());
    let node = placed(0, 0, px(30), px(8));
    app.world_mut()
        .spawn((node, BakedSprite::new(frame(panel()))));
    for scale in [1, 2] {
        app.world_mut().resource_mut::<UiScale>().0 = scale as f32;
        let picture = picture(&mut app);
        let at = |x: usize, y: usize| picture[y * scale][x * scale];
        assert_eq!([0, 1, 26, 29].map(|x| at(x, 0)[0]), [0, 1, 36, 39]);
        assert_eq!([0, 1, 2, 7].map(|y| at(0, y)[1]), [0, 1, 2, 39]);
        assert_eq!([at(30, 0), at(0, 8)], [NOTHING; 2]);
    }
}

#[test]
fn a_nodes_children_are_the_games_own_and_lie_above_it() {
    let game = |app: &mut App, frame| {
        let node = placed(0, 0, px(128), px(128));
        let entity = app.world_mut().spawn((node, BakedSprite::new(frame))).id();
        let alone = picture(app);
        assert!(app.world().get::<Children>(entity).is_none() && !is_blank(&alone));
        let child = (Node::default(), BakedSprite::new(frame), ChildOf(entity));
        let child = app.world_mut().spawn((child, ZIndex(-1))).id();
        let together = picture(app);
        assert_eq!(app.world().get::<Children>(entity).unwrap()[..], [child]);
        app.world_mut().entity_mut(entity).despawn_children();
        assert!(picture(app) == alone);
        let world = app.world_mut();
        assert_eq!(world.query::<&Node>().iter(world).count(), 1);
        world.despawn(entity);
        assert_eq!(world.query::<&ImageNode>().iter(world).count(), 0);
        together
    };
    assert_alike(game);
    game(&mut stage(panel()), frame(panel()));
}

#[test]
fn a_node_is_clipped_by_its_parent_and_not_by_itself() {
    let seen = assert_alike(|app, frame| {
        let clipping = |node: Node| Node {
            overflow: Overflow::clip(),
            ..node
        };
        let child = (
            clipping(placed(-2, -6, auto(), auto())),
            BakedSprite::new(frame),
        );
        let parent = clipping(placed(9, 9, px(50), px(14)));
        let parent = app.world_mut().spawn((parent, children![child])).id();
        let wide = picture(app);
        app.world_mut().get_mut::<Node>(parent).unwrap().width = px(1);
        [wide, picture(app)]
    });
    let [wide, narrow] = &seen[1];
    assert_eq!([8, 9, 22, 23].map(|y| wide[y][10][3]), [0, 255, 255, 0]);
    assert_eq!([wide, narrow].map(|it| it[12][10][3]), [255, 0]);
}

#[test]
fn pieces_turn_and_scale_with_their_node() {
    let seen = assert_alike(|app, frame| {
        let node = (placed(20, 10, auto(), auto()), BakedSprite::new(frame));
        let entity = app.world_mut().spawn(node).id();
        let transforms = [
            UiTransform::from_rotation(Rot2::from_sin_cos(1.0, 0.0)),
            UiTransform::from_scale(Vec2::new(-3.0, 1.0)),
        ];
        transforms.map(|transform| {
            // A quarter turn about the centre would otherwise put texels' edges on pixels' centres.
            let translation = Val2::px(0.25, 0.25);
            app.world_mut().entity_mut(entity).insert(UiTransform {
                translation,
                ..transform
            });
            picture(app)
        })
    });
    assert!(!seen[0].iter().any(is_blank));
}

#[test]
fn a_rotated_frame_has_its_nodes_round_corner() {
    let rotated = baked!({
        let packer = Packer::empty().sprite("a", drawn(10, 30, |_, _| [255; 4]));
        packer.rotate(true).max_size(64, 10)
    });
    let mut app = stage(rotated);
    let node = Node {
        border_radius: BorderRadius::top_right(px(4)),
        ..placed(0, 0, auto(), auto())
    };
    app.world_mut()
        .spawn((node, BakedSprite::new(frame(rotated))));
    app.update();
    let world = app.world_mut();
    let mut pieces = world.query_filtered::<(&ComputedNode, &UiGlobalTransform), Without<Node>>();
    let (piece, transform) = pieces.single(world).unwrap();
    assert_eq!(
        <[[f32; 4]; 2]>::from(piece.border_radius),
        [[4.0, 0.0, 0.0, 0.0]; 2]
    );
    assert_eq!(
        transform.transform_point2(-piece.size / 2.0),
        Vec2::new(10.0, 0.0)
    );
}

#[test]
fn it_is_hidden_with_its_node_and_goes_with_its_component() {
    let changes: [fn(&mut EntityWorldMut); 4] = [
        |entity| _ = entity.insert(Visibility::Hidden),
        |entity| entity.get_mut::<Node>().unwrap().display = Display::None,
        |entity| _ = entity.remove::<BakedSprite>(),
        |entity| _ = entity.remove::<ImageNode>(),
    ];
    assert_alike(|app, frame| {
        changes.map(|change| {
            let node = (placed(0, 0, auto(), auto()), BakedSprite::new(frame));
            let entity = app.world_mut().spawn(node).id();
            assert!(!is_blank(&picture(app)));
            change(&mut app.world_mut().entity_mut(entity));
            assert!(is_blank(&picture(app)));
        })
    });
}

#[test]
fn pointers_find_the_node_itself_or_pass_through_it() {
    assert_alike(|app, frame| {
        let world = app.world_mut();
        let icon = (placed(0, 0, px(8), px(23)), BakedSprite::new(frame));
        let icon = world.spawn(icon).id();
        let button = world
            .spawn(placed(0, 0, px(50), px(50)))
            .add_child(icon)
            .id();
        app.update();
        let point = Vec2::new(2.5, 11.5);
        assert_eq!(hovered(app, point), [icon]);
        app.world_mut().entity_mut(icon).insert(Pickable::IGNORE);
        assert_eq!(hovered(app, point), [button]);
    });
}

#[test]
fn text_wraps_in_its_node_and_costs_one_entity_however_long_it_is() {
    let plain = pairs()[0][0];
    let space = BitmapGlyph::new(' ', None, 0, 0, 5);
    let glyph = BitmapGlyph::new('a', Some(frame(plain)), 0, 0, 10);
    let font = BitmapFont::new("font", 24, 20, vec![space, glyph].leak(), &[]);
    let mut app = stage(plain);
    app.world_mut().resource_mut::<UiScale>().0 = 2.0;
    let text = (
        placed(1, 0, auto(), auto()),
        BakedText::new(font, "aa aa a"),
    );
    let entity = app.world_mut().spawn(text).id();
    app.update();
    assert_eq!(size_of(&app, entity), [120.0, 48.0]);
    app.world_mut().get_mut::<Node>(entity).unwrap().width = px(44);
    app.update();
    assert_eq!(size_of(&app, entity), [88.0, 96.0]);
    app.world_mut().get_mut::<BakedText>(entity).unwrap().wrap = Some(20);
    app.update();
    assert_eq!(size_of(&app, entity), [88.0, 144.0]);
    app.world_mut().get_mut::<BakedText>(entity).unwrap().scale = 2.0;
    app.update();
    assert_eq!(size_of(&app, entity), [88.0, 288.0]);
    let world = app.world_mut();
    assert_eq!(world.query::<&ComputedNode>().iter(world).count(), 2);
    assert!(app.world().get::<Children>(entity).is_none());
}

#[test]
fn a_tiling_repeats_a_nine_slices_middle_in_its_node() {
    let mut app = stage(panel());
    let node = placed(0, 0, px(60), px(8));
    let sprite = BakedSprite::new(frame(panel()));
    (app.world_mut()).spawn((node, sprite, spritebake_bevy::BakedTiling::default()));
    let row = &picture(&mut app)[0];
    assert_eq!(
        [1, 2, 35, 36, 37, 59].map(|x| row[x][0]),
        [1, 2, 35, 2, 3, 39]
    );
}

#[test]
fn a_node_follows_real_time_even_if_its_node_comes_second() {
    let mut app = stage(panel());
    let mut entity = app.world_mut().spawn(BakedSprite::new(frame(panel())));
    let entity = entity.insert(placed(0, 0, px(30), px(8))).id();
    assert!(!is_blank(&picture(&mut app)));
    assert!(!app.world().entity(entity).contains::<Sprite>());
    assert_eq!(app.world().get(entity), Some(&SpriteClock::Real));
}

#[cfg(feature = "picking")]
#[test]
fn a_pointer_beside_a_nodes_mask_finds_the_node_below() {
    let masked = baked!({
        let packer = Packer::empty().sprite("tall", crate::art::block(3, 20, 1));
        packer.trim(true).rule(Rule::new("*").hit_mask(true))
    });
    let mut app = stage(masked);
    let world = app.world_mut();
    let flipped = ImageNode {
        flip_x: true,
        ..ImageNode::default()
    };
    let icon = (
        placed(0, 0, px(16), px(46)),
        flipped,
        BakedSprite::new(frame(masked)),
    );
    let icon = world.spawn(icon).id();
    let button = world
        .spawn(placed(0, 0, px(50), px(50)))
        .add_child(icon)
        .id();
    app.update();
    let found = [3.0, 11.0].map(|x| hovered(&mut app, Vec2::new(x, 20.0)));
    assert_eq!(found, [[button], [icon]]);
}
