//! The material of tiles, which keeps each tile's sampling inside the tile.
//!
//! With multisampling, a pixel on a tile's edge is shaded at its centre, which may lie outside. In a
//! map that is zoomed out that is more texels away than any atlas extrudes, and shows as a seam.

use bevy_app::App;
use bevy_asset::{Asset, Handle, embedded_asset};
use bevy_color::LinearRgba;
use bevy_image::Image;
use bevy_reflect::TypePath;
use bevy_render::RenderApp;
use bevy_render::render_resource::AsBindGroup;
use bevy_shader::ShaderRef;
use bevy_sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub(crate) struct TileMaterial {
    #[uniform(0)]
    pub tint: LinearRgba,
    #[texture(1)]
    #[sampler(2)]
    pub page: Handle<Image>,
}

impl Material2d for TileMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://spritebake_bevy/map/tiles.wesl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

pub(crate) fn add_plugin(app: &mut App) {
    if app.get_sub_app(RenderApp).is_some() {
        embedded_asset!(app, "tiles.wesl");
        app.add_plugins(Material2dPlugin::<TileMaterial>::default());
    }
}
