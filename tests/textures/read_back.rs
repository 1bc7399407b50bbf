//! Sheets whose pages are DDS, KTX or KTX2 files.

use spritebake::{ErrorKind, Format, Image, Limits, Packer, Sheet, Texture};

use crate::art::{gpu_textures, has_encoder};
use crate::decode::{decode, is_near};
use crate::support::*;

fn sprites() -> [(&'static str, Image); 3] {
    [
        ("a", solid(12, 12, [255, 0, 0, 255])),
        ("b", solid(12, 12, [0, 0, 255, 255])),
        ("c", solid(12, 12, [255, 255, 255, 136])),
    ]
}

#[test]
fn every_texture_opens_with_its_stored_pixels_and_alpha_mode() {
    assert!(gpu_textures().count() >= 10);
    for texture in gpu_textures() {
        for (premultiply, srgb) in [(false, false), (false, true), (true, false), (true, true)] {
            let scratch = Scratch::new();
            let packer = packer_of(sprites()).texture(texture).mip_levels(2);
            // Sparrow cannot say that the pages are premultiplied, so the texture must.
            let packed = packer
                .premultiply(premultiply)
                .srgb(srgb)
                .formats([Format::Sparrow])
                .pack()
                .unwrap();
            packed.write_to(scratch.path("")).unwrap();
            let sheet = Sheet::open(scratch.path("sprites.xml")).unwrap();
            let context = format!("{texture}, {premultiply}, {srgb}");
            let stored = &decode(&packed.files()[0].bytes).layers[0][0];
            assert!(
                is_near(
                    &sheet.pages()[0],
                    stored,
                    u8::from(context.contains("astc"))
                ),
                "{context}"
            );
            assert_eq!(
                sheet.atlas().alpha_mode(),
                packed.atlas().alpha_mode(),
                "{context}"
            );
        }
    }
}

#[test]
fn each_page_of_an_array_is_its_own_layer_whichever_descriptor_is_opened() {
    for texture in [Texture::DdsRgba8, Texture::Ktx2Rgba8] {
        for (format, file, frames) in [
            (Format::Json, "sprites-1.json", 3),
            (Format::Multiatlas, "sprites.json", 3),
            (Format::LibGdx, "sprites.atlas", 3),
            (Format::Sparrow, "sprites-2.xml", 1),
        ] {
            let scratch = Scratch::new();
            let packer = packer_of(sprites())
                .texture(texture)
                .texture_array(true)
                .mip_levels(2);
            packer
                .max_size(16, 16)
                .formats([format])
                .pack_to(scratch.path(""))
                .unwrap();
            let sheet = Sheet::open(scratch.path(file)).unwrap();
            assert_eq!(sheet.atlas().frames().len(), frames);
            for (name, sprite) in sprites() {
                if let Some(frame) = sheet.atlas().get(name) {
                    assert!(
                        restore(sheet.pages(), &frame) == sprite,
                        "{texture} {format} {name}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_sheet_of_textures_unpacks_converts_and_previews() {
    for (format, file) in [(Format::Json, "sprites.json"), (Format::Spr, "sprites.spr")] {
        let scratch = Scratch::new();
        let packer = packer_of(sprites())
            .texture(Texture::Ktx2Rgba8)
            .premultiply(true);
        let packed = packer.formats([format]).pack().unwrap();
        packed.write_to(scratch.path("")).unwrap();
        let sheet = Sheet::open(scratch.path(file)).unwrap();
        sheet.unpack(scratch.path("loose")).unwrap();
        assert!(decode_png(&scratch.read("loose/c.png")) == sprites()[2].1);

        let converted =
            Packer::from_sheet(scratch.path(file)).formats([Format::Plist, Format::Preview]);
        let converted = converted.pack().unwrap();
        assert!(decode_png(converted.file("sprites.png").unwrap()) == packed.pages()[0]);
        assert_mentions(
            String::from_utf8_lossy(converted.file("sprites.html").unwrap()),
            &["base64,iVBOR"],
        );
    }
}

#[test]
fn a_damaged_or_huge_texture_is_an_error_that_names_it() {
    for (texture, file) in [
        (Texture::DdsBc3, "sprites.dds"),
        (Texture::Ktx2Bc3, "sprites.ktx2"),
        (Texture::KtxEtc2, "sprites.ktx"),
        (Texture::Ktx2Astc6x6, "sprites.ktx2"),
    ]
    .into_iter()
    .filter(|&(it, _)| has_encoder(it))
    {
        let scratch = Scratch::new();
        packer_of(sprites())
            .texture(texture)
            .srgb(true)
            .formats([Format::Json])
            .pack_to(scratch.path(""))
            .unwrap();
        let open = |limits| Sheet::open_with_limits(scratch.path("sprites.json"), &limits);
        let error = open(Limits::default().max_image_side(15)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert_mentions(error, &[file, "max_image_side"]);

        let sound = scratch.read(file);
        for end in [10, 100, sound.len() - 1] {
            scratch.write(file, &sound[..end]);
            assert_mentions(open(Limits::default()).unwrap_err(), &[file, "damaged"]);
        }
        let mut refused = 0;
        for at in 0..200 {
            for byte in [0, 0xff] {
                let mut damaged = sound.clone();
                damaged[at] = byte;
                scratch.write(file, damaged);
                refused += usize::from(open(Limits::default()).is_err());
            }
        }
        assert!(refused > 30, "{texture}: {refused}");
    }
}

#[test]
fn a_ktx2_page_is_read_as_its_metadata_arranges_it() {
    let art = unique(4, 3, 7);
    let packer = packer_of([("a", art.clone())]).texture(Texture::Ktx2Rgba8);
    let packed = packer.formats([Format::Json]).pack().unwrap();
    let open = |entry: &str, stored: &Image| {
        let mut file = packed.file("sprites.ktx2").unwrap().to_vec();
        let (end, entry) = (file.len(), entry.as_bytes());
        file[end - stored.rgba().len()..].copy_from_slice(stored.rgba());
        // The header's offset and length of the key and value data.
        file[56..60].copy_from_slice(&(end as u32).to_le_bytes());
        file[60..64].copy_from_slice(&(4 + entry.len() as u32).to_le_bytes());
        file.extend([&(entry.len() as u32).to_le_bytes(), entry].concat());
        let scratch = Scratch::new();
        scratch.write("sprites.ktx2", file);
        scratch.write("sprites.json", packed.file("sprites.json").unwrap());
        Sheet::open(scratch.path("sprites.json"))
    };
    for (orientation, left, top) in [
        ("rd", 0, 0),
        ("ru", 0, 2),
        ("ld", 3, 0),
        ("lu", 3, 2),
        ("S=r,T=u", 0, 2),
    ] {
        let stored = drawn(4, 3, |x, y| pixel(&art, x.abs_diff(left), y.abs_diff(top)));
        let sheet = open(&format!("KTXorientation\0{orientation}\0"), &stored);
        assert!(sheet.unwrap().pages()[0] == art, "{orientation}");
    }
    let stored = drawn(4, 3, |x, y| [7, y as u8, x as u8, 0]);
    assert!(open("KTXswizzle\0bgr1\0", &stored).unwrap().pages()[0] == art);
    let error = open("KTXorientation\0up\0", &art).unwrap_err();
    assert_mentions(error, &["sprites.ktx2", "KTXorientation"]);
}
