//! Loads one level's atlas at a time, and spawns what its map holds.

use bevy::asset::LoadState;
use bevy::prelude::*;
use spritebake_bevy::spritebake::{BakedAtlas, TileMap};
use spritebake_bevy::{AtlasAsset, Atlases, BakedMap, BakedText, LineAlign};

use crate::{Screen, common, fight, hero, standing_at};

mod cave {
    spritebake_bevy::include_atlas!("cave");
}
mod meadow {
    spritebake_bevy::include_atlas!("meadow");
}

#[derive(Resource)]
pub struct Level {
    number: usize,
    map: TileMap<'static>,
    /// Dropping it frees the level's pages.
    atlas: Handle<AtlasAsset>,
    pub walls: Vec<Rect>,
    pub bounds: Rect,
}

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Loading), load_next)
        .add_systems(Update, wait.run_if(in_state(Screen::Loading)))
        .add_systems(OnEnter(Screen::Playing), spawn);
}

fn art_of(number: usize) -> (BakedAtlas, TileMap<'static>) {
    match number % 2 {
        0 => (meadow::baked(), meadow::LEVEL_MAP),
        _ => (cave::baked(), cave::LEVEL_MAP),
    }
}

fn load_next(mut commands: Commands, atlases: Res<Atlases>, last: Option<Res<Level>>) {
    let number = last.map_or(0, |level| level.number + 1);
    let (baked, map) = art_of(number);
    let solids = map.layer("walls").into_iter().flat_map(|it| it.solids());
    let walls = Vec::from_iter(solids.map(BakedMap::rect));
    commands.insert_resource(Level {
        number,
        map,
        atlas: atlases.load(baked),
        bounds: walls.iter().fold(Rect::EMPTY, |all, &wall| all.union(wall)),
        walls,
    });
    let middle = Node {
        width: percent(100),
        align_self: AlignSelf::Center,
        ..default()
    };
    let text = BakedText::new(common::fonts::SMALL_FONT, "LOADING").align(LineAlign::Centre);
    commands.spawn((middle, text, DespawnOnExit(Screen::Loading)));
}

fn wait(
    level: Res<Level>,
    server: Res<AssetServer>,
    mut next: ResMut<NextState<Screen>>,
) -> Result {
    match server.load_state(&level.atlas) {
        LoadState::Loaded => next.set(Screen::Playing),
        LoadState::Failed(cause) => return Err(cause.into()),
        _ => {}
    }
    Ok(())
}

fn spawn(mut commands: Commands, level: Res<Level>) {
    commands.spawn((BakedMap::new(level.map), DespawnOnExit(Screen::Playing)));
    for object in level.map.objects() {
        let place = standing_at(BakedMap::point(object.position()));
        let mut entity = commands.spawn((place, DespawnOnExit(Screen::Playing)));
        match object.class() {
            "hero" => entity.insert(hero::bundle()),
            _ => entity.insert(fight::slime()),
        };
    }
}
