//! Doctests would link Bevy once each, so the code of docs/bevy.md is compiled here.

#[test]
fn the_manuals_code_is_compiled_here_or_in_the_example() {
    let compiled = [
        include_str!("manual.rs"),
        include_str!("../../../../examples/top-down/src/hero.rs"),
    ]
    .concat();
    let manual = include_str!("../../../../docs/bevy.md");
    let blocks = manual.split("```rust,ignore").skip(1);
    let lines = blocks.flat_map(|rest| rest.split_once("```").unwrap().0.lines());
    let lines = Vec::from_iter(
        lines
            .map(str::trim)
            .filter(|it| !it.contains("include_atlas!")),
    );
    assert!(lines.len() > 40);
    for line in lines {
        assert!(compiled.contains(line), "nothing compiles `{line}`");
    }
}

#[cfg(all(feature = "3d", feature = "ui"))]
#[allow(dead_code)]
#[rustfmt::skip]
mod code {
    use bevy::prelude::*;
    use bevy::render::render_resource::AsBindGroup;
    use bevy::sprite::Anchor;
    use spritebake_bevy::*;

    /// It stands in for a generated module.
    mod art {
        use spritebake::*;

        pub const HEART: Frame = Frame::new("", 0, Rect::new(0, 0, 0, 0));
        pub const PUFF_ANIM: Animation = Animation::new("", &[], &[]);
        pub const SMALL_FONT: BitmapFont = BitmapFont::new("", 0, 0, &[], &[]);
        pub const ISLAND_MAP: TileMap = TileMap::new("", &[], &[], &[]);
        pub use {HEART as SWORD, PUFF_ANIM as SLIME_ANIM};
        pub mod hero {
            pub use super::PUFF_ANIM as WALK_ANIM;
        }

        pub fn baked() -> BakedAtlas {
            BakedAtlas::new("", Atlas::new(&[], &[], &[], AlphaMode::Straight), |_| &[], None)
        }
    }
    use art as cave;

    #[derive(Asset, AsBindGroup, Clone, Reflect)]
    struct Flash {}
    impl MaterialExtension2d for Flash {}

    #[derive(Asset, AsBindGroup, Clone, TypePath)]
    struct Outline {
        #[texture(0)]
        image: Handle<Image>,
    }
    impl UiMaterial for Outline {}

    impl FrameMaterial for Outline {
        fn set_frame(&mut self, frame: &FrameTexture) {
            self.image = frame.image().clone();
        }
    }

    fn main() {
        App::new()
            .add_plugins((DefaultPlugins, SpritebakePlugin::new(art::baked())))
            .add_systems(Startup, |mut commands: Commands| {
                commands.spawn(Camera2d);
                commands.spawn(BakedSprite::new(art::hero::WALK_ANIM));
            })
            .run();
    }

    #[derive(Resource)]
    struct Level(Handle<AtlasAsset>);

    fn enter(mut commands: Commands, atlases: Res<Atlases>) {
        commands.insert_resource(Level(atlases.load(cave::baked())));
    }

    fn is_ready(level: Res<Level>, server: Res<AssetServer>) -> bool {
        server.is_loaded(&level.0)
    }

    fn statements(app: &mut App, mut commands: Commands, flashes: &mut Assets<Flash>, flash: Flash, outline: Handle<Outline>) {
        commands
            .spawn((BakedSprite::new(art::PUFF_ANIM.once()), SpriteClock::Real))
            .observe(|done: On<SpriteFinished>, mut commands: Commands| {
                commands.entity(done.entity).despawn();
            });
        let sword = (BakedSprite::new(art::SWORD), AtPoint::new("hand"));
        commands.spawn((BakedSprite::new(art::hero::WALK_ANIM), children![sword]));
        app.add_plugins(SpriteMaterialPlugin::<Flash>::default());
        commands.spawn((BakedSprite::new(art::SLIME_ANIM), SpriteMaterial(flashes.add(flash))));
        app.add_plugins((UiMaterialPlugin::<Outline>::default(), BakedMaterialPlugin::<Outline>::ui()));
        commands.spawn((Node::default(), BakedSprite::new(art::HEART), BakedMaterial(outline), BakedMargin(1)));
        commands.spawn((BakedSprite::new(art::hero::WALK_ANIM), Billboard::new(16.0)));
        let text = BakedText::new(art::SMALL_FONT, "GAME OVER").wrap(80).align(LineAlign::Centre);
        commands.spawn((text, Anchor::CENTER));
        commands.spawn(BakedMap::new(art::ISLAND_MAP));
        for object in art::ISLAND_MAP.objects() {
            let place = Transform::from_translation(BakedMap::point(object.position()).extend(1.0));
            commands.spawn((BakedSprite::named(object.class()), place));
        }
    }
}
