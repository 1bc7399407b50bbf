//! The clocks and the events.

use std::time::Duration;

use bevy::ecs::prelude::*;
use bevy::sprite::Sprite;
use bevy::time::{Fixed, Time, Virtual};
use spritebake::{AnimationCue, Packer};
use spritebake_bevy::{
    AdvanceSprite, BakedSprite, SpriteClock, SpriteCue, SpriteFinished, SpriteLooped,
};

use crate::app;
use crate::art::{baked, block};

#[derive(Resource, Default)]
struct Heard(Vec<&'static str>);

fn packer() -> Packer {
    let names = (1..).zip(["walk_1", "walk_2", "walk_3", "idle"]);
    names.fold(Packer::empty().trim(true), |packer, (width, name)| {
        packer.sprite(name, block(width, 2, 0))
    })
}

#[test]
fn the_sprite_follows_the_virtual_clock_and_changes_only_with_its_frame() {
    let baked = baked!(packer());
    let mut app = app([baked]);
    let entity = app
        .world_mut()
        .spawn(BakedSprite::new(baked.atlas().animations()[0]))
        .id();
    let mut last_change = None;
    let shown = [1.0, 1.0, 1.0, 0.0, 1.0, 2.0, 1.0].map(|speed| {
        app.world_mut()
            .resource_mut::<Time<Virtual>>()
            .set_relative_speed(speed);
        app.update();
        let sprite = app.world().entity(entity).get_ref::<Sprite>().unwrap();
        (
            sprite.rect.unwrap().width() as u8,
            last_change.replace(sprite.last_changed()) != last_change,
        )
    });
    let expected = [
        (1, true),
        (2, true),
        (2, false),
        (2, false),
        (3, true),
        (1, true),
        (1, false),
    ];
    assert_eq!(shown, expected);
}

#[test]
fn cues_and_finishes_arrive_in_order_on_their_own_entity() {
    const CUES: &[AnimationCue] = &[AnimationCue::new(0, "left"), AnimationCue::new(2, "right")];
    let baked = baked!(packer());
    let (walk, idle) = (
        baked.atlas().animations()[0].with_cues(CUES),
        baked.atlas().get("idle").unwrap(),
    );
    let mut app = app([baked]);
    app.init_resource::<Heard>();
    app.world_mut().spawn(BakedSprite::new(walk));
    let entity = (app.world_mut().spawn(BakedSprite::new(walk.once())))
        .observe(|cue: On<SpriteCue>, mut heard: ResMut<Heard>| heard.0.push(cue.name))
        .observe(
            move |finished: On<SpriteFinished>,
                  mut heard: ResMut<Heard>,
                  mut sprites: Query<&mut BakedSprite>| {
                heard.0.push(finished.name);
                sprites.get_mut(finished.entity).unwrap().play(idle);
            },
        )
        .id();
    for _ in 0..6 {
        app.update();
    }
    assert_eq!(app.world().resource::<Heard>().0, ["left", "right", "walk"]);
    // What the observer asked for shows in the same update.
    assert_eq!(
        app.world()
            .get::<Sprite>(entity)
            .unwrap()
            .rect
            .unwrap()
            .width(),
        4.0
    );
}

#[test]
fn each_clock_gives_its_own_time() {
    let baked = baked!(packer());
    let mut app = app([baked]);
    let world = app.world_mut();
    world.insert_resource(Time::<Fixed>::from_duration(Duration::from_millis(30)));
    world
        .resource_mut::<Time<Virtual>>()
        .set_relative_speed(0.5);
    let clocks = [
        SpriteClock::Virtual,
        SpriteClock::Real,
        SpriteClock::Fixed,
        SpriteClock::Manual,
    ];
    let sprite = BakedSprite::new(baked.atlas().animations()[0]);
    let entities = clocks.map(|clock| world.spawn((sprite.clone(), clock)).id());
    world.trigger(AdvanceSprite {
        entity: entities[3],
        tick: Duration::from_millis(207),
    });
    (0..4).for_each(|_| app.update());
    let times = entities.map(|it| {
        app.world()
            .get::<BakedSprite>(it)
            .unwrap()
            .elapsed()
            .as_millis()
    });
    assert_eq!(times, [100, 200, 90, 207]);
    assert_eq!(
        app.world()
            .get::<Sprite>(entities[3])
            .unwrap()
            .rect
            .unwrap()
            .width(),
        3.0
    );
}

#[test]
fn every_loop_is_an_event() {
    let baked = baked!(packer());
    let mut app = app([baked]);
    app.init_resource::<Heard>().add_observer(
        |looped: On<SpriteLooped>, mut heard: ResMut<Heard>| heard.0.push(looped.name),
    );
    app.world_mut()
        .spawn(BakedSprite::new(baked.atlas().animations()[0]));
    (0..13).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Heard>().0, ["walk", "walk"]);
}
