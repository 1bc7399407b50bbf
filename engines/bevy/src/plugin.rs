//! The plugin, and the order of its systems.

use bevy_app::{App, FixedPostUpdate, MainScheduleOrder, Plugin, PostUpdate};
use bevy_asset::{Asset, AssetApp, AssetPath, Assets};
use bevy_camera::visibility::VisibilitySystems;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_image::{Image, ImageSampler};
use bevy_log::warn;
use bevy_mesh::Mesh;
use bevy_transform::TransformSystems;
use spritebake::{Atlas, BakedAtlas};

use crate::atlases::Atlases;
use crate::attach::{self, AtPoint};
use crate::loading::{self, AtlasSource};
use crate::meshes::MeshCache;
use crate::playback::{self, SpriteClock};
use crate::sprite::{BakedSprite, BakedTiling};
use crate::text::{self, BakedText};
use crate::{canvas, map, material, pieces, world};

/// Makes frames, animations, text and maps show. Add it after `DefaultPlugins`, once for each
/// atlas that the game always needs. The `default()` has no atlas, and leaves all to [`Atlases::load`].
///
/// # Panics
/// When it is added before Bevy's `AssetPlugin`, or another plugin has an atlas of the same name.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SpritebakePlugin(Option<AtlasSource>);

/// The schedule in which playheads advance and sprites are updated, just before `PostUpdate`.
// Bevy gives each `Sprite` its material in `PostUpdate`, in a system that nothing can be put before.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BakedUpdate;

/// The parts of [`BakedUpdate`], in their order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    Advance,
    FindOutdated,
    Show,
    AssignMaterials,
}

/// What all atlases share.
struct SharedPlugin;

impl SpritebakePlugin {
    /// Takes the pages that are embedded in the game. `baked` is the generated module's `baked()`.
    /// Of several scales, it takes the one that suits the primary window's scale factor.
    pub fn new(baked: BakedAtlas) -> Self {
        Self(Some(baked.into()))
    }

    /// Loads an [`AtlasSource::file`], and again whenever Bevy's hot reload finds it changed.
    pub fn from_asset(atlas: Atlas<'static>, path: impl Into<AssetPath<'static>>) -> Self {
        Self(Some(AtlasSource::file(atlas, path)))
    }

    /// Sets the sampler of its atlas's pages, such as `ImageSampler::nearest()` for pixel art.
    /// The default is that of Bevy's `ImagePlugin`.
    pub fn with_sampler(self, sampler: ImageSampler) -> Self {
        if self.0.is_none() {
            warn!(
                "a plugin without an atlas has no use for a sampler; set it on each `AtlasSource`"
            );
        }
        Self(self.0.map(|source| source.with_sampler(sampler)))
    }
}

impl Plugin for SpritebakePlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<SharedPlugin>() {
            app.add_plugins(SharedPlugin);
        }
        if let Some(source) = &self.0 {
            source.add_to(&mut app.world_mut().resource_mut::<Atlases>());
        }
    }

    fn is_unique(&self) -> bool {
        false
    }
}

impl Plugin for SharedPlugin {
    fn build(&self, app: &mut App) {
        ensure_assets::<Image>(app);
        ensure_assets::<Mesh>(app);
        let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
        order.insert_before(PostUpdate, BakedUpdate);
        let steps = (
            Step::Advance,
            Step::FindOutdated,
            Step::Show,
            Step::AssignMaterials,
        );
        let outdate = (
            world::redraw.run_if(resource_changed::<Atlases>),
            text::link_fonts,
        );
        let show = (
            world::show_sprites,
            world::show_texts,
            attach::follow_points,
        );
        let follow = (
            world::follow_owners.after(TransformSystems::Propagate),
            pieces::follow_visibility.after(VisibilitySystems::VisibilityPropagate),
            world::correct_aabbs.after(VisibilitySystems::CalculateBounds),
        );
        app.register_type::<(BakedSprite, BakedText, BakedTiling, SpriteClock, AtPoint)>()
            .register_type::<attach::OwnVisibility>()
            .init_resource::<MeshCache>()
            .add_observer(playback::advance_by_hand)
            .configure_sets(BakedUpdate, steps.chain())
            .add_systems(FixedPostUpdate, playback::advance_fixed)
            .add_systems(BakedUpdate, playback::advance.in_set(Step::Advance))
            .add_systems(BakedUpdate, outdate.chain().in_set(Step::FindOutdated))
            .add_systems(BakedUpdate, show.in_set(Step::Show))
            .add_systems(
                PostUpdate,
                follow.before(VisibilitySystems::CheckVisibility),
            );
        loading::add_systems(app);
        canvas::add_observers(app);
        canvas::redraw_with::<BakedTiling>(app);
        pieces::add_systems(app);
        material::add_systems(app);
        map::add_systems(app);
        #[cfg(feature = "picking")]
        crate::picking::add_systems(app);
        #[cfg(feature = "ui")]
        crate::ui::add_systems(app);
        #[cfg(feature = "3d")]
        crate::billboard::add_systems(app);
    }

    /// By now every other plugin has been added, and the GPU is known.
    fn finish(&self, app: &mut App) {
        // A game may load an atlas as it enters its first state, which is before any startup system.
        let _ = app.world_mut().run_system_cached(loading::look_at_screen);
        #[cfg(feature = "render")]
        material::finish(app);
    }
}

/// A server or a test has no renderer to bring them.
fn ensure_assets<A: Asset>(app: &mut App) {
    if !app.world().contains_resource::<Assets<A>>() {
        app.init_asset::<A>();
    }
}
