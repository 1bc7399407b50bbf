//! Device presets, and options that cannot be met.

use spritebake::{Device, Packer, Texture};

use crate::art::{balls, packer, solid};

#[track_caller]
fn assert_refused(packer: Packer, words: &[&str]) {
    let message = packer.pack().map(drop).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn a_device_sets_the_largest_page() {
    let sides = [2048, 2048, 4096, 8192, 8192, 16384, 16384, 2048];
    assert_eq!(Device::ALL.len(), sides.len());
    for (&device, side) in Device::ALL.iter().zip(sides) {
        let strip = |width| packer(Texture::DdsRgba8, [solid(width, 1, [255; 4])]).device(device);
        assert_eq!(strip(side).pack().unwrap().pages()[0].size().width, side);
        assert_refused(strip(side + 1), &[&side.to_string()]);
    }
}

#[test]
fn a_maximum_size_may_be_below_the_devices_but_not_above() {
    let on_9_3 = |side| {
        balls(Texture::Png)
            .device(Device::D3d9_3)
            .max_size(24, side)
    };
    assert!(on_9_3(24).pack().unwrap().pages().len() > 1);
    assert_refused(on_9_3(4097), &["d3d9.3", "4096x4096", "24x4097"]);
}

#[test]
fn bc7_needs_feature_level_11() {
    for &device in Device::ALL {
        let packer = packer(Texture::DdsBc7, [solid(4, 4, [9; 4])]).device(device);
        if device.name().starts_with("d3d11") {
            packer.pack().unwrap();
        } else {
            assert_refused(packer, &["BC7", "d3d11.0", device.name(), "dds-bc3"]);
        }
    }
}

#[test]
fn mips_make_pages_powers_of_two_on_feature_level_9_only() {
    let width = |device, levels| {
        let packer = packer(Texture::DdsBc3, [solid(40, 40, [9; 4])])
            .device(device)
            .mip_levels(levels);
        packer.pack().unwrap().pages()[0].size().width
    };
    assert_eq!(width(Device::D3d9_3, 2), 64);
    assert_eq!(width(Device::D3d9_3, 1), 40);
    assert_eq!(width(Device::D3d10_0, 2), 40);
}

#[test]
fn arrays_need_a_device_with_enough_layers() {
    assert_refused(
        balls(Texture::DdsBc3)
            .texture_array(true)
            .device(Device::D3d9_3),
        &["d3d10.0", "d3d9.3"],
    );
    let layers = |count: u16| {
        let sprites =
            (0..count).map(|index| solid(2, 2, [index as u8, (index >> 8) as u8, 0, 255]));
        packer(Texture::Ktx2Rgba8, sprites)
            .max_size(2, 2)
            .texture_array(true)
            .device(Device::WebGl2)
    };
    assert_eq!(layers(256).pack().unwrap().pages().len(), 256);
    assert_refused(layers(257), &["256"]);
}

#[test]
fn a_png_holds_neither_mips_nor_layers() {
    assert_refused(
        balls(Texture::Png).mip_levels(2),
        &["PNG", "mip levels", "dds-rgba8"],
    );
    assert_refused(
        balls(Texture::Png).texture_array(true),
        &["PNG", "texture array"],
    );
}

#[test]
fn an_impossible_number_of_mip_levels_is_refused() {
    for levels in [0, 16, u32::MAX] {
        assert_refused(
            balls(Texture::DdsBc3).mip_levels(levels),
            &[&levels.to_string(), "15"],
        );
    }
    assert_refused(
        balls(Texture::DdsBc3).mip_levels(6).max_size(64, 64),
        &["128x128", "64x64", "fewer levels"],
    );
    assert_refused(
        balls(Texture::DdsBc3).mip_levels(12),
        &["8192x8192", "2048x2048", "fewer levels"],
    );
}

#[test]
fn a_dds_page_past_direct3ds_limit_gets_a_warning() {
    let warnings = |texture, width: u32| {
        let strips = [solid(width / 2, 1, [9; 4]), solid(width / 2, 1, [7; 4])];
        let packer = packer(texture, strips).padding(0).max_size(20_000, 1);
        packer.pack().unwrap().warnings().concat()
    };
    let warning = warnings(Texture::DdsRgba8, 16_386);
    assert!(
        warning.contains("sheet.dds is 16386x1") && warning.contains("16384"),
        "{warning}"
    );
    assert_eq!(warnings(Texture::DdsRgba8, 16_384), "");
    assert_eq!(warnings(Texture::Ktx2Rgba8, 16_386), "");
}
