//! Materials on packed frames, beside the same materials on Bevy's own entities with the loose file.

use bevy::asset::RenderAssetUsages;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, Extent3d, TextureDimension, TextureFormat};
use bevy::shader::ShaderRef;
use spritebake::{BakedAtlas, Packer, Rule};
use spritebake_bevy::{
    BakedMargin, BakedMaterial, BakedMaterialPlugin, BakedSprite, BakedText, Billboard,
    FrameMaterial, FrameTexture,
};

use crate::art::{baked, block, drawn, veil};
use crate::{LEFT, RIGHT, Studio, placed};

const MARGIN: u16 = 2;

/// It reads the `Sprite`'s own texture.
#[derive(Asset, AsBindGroup, Clone, Reflect)]
struct SpriteOutline {}

#[derive(Asset, AsBindGroup, Clone, Default, TypePath)]
struct Outline {
    #[texture(20)]
    #[sampler(21)]
    image: Handle<Image>,
}

impl MaterialExtension2d for SpriteOutline {
    fn fragment_shader() -> Option<ShaderRef> {
        Some("sprite.wesl".into())
    }
}

impl MaterialExtension2d for Outline {
    fn fragment_shader() -> Option<ShaderRef> {
        Some("held.wesl".into())
    }
}

impl UiMaterial for Outline {
    fn fragment_shader() -> ShaderRef {
        "node.wesl".into()
    }
}

impl FrameMaterial for Outline {
    fn set_frame(&mut self, frame: &FrameTexture) {
        self.image = frame.image().clone();
        let margin = (frame.bounds().min * frame.size()).round();
        assert_eq!(margin, Vec2::splat(MARGIN.into()));
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        SpriteMaterialPlugin::<SpriteOutline>::default(),
        SpriteMaterialPlugin::<Outline>::default(),
        UiMaterialPlugin::<Outline>::default(),
        BakedMaterialPlugin::<Outline>::sprite(),
        BakedMaterialPlugin::<Outline>::ui(),
    ));
}

fn add<A: Asset>(studio: &mut Studio, asset: A) -> Handle<A> {
    studio
        .app
        .world_mut()
        .resource_mut::<Assets<A>>()
        .add(asset)
}

/// `art` as one of Bevy's images, in a transparent margin.
fn loose(
    studio: &mut Studio,
    art: &spritebake::Image,
    margin: u32,
    format: TextureFormat,
) -> Handle<Image> {
    let (width, height) = (art.size().width, art.size().height);
    let padded = drawn(width + 2 * margin, height + 2 * margin, |x, y| {
        match (x.wrapping_sub(margin), y.wrapping_sub(margin)) {
            (x, y) if x < width && y < height => art.rgba().as_chunks().0[(y * width + x) as usize],
            _ => [0; 4],
        }
    });
    let size = Extent3d {
        width: padded.size().width,
        height: padded.size().height,
        depth_or_array_layers: 1,
    };
    let image = Image::new(
        size,
        TextureDimension::D2,
        padded.into_rgba(),
        format,
        RenderAssetUsages::default(),
    );
    add(studio, image)
}

/// Art that fills its file, is trimmed and rotated, or is diced.
fn packings() -> [(BakedAtlas, spritebake::Image); 3] {
    fn full() -> spritebake::Image {
        drawn(12, 8, |x, y| [x as u8 * 20, y as u8 * 30, 9, 255])
    }
    [
        (
            baked!(
                Packer::empty()
                    .name("full")
                    .sprite("a", full())
                    .sprite("b", veil())
            ),
            full(),
        ),
        (
            baked!(
                Packer::empty()
                    .name("turned")
                    .sprite("a", block(5, 25, 200))
                    .trim(true)
                    .rotate(true)
                    .max_size(64, 6)
            ),
            block(5, 25, 200),
        ),
        (
            baked!(
                Packer::empty()
                    .name("diced")
                    .sprite("a", veil())
                    .dice(true)
                    .dice_price(30)
                    .rotate(true)
            ),
            veil(),
        ),
    ]
}

/// Only the first of each kind is warmed up, so the others also check that a new frame shows at once.
pub fn check(studio: &mut Studio) {
    let (plain, held) = (
        add(studio, SpriteOutline {}),
        add(studio, Outline::default()),
    );
    let doubled = |at: Vec3| Transform::from_translation(at).with_scale(Vec3::splat(2.0));
    for (number, (baked, art)) in packings().into_iter().enumerate() {
        let frame = studio.frame_of(baked);
        let sprite = (BakedSprite::new(frame), BakedMargin(MARGIN));
        let image = loose(studio, &art, MARGIN.into(), TextureFormat::Rgba8UnormSrgb);
        let finish = |studio: &mut Studio, case: &str| {
            if number == 0 {
                studio.warm_up();
            }
            studio.assert_halves_alike(1, &format!("{case} {number}"));
        };

        let flipped = Sprite {
            flip_x: true,
            ..Sprite::from_image(image.clone())
        };
        studio.spawn((
            flipped.clone(),
            SpriteMaterial(plain.clone()),
            doubled(LEFT),
        ));
        studio.spawn((
            sprite.clone(),
            flipped,
            SpriteMaterial(plain.clone()),
            doubled(RIGHT),
        ));
        finish(studio, "SpriteMaterial");

        studio.spawn((
            Sprite::from_image(image.clone()),
            SpriteMaterial(plain.clone()),
            doubled(LEFT),
        ));
        studio.spawn((sprite.clone(), BakedMaterial(held.clone()), doubled(RIGHT)));
        finish(studio, "BakedMaterial in 2D");

        let (size, margin) = (frame.source_size().to_vec2(), f32::from(MARGIN) * 2.0);
        let node = |left: f32, margin: f32| {
            let [width, height] = [size.x, size.y].map(|it| px((it + margin) * 2.0));
            placed(left - margin, 20.0 - margin, width, height)
        };
        let own = add(studio, Outline { image });
        studio.spawn((MaterialNode(own), node(20.0, margin)));
        studio.spawn((
            sprite.clone(),
            BakedMaterial(held.clone()),
            node(420.0, 0.0),
        ));
        finish(studio, "BakedMaterial on a node");

        // Once the material is gone, the frame is drawn from its page again.
        studio.spawn((BakedSprite::new(frame), doubled(LEFT)));
        let entity = studio
            .spawn((sprite, BakedMaterial(held.clone()), doubled(RIGHT)))
            .id();
        studio.app.update();
        studio
            .app
            .world_mut()
            .entity_mut(entity)
            .remove::<BakedMaterial<Outline>>();
        finish(studio, "a removed material");
    }

    let text = (
        BakedText::new(crate::text::font(studio), "ab\nba"),
        BakedMargin(MARGIN),
    );
    studio.spawn((
        text.clone(),
        SpriteMaterial(plain),
        Transform::from_translation(LEFT),
    ));
    studio.spawn((
        text,
        BakedMaterial(held),
        placed(600.0, 200.0, auto(), auto()),
    ));
    studio.assert_halves_alike(1, "outlined text");
}

/// The colours, the normals and the light of one sprite.
fn lit_art() -> [spritebake::Image; 3] {
    let slope = |at: u32, length: u32| (at as f32 / length as f32 - 0.5) * 1.2;
    let normals = drawn(16, 28, |x, y| {
        let normal = Vec3::new(slope(x, 16), -slope(y, 28), 1.0).normalize() * 127.0 + 128.0;
        [normal.x as u8, normal.y as u8, normal.z as u8, 255]
    });
    let is_lamp = |x, y| (3..6).contains(&x) && (5..9).contains(&y);
    let light = drawn(16, 28, |x, y| [0, 180 * u8::from(is_lamp(x, y)), 0, 255]);
    [block(11, 25, 200), normals, light]
}

pub fn check_billboards(studio: &mut Studio) {
    let baked = {
        static PACKED: std::sync::LazyLock<spritebake::Packed> = std::sync::LazyLock::new(|| {
            let [colours, normals, light] = lit_art();
            let packer = Packer::empty().name("lit").normal_map("_n").map("_e");
            let packer = packer
                .sprite("a", colours)
                .sprite("a_n", normals)
                .sprite("a_e", light);
            packer
                .trim(true)
                .rule(Rule::new("a").rotate(true))
                .max_size(64, 12)
                .pack()
                .unwrap()
        });
        BakedAtlas::new("lit", PACKED.atlas(), |_| &[], None)
            .with_bundle(|| PACKED.file("lit.bin").unwrap())
    };
    let frame = studio.frame_of(baked);
    assert!(frame.is_rotated());
    // It looks along x, so a billboard that did not turn would not show.
    let eye = Transform::from_xyz(500.0, 0.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y);
    let projection = Projection::Orthographic(OrthographicProjection::default_3d());
    studio.set_camera((
        Camera3d::default(),
        eye,
        projection,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    let sun = Transform::from_xyz(1.0, 2.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y);
    studio.app.world_mut().spawn((
        DirectionalLight {
            illuminance: 4000.0,
            ..default()
        },
        sun,
    ));

    let [colours, normals, light] = lit_art();
    let matte = StandardMaterial {
        perceptual_roughness: 1.0,
        reflectance: 0.0,
        ..default()
    };
    let reference = StandardMaterial {
        base_color_texture: Some(loose(studio, &colours, 0, TextureFormat::Rgba8UnormSrgb)),
        normal_map_texture: Some(loose(studio, &normals, 0, TextureFormat::Rgba8Unorm)),
        emissive_texture: Some(loose(studio, &light, 0, TextureFormat::Rgba8UnormSrgb)),
        emissive: LinearRgba::WHITE,
        alpha_mode: AlphaMode::Mask(0.5),
        ..matte.clone()
    };
    let (reference, matte) = (add(studio, reference), add(studio, matte));
    for (is_flipped, has_material) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut mesh = Mesh::from(Rectangle::new(16.0 * 8.0, 28.0 * 8.0));
        let side = if is_flipped { -1.0 } else { 1.0 };
        mesh.insert_attribute(Mesh::ATTRIBUTE_TANGENT, vec![[side, 0.0, 0.0, side]; 4]);
        let positions = mesh
            .attribute(Mesh::ATTRIBUTE_POSITION)
            .unwrap()
            .as_float3()
            .unwrap();
        let uvs = positions
            .iter()
            .map(|[x, y, _]| [0.5 + side * x.signum() / 2.0, 0.5 - y.signum() / 2.0]);
        let uvs = Vec::from_iter(uvs);
        let mesh = add(
            studio,
            mesh.with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs),
        );
        let left = Transform::from_translation(eye.rotation * LEFT).with_rotation(eye.rotation);
        studio.spawn((Mesh3d(mesh), MeshMaterial3d(reference.clone()), left));
        let mut billboard = studio.spawn((
            (BakedSprite::new(frame), Billboard::new(0.125)),
            Sprite {
                flip_x: is_flipped,
                ..default()
            },
            Transform::from_translation(eye.rotation * RIGHT),
        ));
        if has_material {
            billboard.insert(BakedMaterial(matte.clone()));
        }
        studio.warm_up();
        studio.assert_halves_alike(2, &format!("a billboard, {is_flipped} {has_material}"));
    }
}
