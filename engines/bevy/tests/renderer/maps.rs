//! A map of one colour, in which any seam would show.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use spritebake_bevy::{AtlasSource, BakedMap};

use crate::Studio;
use crate::art::baked;
use crate::field::{GREEN, field, layer};

const SIDE: u32 = 500;

pub fn check(studio: &mut Studio) {
    fn packer(name: &str) -> spritebake::Packer {
        let flipped = layer(r#"name="ground""#, SIDE, |at| {
            (2 + at % 2 * 2) | (at % 7) << 29
        });
        let veil = layer(
            r##"name="veil" visible="0" opacity="0.5" tintcolor="#00ff00""##,
            SIDE,
            |_| 2,
        );
        field(name, SIDE, &(flipped + &veil))
    }
    let (crisp, smooth) = (baked!(packer("crisp")), baked!(packer("smooth")));
    studio.load(crisp);
    studio.load(AtlasSource::from(smooth).with_sampler(ImageSampler::linear()));
    let centred = |zoom: f32, radians: f32| {
        let pose =
            Transform::from_rotation(Quat::from_rotation_z(radians)).with_scale(Vec3::splat(zoom));
        pose * Transform::from_xyz(-2000.37, 2000.81, 0.0)
    };
    let [crisp, smooth] = [crisp, smooth].map(|baked| BakedMap::new(baked.atlas().tile_maps()[0]));

    studio.spawn((crisp.clone().with_layers(["veil"]), centred(1.0, 0.0)));
    studio.warm_up();
    let half_of_green =
        Srgba::from(LinearRgba::from(Srgba::from_u8_array(GREEN)) * 0.5).to_u8_array()[1];
    assert_all(&studio.shoot(), [0, half_of_green, 0], "opacity and tint");
    for map in [crisp, smooth] {
        for (zoom, radians) in [
            (0.29, 0.0),
            (0.77, 0.3),
            (1.0, 0.0),
            (3.31, 0.0),
            (11.3, 1.0),
        ] {
            studio.spawn((map.clone(), centred(zoom, radians)));
            assert_all(
                &studio.shoot(),
                [GREEN[0], GREEN[1], GREEN[2]],
                &format!("zoom {zoom}"),
            );
        }
    }
}

fn assert_all(rgba: &[u8], colour: [u8; 3], case: &str) {
    let differs = |pixel: &&[u8; 4]| (0..3).any(|at| pixel[at].abs_diff(colour[at]) > 1);
    assert_eq!(rgba.as_chunks().0.iter().find(differs), None, "{case}");
}
