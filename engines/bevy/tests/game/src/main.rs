//! A game with two atlases, which saves over its own art and must see the change.
//! `.ci/run bevy` runs a copy of it, with test-assets/sprites as its folder `sprites`.

mod sprites {
    spritebake_bevy::include_atlas!("sprites");
}
mod ui {
    spritebake_bevy::include_atlas!("ui");
}

use std::fs;
use std::time::{Duration, Instant};

use bevy::app::{App, TaskPoolPlugin};
use bevy::asset::{AssetPlugin, Assets};
use bevy::image::Image;
use bevy::sprite::Sprite;
use bevy::time::TimePlugin;
use spritebake_bevy::{BakedSprite, SpritebakePlugin};

fn main() {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        AssetPlugin::default(),
    ))
    .add_plugins(SpritebakePlugin::new(sprites::baked()))
    .add_plugins(SpritebakePlugin::new(ui::baked()));
    let [hero, heart, cloud, coin] = [
        BakedSprite::new(sprites::hero::WALK_ANIM),
        BakedSprite::new(ui::HEART),
        BakedSprite::new(sprites::props::CLOUD),
        BakedSprite::new(sprites::coin::SPIN_1),
    ]
    .map(|sprite| app.world_mut().spawn(sprite).id());

    // The size and the middle pixel of what an entity shows.
    let look = |app: &App, entity| {
        let sprite = app.world().get::<Sprite>(entity).unwrap();
        let page = app
            .world()
            .resource::<Assets<Image>>()
            .get(&sprite.image)
            .unwrap();
        let (size, middle) = (
            sprite.custom_size.unwrap(),
            sprite.rect.unwrap().center().as_uvec2(),
        );
        (size, page.get_color_at(middle.x, middle.y).unwrap())
    };
    let mut wait_for = |what: &str, has_happened: &dyn Fn(&App) -> bool| {
        let start = Instant::now();
        app.update();
        while !has_happened(&app) {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "{what} never showed"
            );
            std::thread::sleep(Duration::from_millis(5));
            app.update();
        }
        println!("{what} showed after {:.0?}", start.elapsed());
    };
    let save = |from: &str, to: &str| {
        fs::copy(format!("sprites/{from}.png"), format!("sprites/{to}.png")).unwrap()
    };

    wait_for("the art", &|app| {
        look(app, heart).0.x == 16.0 && look(app, coin) != look(app, cloud)
    });
    save("props/cloud", "coin/spin_1");
    wait_for("a repainted sprite", &|app| {
        look(app, coin) == look(app, cloud)
    });
    save("props/cloud", "ui/heart");
    wait_for("one in the other atlas", &|app| {
        look(app, heart).0.x == 48.0
    });
    save("props/cloud", "hero/walk_9");
    wait_for("a new frame of an animation", &|app| {
        look(app, hero) == look(app, cloud)
    });
}
