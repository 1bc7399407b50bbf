//! Pieces and outlines in descriptors and bundles, written and read back.

use fastrand::Rng;
use serde_json::{Value, json};
use spritebake::format::{Descriptor, FileNames};
use spritebake::{Bundle, Compression, Format, Image, Packer, Sheet};

use crate::art::{families, packer, shape};
use crate::sampler::pieces;
use crate::support::{BLUE, CLEAR, RED, Scratch, assert_mentions, decode_png, drawn, frame, pixel};

const MESH_FORMATS: [Format; 4] = [
    Format::Json,
    Format::JsonArray,
    Format::Multiatlas,
    Format::Plist,
];

/// The families, and a sprite that is larger than the pages of [`on_small_pages`].
fn with_background() -> Vec<(String, Image)> {
    let mut sprites = families(0);
    sprites.push(("sky".into(), shape(&mut Rng::with_seed(5), 420, 150)));
    sprites
}

fn on_small_pages(sprites: &[(String, Image)]) -> Packer {
    packer(sprites)
        .name("a")
        .trim(true)
        .rotate(true)
        .dice(true)
        .max_size(110, 110)
}

#[track_caller]
fn assert_unpacks(scratch: &Scratch, descriptor: &str, sprites: &[(String, Image)]) {
    let sheet = Sheet::open(scratch.path(descriptor)).unwrap();
    assert_eq!(sheet.warnings(), [""; 0]);
    assert_eq!(sheet.atlas().frames().len(), sprites.len());
    sheet.unpack(scratch.path("loose")).unwrap();
    for (name, image) in sprites {
        let unpacked = decode_png(&scratch.read(format!("loose/{name}.png")));
        assert!(
            crate::support::without_hidden_colour(&unpacked) == *image,
            "{name} in {descriptor}"
        );
    }
}

#[test]
fn json_has_two_triangles_for_each_piece_and_an_empty_rectangle() {
    let packed = packer(&families(0)).name("a").dice(true).pack().unwrap();
    let json: Value = serde_json::from_slice(packed.file("a.json").unwrap()).unwrap();
    let (entry, pieces) = (&json["frames"]["bee_2"], pieces(&frame(&packed, "bee_2")));
    assert_eq!([&entry["frame"]["w"], &entry["frame"]["h"]], [0, 0]);
    assert_eq!(
        entry["triangles"].as_array().unwrap().len(),
        2 * pieces.len()
    );
    for (piece, first) in pieces.iter().zip((0..).step_by(4)) {
        let (offset, rect) = (piece.offset(), piece.rect());
        assert_eq!(entry["vertices"][first], json!([offset.x, offset.y]));
        assert_eq!(
            entry["verticesUV"][first + 2],
            json!([rect.right(), rect.bottom()])
        );
        assert_eq!(
            entry["triangles"][first / 2 + 1],
            json!([first, first + 2, first + 3])
        );
    }
}

#[test]
fn diced_sheets_unpack_to_their_sprites() {
    let sprites = with_background();
    for format in MESH_FORMATS.into_iter().chain([Format::Bundle]) {
        let (scratch, packed) = (
            Scratch::new(),
            on_small_pages(&sprites).formats([format]).pack().unwrap(),
        );
        assert!(
            pieces(&frame(&packed, "sky"))
                .iter()
                .any(|piece| piece.page() != frame(&packed, "sky").page())
        );
        packed.write_to(scratch.path("")).unwrap();
        // A plist does not name the other pages, so it gets sprites that need only one.
        if format == Format::Plist {
            on_small_pages(&sprites)
                .max_size(512, 512)
                .formats([format])
                .pack_to(scratch.path("one"))
                .unwrap();
            assert_unpacks(&scratch, "one/a.plist", &sprites);
        } else {
            assert_unpacks(
                &scratch,
                &format.file_names(&FileNames::new("a"), packed.pages().len())[0],
                &sprites,
            );
        }
    }
}

#[test]
fn outlined_sheets_unpack_to_their_sprites_and_keep_their_outlines() {
    let sprites = families(1);
    for format in MESH_FORMATS.into_iter().chain([Format::Bundle]) {
        let scratch = Scratch::new();
        let packer = packer(&sprites)
            .name("a")
            .trim(true)
            .rotate(true)
            .outline(9);
        let packed = packer.formats([format]).pack().unwrap();
        packed.write_to(scratch.path("")).unwrap();
        let file = &format.file_names(&FileNames::new("a"), 1)[0];
        assert_unpacks(&scratch, file, &sprites);
        let sheet = Sheet::open(scratch.path(file)).unwrap();
        for (read, written) in sheet.atlas().frames().iter().zip(packed.atlas().frames()) {
            assert_eq!(read.outline().unwrap(), written.outline().unwrap());
        }
    }
}

#[test]
fn a_diced_bundle_gives_its_pages_back_exactly() {
    let sprites = with_background();
    for (compression, trims) in [
        (Compression::Fast, true),
        (Compression::Small, false),
        (Compression::Smallest, true),
    ] {
        let packer = on_small_pages(&sprites)
            .trim(trims)
            .formats([Format::Bundle]);
        let packed = packer.compression(compression).pack().unwrap();
        let bundle = Bundle::decode(packed.file("a.bin").unwrap()).unwrap();
        assert!(bundle.pages() == packed.pages());
        assert_eq!(bundle.atlas().frames(), packed.atlas().frames());
    }
}

#[test]
fn a_diced_sheet_is_converted_and_repacked() {
    let (scratch, sprites) = (Scratch::new(), with_background());
    on_small_pages(&sprites)
        .formats([Format::Multiatlas])
        .pack_to(scratch.path(""))
        .unwrap();
    let convert = |format| Packer::from_sheet(scratch.path("a.json")).formats([format]);
    convert(Format::Bundle)
        .pack_to(scratch.path("converted"))
        .unwrap();
    assert_unpacks(&scratch, "converted/a.bin", &sprites);
    assert_mentions(
        convert(Format::Sparrow).pack().unwrap_err(),
        &["diced", "sparrow"],
    );

    let repacked = Packer::empty()
        .repack_sheet(scratch.path("a.json"))
        .name("b")
        .formats([Format::Sparrow]);
    repacked.pack_to(scratch.path("repacked")).unwrap();
    assert_unpacks(&scratch, "repacked/b.xml", &sprites);
}

/// Two triangles that share one square of the page, as a polygon packer would lay them.
fn nested_sheet() -> Scratch {
    let scratch = Scratch::new();
    let page = drawn(12, 12, |x, y| match x + y {
        ..=8 => RED,
        14.. => BLUE,
        _ => CLEAR,
    });
    scratch.draw("nested.png", &page);
    let entry = |corners: [[u32; 2]; 3]| {
        json!({
            "frame": {"x": 0, "y": 0, "w": 12, "h": 12},
            "vertices": corners, "verticesUV": corners, "triangles": [[0, 1, 2]],
        })
    };
    let frames = json!({"red": entry([[0, 0], [11, 0], [0, 11]]), "blue": entry([[12, 1], [12, 12], [1, 12]])});
    scratch.write(
        "nested.json",
        json!({"frames": frames, "meta": {"image": "nested.png"}}).to_string(),
    );
    scratch
}

#[test]
fn a_polygon_keeps_its_neighbour_out_of_an_unpacked_or_repacked_sprite() {
    let scratch = nested_sheet();
    let page = decode_png(&scratch.read("nested.png"));
    let only = |colour| {
        drawn(12, 12, |x, y| {
            if pixel(&page, x, y) == colour {
                colour
            } else {
                CLEAR
            }
        })
    };
    let sprites = [
        ("red".to_owned(), only(RED)),
        ("blue".to_owned(), only(BLUE)),
    ];
    assert_unpacks(&scratch, "nested.json", &sprites);
    Packer::empty()
        .repack_sheet(scratch.path("nested.json"))
        .name("b")
        .pack_to(scratch.path("repacked"))
        .unwrap();
    assert_unpacks(&scratch, "repacked/b.json", &sprites);

    let convert = |format| Packer::from_sheet(scratch.path("nested.json")).formats([format]);
    convert(Format::Plist)
        .pack_to(scratch.path("converted"))
        .unwrap();
    assert_unpacks(&scratch, "converted/nested.plist", &sprites);
    assert_mentions(
        convert(Format::Sparrow).pack().unwrap().warnings().concat(),
        &["sparrow", "polygons", "blue"],
    );
}

#[test]
fn a_broken_mesh_is_refused_with_its_frames_name() {
    let square = json!([[0, 0], [4, 0], [4, 4], [0, 4]]);
    let read = |side: u32, uvs: Value, triangles: Value| {
        let entry = json!({
            "frame": {"x": 0, "y": 0, "w": side, "h": side}, "sourceSize": {"w": 4, "h": 4},
            "vertices": square, "verticesUV": uvs, "triangles": triangles,
        });
        let file = json!({"frames": {"gem": entry}, "meta": {"size": {"w": 8, "h": 8}}});
        Descriptor::read(file.to_string().as_bytes()).and_then(|read| read.to_atlas().map(|_| read))
    };
    let quad = json!([[0, 1, 2], [0, 2, 3]]);
    assert!(read(0, square.clone(), quad.clone()).is_ok());
    for (side, uvs, triangles, cause) in [
        (4, json!([[0, 0]]), quad.clone(), "as many"),
        (4, square.clone(), json!([[0, 1, 4]]), "does not exist"),
        (4, square.clone(), json!([[0, 1, -1]]), "triangles"),
        (0, square.clone(), json!([[0, 1, 2]]), "rectangles"),
        (
            0,
            json!([[6, 0], [10, 0], [10, 4], [6, 4]]),
            quad.clone(),
            "outside",
        ),
    ] {
        assert_mentions(read(side, uvs, triangles).unwrap_err(), &["gem", cause]);
    }
    assert_mentions(
        read(4, square.clone(), json!([[0, 1]])).unwrap_err(),
        &["line 1", "triangles", "3 numbers"],
    );
    let astray = read(2, square.clone(), quad).unwrap();
    assert_mentions(astray.warnings.concat(), &["gem", "read as rectangles"]);
}
