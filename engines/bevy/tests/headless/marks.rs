//! Boxes and points in the world, and children that follow a point.

use std::f32::consts::FRAC_PI_2;

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use spritebake::{Anchor, BakedAtlas, NamedBox, NamedPoint, Packer, Rule, Size};
use spritebake_bevy::{AtPoint, BakedSprite, SpriteMarks};

use crate::art::{baked, block};
use crate::stage::stage;

/// An animation with its pivot at the top-left. Its third step has no hand.
fn swing() -> BakedAtlas {
    baked!({
        let rule = (Rule::new("swing").pivot(Anchor::TopLeft))
            .boxes(&[NamedBox::new("hit", 2, 1, Size::new(4, 2))])
            .points_on([0], &[NamedPoint::new("hand", 3.0, 5.0)])
            .points_on([1], &[NamedPoint::new("hand", 7.0, 1.0)]);
        let add = |packer: Packer, it: u8| packer.sprite(format!("swing_{it}"), block(4, 4, it));
        (1..=3).fold(Packer::empty().trim(true).rule(rule), add)
    })
}

fn sprite() -> BakedSprite {
    BakedSprite::new(swing().atlas().animations()[0])
}

#[test]
fn marks_obey_the_size_the_flips_and_the_global_transform() {
    let mut app = stage(swing());
    let parent =
        Transform::from_xyz(100.0, 0.0, 3.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let parent = app.world_mut().spawn((parent, Visibility::Visible)).id();
    let flipped = Sprite {
        flip_x: true,
        ..default()
    };
    let doubled = sprite().with_size(Vec2::new(18.0, 14.0));
    let entity = app
        .world_mut()
        .spawn((doubled, flipped, ChildOf(parent)))
        .id();
    app.update();
    let read = move |marks: SpriteMarks| {
        assert_eq!(
            (
                marks.named_point(entity, "foot"),
                marks.named_box(parent, "hit")
            ),
            (None, None)
        );
        (
            marks.named_point(entity, "hand").unwrap(),
            marks.named_box(entity, "hit").unwrap(),
        )
    };
    let (hand, hit) = app.world_mut().run_system_once(read).unwrap();
    assert_eq!(hand.round(), Vec3::new(110.0, -6.0, 3.0));
    let Rect { min, max } = hit.rect();
    assert_eq!(
        [min.round(), max.round()],
        [Vec2::new(102.0, -12.0), Vec2::new(106.0, -4.0)]
    );
    assert!(hit.contains(Vec2::new(103.0, -5.0)) && !hit.contains(Vec2::new(101.0, -5.0)));
}

#[test]
fn turned_boxes_overlap_only_if_they_do_themselves() {
    let mut app = stage(swing());
    let turned = Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2 / 2.0));
    let aside = |distance: f32| turned.with_translation(turned.up() * distance);
    let [first, near, far] =
        [0.0, 1.9, 2.1].map(|it| app.world_mut().spawn((sprite(), aside(it))).id());
    app.update();
    let read =
        move |marks: SpriteMarks| [near, far].map(|it| marks.overlap((first, "hit"), (it, "hit")));
    assert_eq!(
        app.world_mut().run_system_once(read).unwrap(),
        [true, false]
    );
}

#[test]
fn a_child_follows_its_point_in_the_same_update_and_hides_without_it() {
    let mut app = stage(swing());
    let hero = app
        .world_mut()
        .spawn((sprite(), Transform::from_xyz(10.0, 0.0, 0.0)))
        .id();
    let sword = (
        AtPoint::new("hand"),
        Transform::from_xyz(0.0, 0.0, 2.0),
        ChildOf(hero),
    );
    let sword = app.world_mut().spawn(sword).id();
    let seen = [(0, false), (1, true), (2, true), (0, false)].map(|(step, is_flipped)| {
        let mut hero = app.world_mut().entity_mut(hero);
        hero.get_mut::<BakedSprite>()
            .unwrap()
            .pause()
            .seek_frame(step);
        hero.get_mut::<Sprite>().unwrap().flip_x = is_flipped;
        app.update();
        let (place, visibility) =
            (app.world().entity(sword)).components::<(&GlobalTransform, &InheritedVisibility)>();
        visibility
            .get()
            .then(|| place.transform_point(Vec3::X).to_array())
    });
    let first = Some([14.0, -5.0, 2.0]);
    assert_eq!(seen, [first, Some([2.0, -1.0, 2.0]), None, first]);
}

#[test]
fn a_hidden_child_gets_its_own_visibility_back_when_it_stops_following() {
    let mut app = stage(swing());
    let mut without_hand = sprite();
    without_hand.pause().seek_frame(2);
    let hero = app.world_mut().spawn(without_hand).id();
    let sword = (AtPoint::new("hand"), Visibility::Visible, ChildOf(hero));
    let sword = app.world_mut().spawn(sword).id();
    let mut after = |change: fn(&mut EntityWorldMut)| {
        change(&mut app.world_mut().entity_mut(sword));
        app.update();
        *app.world().get::<Visibility>(sword).unwrap()
    };
    assert_eq!(after(|_| ()), Visibility::Hidden);
    assert_eq!(
        after(|it| _ = it.insert(AtPoint::new("back"))),
        Visibility::Hidden
    );
    assert_eq!(after(|it| _ = it.remove::<AtPoint>()), Visibility::Visible);
}
