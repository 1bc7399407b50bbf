//! Headers, arrays and the pixels of the top level.

use std::collections::HashSet;

use spritebake::{Size, Texture};

use crate::art::{ball, balls, block_side, gpu_textures, has_encoder, is_exact, packer, solid};
use crate::decode::{decode, first_file, levels, psnr};

#[test]
fn every_texture_has_its_own_name_and_the_customary_extension() {
    let names: HashSet<_> = Texture::ALL.iter().map(|texture| texture.name()).collect();
    assert_eq!(names.len(), Texture::ALL.len());
    for &texture in Texture::ALL {
        assert!(texture.name().starts_with(texture.extension()));
        let needs_palette = !gpu_textures().any(|other| other == texture);
        if !has_encoder(texture) || (needs_palette && !cfg!(feature = "palette")) {
            continue;
        }
        let packed = balls(texture).pack().unwrap();
        assert_eq!(
            packed.atlas().pages()[0].file_name(),
            format!("sheet.{}", texture.extension())
        );
    }
}

#[test]
fn rgba8_is_exact_and_blocks_are_close() {
    for texture in gpu_textures() {
        let packed = balls(texture).pack().unwrap();
        let (page, decoded) = (&packed.pages()[0], levels(&packed));
        assert_eq!(decoded.len(), 1);
        let least = match texture {
            Texture::DdsBc1 | Texture::Ktx2Bc1 => 22.0,
            Texture::KtxEtc2 | Texture::Ktx2Etc2 | Texture::KtxAstc6x6 | Texture::Ktx2Astc6x6 => {
                30.0
            }
            _ => 36.0,
        };
        let quality = psnr(page, &decoded[0], false);
        assert!(quality > least, "{texture}: {quality} dB");
        assert_eq!(*page == decoded[0], is_exact(texture), "{texture}");
    }
}

#[test]
fn a_page_of_many_tiles_is_put_together_in_order() {
    let wanted = [Texture::DdsBc3, Texture::Ktx2Astc6x6, Texture::KtxEtc2];
    for texture in wanted.into_iter().filter(|&it| has_encoder(it)) {
        let sprites = [ball(139, [255, 200, 40]), ball(70, [0, 90, 255])];
        let packed = packer(texture, sprites).pack().unwrap();
        let quality = psnr(&packed.pages()[0], &levels(&packed)[0], false);
        assert!(quality > 38.0, "{texture}: {quality} dB");
    }
}

#[test]
fn srgb_and_premultiplied_alpha_are_recorded() {
    for texture in gpu_textures() {
        for (srgb, premultiplied) in [(false, false), (false, true), (true, false), (true, true)] {
            let sprite = solid(4, 4, [9; 4]);
            let packed = packer(texture, [sprite])
                .srgb(srgb)
                .premultiply(premultiplied)
                .pack()
                .unwrap();
            let decoded = decode(first_file(&packed));
            assert_eq!(
                (decoded.srgb, decoded.premultiplied),
                (srgb, premultiplied),
                "{texture}"
            );
        }
    }
}

#[test]
fn dds_headers_are_legacy_ones_where_those_can_say_it_all() {
    for (texture, straight, premultiplied) in [
        (Texture::DdsRgba8, &[0; 4], b"DX10"),
        (Texture::DdsBc1, b"DXT1", b"DX10"),
        (Texture::DdsBc2, b"DXT3", b"DXT2"),
        (Texture::DdsBc3, b"DXT5", b"DXT4"),
        (Texture::DdsBc7, b"DX10", b"DX10"),
    ] {
        for (premultiply, four_cc) in [(false, straight), (true, premultiplied)] {
            let packed = packer(texture, [solid(8, 8, [9; 4])])
                .premultiply(premultiply)
                .mip_levels(2)
                .pack()
                .unwrap();
            assert_eq!(&first_file(&packed)[84..88], four_cc, "{texture}");
        }
    }
}

#[test]
fn a_sprite_as_large_as_the_limit_still_fits() {
    for texture in [Texture::DdsRgba8, Texture::DdsBc3] {
        let packed = packer(texture, [solid(64, 64, [9; 4])])
            .max_size(64, 64)
            .mip_levels(3)
            .pack()
            .unwrap();
        assert_eq!(packed.pages()[0].size(), Size::new(64, 64));
    }
}

#[test]
fn a_full_page_and_a_nearly_empty_one_become_equal_layers_of_one_file() {
    for texture in gpu_textures() {
        let side = 8 * block_side(texture);
        let sprites = [
            solid(side, side, [255, 0, 0, 255]),
            solid(4, 4, [0, 0, 255, 255]),
        ];
        let packed = packer(texture, sprites)
            .max_size(side, side)
            .mip_levels(2)
            .texture_array(true)
            .pack()
            .unwrap();
        let name = format!("sheet.{}", texture.extension());
        assert!(
            packed
                .atlas()
                .pages()
                .iter()
                .all(|page| page.file_name() == name)
        );
        assert_eq!(
            packed
                .files()
                .iter()
                .filter(|file| file.name.ends_with(texture.extension()))
                .count(),
            1
        );

        let layers = decode(first_file(&packed)).layers;
        assert_eq!(layers.len(), 2);
        for (layer, page) in layers.iter().zip(packed.pages()) {
            assert!(psnr(&layer[0], page, false) > 45.0, "{texture}");
            assert_eq!(layer[1].size(), Size::new(side / 2, side / 2));
        }
    }
}

#[test]
fn without_an_array_each_page_is_a_file() {
    let sprites = [solid(32, 32, [255; 4]), solid(20, 20, [9; 4])];
    let packed = packer(Texture::Ktx2Rgba8, sprites)
        .max_size(32, 32)
        .pack()
        .unwrap();
    assert_eq!(packed.pages().len(), 2);
    for (index, page) in packed.pages().iter().enumerate() {
        let file = packed.file(&format!("sheet-{index}.ktx2")).unwrap();
        assert_eq!(decode(file).layers, [[page.clone()]]);
    }
}

#[test]
fn the_number_of_threads_changes_no_byte() {
    let wanted = [Texture::DdsBc3, Texture::Ktx2Astc4x4, Texture::KtxEtc2];
    for texture in wanted.into_iter().filter(|&it| has_encoder(it)) {
        let packer = packer(texture, [ball(80, [255, 200, 40])]).mip_levels(2);
        let pack = |jobs| packer.clone().jobs(jobs).pack().unwrap();
        assert!(first_file(&pack(1)) == first_file(&pack(5)), "{texture}");
    }
}

#[test]
fn a_style_sheet_warns_of_pages_that_no_browser_shows() {
    let packer = crate::art::balls(Texture::DdsRgba8).formats([spritebake::Format::Css]);
    crate::support::assert_mentions(
        packer.pack().unwrap().warnings().concat(),
        &["style sheet", "dds-rgba8"],
    );
}
