//! What is special to ASTC, ETC2 and KTX 1. The other modules test them beside BC.

use spritebake::Texture;

use crate::art::balls;
use crate::support::*;

#[test]
#[cfg(not(any(feature = "astc", feature = "etc2")))]
fn writing_or_reading_blocks_for_phones_names_the_feature() {
    use spritebake::{Format, Sheet};

    for (texture, vulkan_format, feature) in [
        (Texture::Ktx2Astc4x4, 157, "`astc`"),
        (Texture::Ktx2Etc2, 151, "`etc2`"),
    ] {
        assert_mentions(
            balls(texture).pack().unwrap_err(),
            &[texture.name(), feature],
        );

        let scratch = Scratch::new();
        let packer = balls(Texture::Ktx2Bc3).formats([Format::Json]);
        packer.pack_to(scratch.path("")).unwrap();
        let mut file = scratch.read("sheet.ktx2");
        file[12] = vulkan_format;
        scratch.write("sheet.ktx2", file);
        let error = Sheet::open(scratch.path("sheet.json")).unwrap_err();
        assert_mentions(error, &["sheet.ktx2", feature]);
    }
}

#[test]
fn only_ktx_1_can_be_flipped() {
    for texture in [Texture::Png, Texture::Ktx2Bc3] {
        let error = balls(texture).flip_y(true).pack().unwrap_err();
        assert_mentions(error, &["`flip_y`", texture.name()]);
    }
}

#[test]
#[cfg(feature = "etc2")]
fn a_flipped_page_is_stored_from_the_bottom_and_read_back_upright() {
    use crate::decode::{levels, psnr};

    let scratch = Scratch::new();
    let packer = balls(Texture::KtxEtc2).flip_y(true).mip_levels(2);
    let packed = packer.pack().unwrap();
    let (page, size) = (&packed.pages()[0], packed.pages()[0].size());
    let flipped = drawn(size.width, size.height, |x, y| {
        pixel(page, x, size.height - 1 - y)
    });
    assert!(psnr(&flipped, page, false) < 20.0);
    assert!(psnr(&flipped, &levels(&packed)[0], false) > 30.0);

    packed.write_to(scratch.path("")).unwrap();
    let sheet = spritebake::Sheet::open(scratch.path("sheet.json")).unwrap();
    assert!(psnr(page, &sheet.pages()[0], false) > 30.0);
}

#[test]
#[cfg(feature = "astc")]
fn blocks_of_six_align_at_every_scale_and_rule_out_powers_of_two() {
    let packer = balls(Texture::Ktx2Astc6x6);
    let packed = packer.clone().scales([1.0, 0.5]).pack().unwrap();
    for frame in packed.atlas().frames() {
        assert_eq!((frame.rect().x % 12, frame.rect().y % 12), (0, 0));
    }
    assert!(packed.file("sheet@0.5x.ktx2").is_some());
    let error = packer.power_of_two(true).pack().unwrap_err();
    assert_mentions(error, &["`power_of_two`", "ktx2-astc4x4"]);
}

#[test]
#[cfg(feature = "astc")]
fn direct3d_has_no_blocks_for_phones() {
    use spritebake::Device;

    let on = |device| balls(Texture::KtxAstc4x4).device(device).pack();
    assert_mentions(
        on(Device::D3d11_1).unwrap_err(),
        &["ktx-astc4x4", "d3d11.1"],
    );
    on(Device::WebGl2).unwrap();
}

#[test]
#[cfg(feature = "astc")]
fn diced_pieces_keep_whole_blocks_of_six() {
    let is_painted = |x: u32, y: u32| x.min(y) > 4 && x.abs_diff(y) < 9 && x % 100 < 17;
    let spots = drawn(120, 120, |x, y| match is_painted(x, y) {
        true => [x as u8, y as u8, 0, 255],
        false => CLEAR,
    });
    let packer = packer_of([("spots", spots)]).texture(Texture::Ktx2Astc6x6);
    let packed = packer.dice(true).pack().unwrap();
    let spots = packed.atlas().frames()[0];
    assert!(spots.is_diced());
    for (piece, _) in spots.pieces(spritebake::Transform::at(0.0, 0.0)) {
        let (rect, offset) = (piece.rect(), piece.offset());
        assert_eq!((rect.x % 6, rect.y % 6), (offset.x % 6, offset.y % 6));
    }
}

#[test]
#[cfg(feature = "etc2")]
fn etc2_keeps_flat_colours_close_and_hard_edges_exact() {
    let mut random = fastrand::Rng::with_seed(3);
    let colours: Vec<[u8; 3]> = (0..256).map(|_| [(); 3].map(|()| random.u8(..))).collect();
    let art = crate::art::paint(64, 64, |x, y| {
        let [red, green, blue] = colours[(y / 4 * 16 + x / 4) as usize];
        [red, green, blue, 255 * u8::from(random.bool())]
    });
    let packer = packer_of([("art", art.clone())]).texture(Texture::KtxEtc2);
    let packed = packer.bleed(false).pack().unwrap();
    let stored = &crate::decode::levels(&packed)[0];
    for (got, wanted) in crate::decode::pixels(stored)
        .iter()
        .zip(crate::decode::pixels(&art))
    {
        let is_close = (0..3).all(|channel| got[channel].abs_diff(wanted[channel]) <= 4);
        assert!(
            got[3] == wanted[3] && (is_close || wanted[3] == 0),
            "{got:?} for {wanted:?}"
        );
    }
}
