//! Reflection, as scenes and inspectors use it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::reflect::GetPath;
use bevy::world_serialization::serde::WorldDeserializer;
use bevy::world_serialization::{DynamicWorld, DynamicWorldBuilder};
use serde::de::DeserializeSeed;
use spritebake::{BakedAtlas, Packer, Rule};
use spritebake_bevy::{BakedMap, BakedSprite, BakedText, LineAlign, SpriteClock};

use crate::app;
use crate::art::{baked, block};
use crate::field::{field, layer};
use crate::screen::meshes;

/// An atlas with an animation, a still, a font and a map. The `extra` sprites move the others about.
fn packer(folder: &str, extra: u32) -> Packer {
    let font = r#"{"rules": [{"match": "font.png", "font": {"cell_size": 8, "first": "a"}}]}"#;
    let packer = field(folder, 2, &layer("", 2, |_| 2)).name("scene");
    let folder = format!("{}/field-{folder}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::copy(format!("{folder}/tiles.png"), format!("{folder}/font.png")).unwrap();
    std::fs::write(format!("{folder}/spritebake.json"), font).unwrap();
    let names = ["idle", "walk_1", "walk_2", "walk_3"].map(String::from);
    let names = (0..extra).map(|it| format!("a{it}x")).chain(names);
    let add = |packer: Packer, (size, name)| packer.sprite(name, block(size, 2, 0));
    (1..)
        .zip(names)
        .fold(packer.rule(Rule::new("walk").fps(10.0)), add)
}

fn old_art() -> BakedAtlas {
    baked!(packer("old", 0))
}

fn save(app: &App, entities: &[Entity]) -> String {
    let registry = app.world().resource::<AppTypeRegistry>().read();
    let scene = DynamicWorldBuilder::from_world(app.world(), &registry);
    scene
        .extract_entities(entities.iter().copied())
        .build()
        .serialize(&registry)
        .unwrap()
}

fn load(app: &mut App, text: &str) {
    let registry = app.world().resource::<AppTypeRegistry>().clone();
    let reader = WorldDeserializer {
        type_registry: &registry.read(),
        load_from_path: &mut app.world().resource::<AssetServer>().clone(),
    };
    let scene: DynamicWorld = reader
        .deserialize(&mut ron::Deserializer::from_str(text).unwrap())
        .unwrap();
    scene
        .write_to_world(app.world_mut(), &mut default())
        .unwrap();
    app.update();
}

fn only<C: Component + Clone>(app: &mut App) -> C {
    let world = app.world_mut();
    world.query::<&C>().single(world).unwrap().clone()
}

#[test]
fn a_saved_scene_outlasts_new_art() {
    let (mut before, old) = (app([old_art()]), old_art().atlas());
    let mut sprite = BakedSprite::new(old.animation("walk").unwrap().once());
    sprite
        .then(old.get("idle").unwrap())
        .set_speed(2.0)
        .seek(Duration::from_millis(150));
    let text = BakedText::new(old.fonts()[0], "ab")
        .wrap(9)
        .align(LineAlign::Right);
    let world = before.world_mut();
    let mut entities = vec![
        world.spawn((sprite, SpriteClock::Manual)).id(),
        world.spawn(text).id(),
        world.spawn(BakedMap::new(old.tile_maps()[0])).id(),
    ];
    before.update();
    entities.extend(meshes(before.world_mut()));
    let saved = save(&before, &entities);

    let new = baked!(packer("new", 5));
    let (mut after, new) = (app([new]), new.atlas());
    load(&mut after, &saved);
    let mut sprite = only::<BakedSprite>(&mut after);
    assert_eq!(sprite.frame(), new.get("walk_2").unwrap());
    assert_ne!(sprite.frame(), old.get("walk_2").unwrap());
    sprite.advance(Duration::from_millis(75));
    assert_eq!(sprite.frame(), new.get("idle").unwrap());
    let text = BakedText::new(new.fonts()[0], "ab")
        .wrap(9)
        .align(LineAlign::Right);
    assert!(only::<BakedText>(&mut after) == text);
    assert_eq!(only::<BakedMap>(&mut after).map, new.tile_maps()[0]);
    assert_eq!(meshes(after.world_mut()).len(), 1);
}

#[test]
fn a_scene_written_by_hand_needs_only_a_name() {
    let mut app = app([old_art()]);
    let sprite = r#""spritebake_bevy::sprite::BakedSprite": (playhead: (current: (name: "walk")))"#;
    load(
        &mut app,
        &format!("(resources: {{}}, entities: {{4294967290: (components: {{{sprite}}})}})"),
    );
    assert_eq!(only::<BakedSprite>(&mut app).frame().name(), "walk_1");
}

#[test]
fn an_inspector_reads_and_edits_the_name_and_the_time() {
    const NAME: &str = "playhead.current.name";
    let (mut app, atlas) = (app([old_art()]), old_art().atlas());
    let idle = atlas.get("idle").unwrap();
    let entity = app.world_mut().spawn(BakedSprite::new(idle)).id();
    let mut edit = |change: &dyn Fn(&mut BakedSprite)| {
        change(&mut app.world_mut().get_mut(entity).unwrap());
        app.update();
        let sprite = only::<BakedSprite>(&mut app);
        format!(
            "{} {}",
            sprite.path::<String>(NAME).unwrap(),
            sprite.frame().name()
        )
    };
    let rename = |name: &'static str| {
        move |it: &mut BakedSprite| *it.path_mut(NAME).unwrap() = name.to_string()
    };
    assert_eq!(edit(&rename("wal")), "wal idle");
    assert_eq!(edit(&rename("walk")), "walk walk_1");
    let seek =
        |it: &mut BakedSprite| *it.path_mut("playhead.time").unwrap() = Duration::from_millis(170);
    assert_eq!(edit(&seek), "walk walk_3");
    assert_eq!(edit(&rename("typo")), "typo walk_3");
    assert_eq!(edit(&|it| _ = it.play(idle)), "idle idle");
}

#[test]
fn a_new_name_plays_as_its_own_art_says_and_keeps_the_queue() {
    let (mut app, atlas) = (app([old_art()]), old_art().atlas());
    let (walk, idle) = (atlas.animation("walk").unwrap(), atlas.get("idle").unwrap());
    let once = spritebake::Animation::new("other", walk.frames(), walk.durations()).once();
    let mut renamed = BakedSprite::new(once);
    *renamed.path_mut("playhead.current.name").unwrap() = "walk".to_string();
    let mut queued = BakedSprite::named("walk");
    queued.then(idle);
    let [renamed, queued] = [renamed, queued].map(|it| app.world_mut().spawn(it).id());
    app.update();
    let sprite = |entity| app.world().get::<BakedSprite>(entity).unwrap();
    assert_eq!(sprite(renamed).current(), walk.into());
    assert_eq!(
        sprite(queued)
            .path::<String>("playhead.queue[0].name")
            .unwrap(),
        "idle"
    );
}
