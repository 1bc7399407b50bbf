//! Text on a node, handed to Bevy's renderer as runs of glyphs, as Bevy's own text is.

use bevy_app::App;
use bevy_asset::Handle;
use bevy_camera::visibility::InheritedVisibility;
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_math::{Affine2, Mat2, Rect, Vec2};
use bevy_render::{Extract, ExtractSchedule, RenderApp};
use bevy_ui::{CalculatedClip, ComputedStackIndex, ComputedUiTargetCamera, UiGlobalTransform};
use bevy_ui_render::{
    ExtractedGlyph, ExtractedUiItem, ExtractedUiNode, ExtractedUiNodes, RenderUiSystems,
    UiCameraMap, stack_z_offsets,
};

use crate::atlases::Atlases;
use crate::picture::{Picture, vec2};

/// All of one text.
#[derive(Component)]
pub(super) struct Glyphs {
    color: Color,
    runs: Vec<Run>,
}

/// Glyphs that lie the same way on the same page.
struct Run {
    page: Handle<Image>,
    /// From texels to the node's pixels.
    axes: Mat2,
    /// The texels of each, and where its centre goes before `axes`.
    glyphs: Vec<(Rect, Vec2)>,
}

type Drawn = (
    &'static Glyphs,
    &'static UiGlobalTransform,
    &'static ComputedStackIndex,
    &'static InheritedVisibility,
    &'static ComputedUiTargetCamera,
    Option<&'static CalculatedClip>,
);

pub(super) fn add_systems(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let extract =
            (extract.in_set(RenderUiSystems::ExtractText)).after(RenderUiSystems::ExtractChanges);
        renderer.add_systems(ExtractSchedule, extract);
    }
}

impl Glyphs {
    pub(super) fn of(text: &Picture<'_>, color: Color, atlases: &Atlases) -> Self {
        let mut runs = Vec::<Run>::new();
        for (frame, transform) in text.pieces() {
            let page = atlases.page_image(frame.atlas_id(), frame.page());
            let Some(page) = page.filter(|_| frame.size().area() > 0) else {
                continue;
            };
            let quad = frame.quad(transform);
            let [origin, across, _, down] = quad.uvs.map(vec2);
            let sides = [across, down].map(|end| (end - origin).normalize().round());
            let axes = Mat2::from_diagonal(text.scale / page.density(&frame))
                * Mat2::from_cols(sides[0], sides[1]).transpose();
            let centre = vec2(quad.positions[0]).midpoint(vec2(quad.positions[2]));
            let glyph = (page.rect(&frame), axes.inverse() * centre);
            let page = &page.textures.colour;
            match (runs.iter_mut()).find(|run| run.page == *page && run.axes == axes) {
                Some(run) => run.glyphs.push(glyph),
                None => runs.push(Run {
                    page: page.clone(),
                    axes,
                    glyphs: vec![glyph],
                }),
            }
        }
        Self { color, runs }
    }
}

/// Bevy keeps what it was given until a node changes, which writing a piece's layout counts as.
fn extract(
    mut commands: Commands,
    extracted: If<ResMut<ExtractedUiNodes>>,
    texts: Extract<Query<Drawn>>,
    cameras: Extract<UiCameraMap>,
) {
    let ExtractedUiNodes { uinodes, changed } = extracted.into_inner().into_inner();
    let mut cameras = cameras.get_mapper();
    for &entity in changed.iter() {
        let Ok((text, transform, stack_index, visibility, camera, clip)) = texts.get(*entity)
        else {
            continue;
        };
        let Some(camera) = cameras.map(camera).filter(|_| visibility.get()) else {
            continue;
        };
        let (_, nodes) = uinodes
            .entry(entity)
            .or_insert((camera, Default::default()));
        for run in &text.runs {
            let glyphs = run
                .glyphs
                .iter()
                .map(|&(rect, translation)| ExtractedGlyph {
                    color: text.color.into(),
                    translation,
                    rect,
                });
            let node = ExtractedUiNode {
                z_order: stack_index.0 as f32 + stack_z_offsets::TEXT,
                image: run.page.id(),
                clip: clip.cloned(),
                item: ExtractedUiItem::Glyphs {
                    glyphs: glyphs.collect(),
                },
                transform: Affine2::from(transform) * Affine2::from_mat2(run.axes),
            };
            nodes.insert(commands.spawn_empty().id(), node);
        }
    }
}
