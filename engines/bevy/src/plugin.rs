//! The plugin, and the order of its systems.

use bevy_app::{AnimationSystems, App, Plugin, PostUpdate, PreStartup, PreUpdate};
use bevy_asset::{Asset, AssetApp, AssetEventSystems, AssetPath, Assets};
use bevy_camera::visibility::VisibilitySystems;
use bevy_ecs::prelude::*;
use bevy_image::{Image, ImageSampler};
use bevy_mesh::{Mesh, Mesh2d};
use bevy_sprite::Sprite;
use bevy_transform::TransformSystems;
use spritebake::{Atlas, BakedAtlas};

use crate::atlases::Atlases;
use crate::bundle::{BundleAsset, BundleLoader};
use crate::meshes::MeshCache;
use crate::source::{self, Origin, Source, Sources};
use crate::{canvas, components, pieces, playback, world};

/// Makes one atlas's frames and animations show. Add one for each atlas, after `DefaultPlugins`.
///
/// Playheads advance and sprites are updated in `PostUpdate`, in Bevy's `AnimationSystems`.
///
/// # Panics
/// When it is added before Bevy's `AssetPlugin`, or the app has an atlas of the same name.
#[derive(Clone, Debug)]
#[must_use]
pub struct SpritebakePlugin {
    atlas: Atlas<'static>,
    origin: Origin,
    sampler: ImageSampler,
}

impl SpritebakePlugin {
    /// Takes the pages that are embedded in the game. `baked` is the generated module's `baked()`.
    /// Of several scales, it takes the one that suits the primary window's scale factor.
    pub fn new(baked: BakedAtlas) -> Self {
        Self {
            atlas: baked.atlas(),
            origin: Origin::Embedded(baked),
            sampler: ImageSampler::Default,
        }
    }

    /// Loads a bundle through the `AssetServer`, and again whenever Bevy's hot reload finds it changed.
    /// `atlas` is the generated module's `atlas()`, whose constants are looked up in it by name.
    /// Sprites have the size of those constants, whichever scale's bundle it is.
    pub fn from_asset(atlas: Atlas<'static>, path: impl Into<AssetPath<'static>>) -> Self {
        Self {
            atlas,
            origin: Origin::Asset(path.into()),
            sampler: ImageSampler::Default,
        }
    }

    /// Sets the pages' sampler, such as `ImageSampler::nearest()` for pixel art.
    /// The default is that of Bevy's `ImagePlugin`.
    pub fn with_sampler(mut self, sampler: ImageSampler) -> Self {
        self.sampler = sampler;
        self
    }
}

impl Plugin for SpritebakePlugin {
    fn build(&self, app: &mut App) {
        if !app.world().contains_resource::<Atlases>() {
            add_systems(app);
        }
        let world = app.world_mut();
        world.resource_mut::<Atlases>().add(self.atlas);
        let source = Source::open(
            self.atlas,
            &self.origin,
            self.sampler.clone(),
            world.resource(),
        );
        world.resource_mut::<Sources>().0.push(source);
    }

    fn is_unique(&self) -> bool {
        false
    }
}

fn add_systems(app: &mut App) {
    ensure_assets::<Image>(app);
    ensure_assets::<Mesh>(app);
    let show = (
        (playback::advance, components::redraw_when_tiled),
        (world::show_sprites, world::show_texts),
        #[cfg(feature = "ui")]
        crate::ui::show,
        #[cfg(feature = "render")]
        crate::materials::assign,
    );
    let follow = (
        world::follow_owners.after(TransformSystems::Propagate),
        pieces::follow_visibility::<Mesh2d>.after(VisibilitySystems::VisibilityPropagate),
        world::correct_aabbs.after(VisibilitySystems::CalculateBounds),
    );
    app.init_asset::<BundleAsset>()
        .register_asset_loader(BundleLoader)
        .insert_resource(Atlases::new())
        .init_resource::<Sources>()
        .init_resource::<MeshCache>()
        .add_observer(canvas::add)
        .add_observer(canvas::clear)
        .add_observer(canvas::remove::<Sprite>)
        .add_observer(components::redraw_when_untiled)
        .add_observer(pieces::replace_lost)
        .add_systems(PreStartup, source::poll)
        .add_systems(
            PreUpdate,
            (
                source::poll,
                world::redraw.run_if(resource_changed::<Atlases>),
            )
                .chain(),
        )
        .add_systems(
            PostUpdate,
            (show.chain().in_set(AnimationSystems))
                .before(TransformSystems::Propagate)
                .before(AssetEventSystems),
        )
        .add_systems(
            PostUpdate,
            (follow.after(AnimationSystems)).before(VisibilitySystems::CheckVisibility),
        );
    #[cfg(feature = "picking")]
    crate::picking::add_systems(app);
    #[cfg(feature = "ui")]
    crate::ui::add_systems(app);
}

/// A server or a test has no renderer to bring them.
fn ensure_assets<A: Asset>(app: &mut App) {
    if !app.world().contains_resource::<Assets<A>>() {
        app.init_asset::<A>();
    }
}
