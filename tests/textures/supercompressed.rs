//! KTX2 pages with zstd inside.

use spritebake::{Format, Limits, Packer, Sheet, Texture};

use crate::art::{ball, balls, gpu_textures, packer};
use crate::decode::{decode, first_file};
use crate::support::*;

/// Two layers of two levels.
fn array(texture: Texture) -> Packer {
    let sprites = [ball(40, [250, 60, 20]), ball(30, [30, 220, 90])];
    let packer = packer(texture, sprites).formats([Format::LibGdx]);
    packer.max_size(48, 48).texture_array(true).mip_levels(2)
}

#[test]
fn the_file_shrinks_and_no_pixel_changes() {
    for texture in gpu_textures().filter(|it| it.extension() == "ktx2") {
        let [plain, small] =
            [false, true].map(|on| array(texture).supercompress(on).pack().unwrap());
        let [plain, small] = [&plain, &small].map(first_file);
        assert!(small.len() < plain.len(), "{texture}");
        assert!(decode(small).layers == decode(plain).layers, "{texture}");
    }
}

#[test]
fn a_warm_cache_gives_the_same_file_and_notices_a_repaint() {
    let scratch = Scratch::new();
    for tint in [[250, 60, 20], [250, 60, 20], [20, 60, 250]] {
        let packer = packer(Texture::Ktx2Rgba8, [ball(20, tint)]).supercompress(true);
        let cold = packer.pack().unwrap();
        let warm = packer.cache(scratch.path("cache")).pack().unwrap();
        assert!(first_file(&warm) == first_file(&cold));
    }
}

#[test]
fn each_layer_is_read_back_and_damage_is_an_error() {
    let scratch = Scratch::new();
    let packed = array(Texture::Ktx2Rgba8)
        .supercompress(true)
        .pack()
        .unwrap();
    packed.write_to(scratch.path("")).unwrap();
    let open = || Sheet::open(scratch.path("sheet.atlas"));
    assert_eq!(packed.pages().len(), 2);
    assert!(open().unwrap().pages() == packed.pages());

    let sound = first_file(&packed);
    scratch.write("sheet.ktx2", &sound[..sound.len() - 20]);
    assert_mentions(open().unwrap_err(), &["sheet.ktx2", "damaged"]);
    let refuses = |&at: &usize| {
        let mut damaged = sound.to_vec();
        damaged[at] ^= 0xa5;
        scratch.write("sheet.ktx2", damaged);
        open().is_err()
    };
    assert!((0..sound.len()).step_by(23).filter(refuses).count() > 5);
}

#[test]
fn layers_that_no_page_uses_count_towards_the_limit_since_they_are_inflated_too() {
    let scratch = Scratch::new();
    let packer = array(Texture::Ktx2Rgba8).formats([Format::Sparrow]);
    let packed = packer.supercompress(true).pack().unwrap();
    packed.write_to(scratch.path("")).unwrap();
    std::fs::remove_file(scratch.path("sheet-1.xml")).unwrap();
    let limits = Limits::default().max_total_pixels(packed.pages()[0].size().area());
    let error = Sheet::open_with_limits(scratch.path("sheet-0.xml"), &limits).unwrap_err();
    assert_mentions(error, &["sheet.ktx2", "2 layers", "`max_total_pixels`"]);
}

#[test]
fn only_ktx2_can_be_supercompressed() {
    for texture in [Texture::Png, Texture::DdsBc7, Texture::KtxEtc2] {
        let error = balls(texture).supercompress(true).pack().unwrap_err();
        assert_mentions(error, &["`supercompress`", "KTX2", texture.name()]);
    }
    let error = balls(Texture::DdsBc3)
        .supercompress(true)
        .pack()
        .unwrap_err();
    assert_mentions(error, &["such as ktx2-bc3"]);
}
