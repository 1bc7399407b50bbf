//! Indexed art on indexed pages, which keep its palette and its indexes.

use spritebake::{Image, Packed, Packer, Rule, Size, Texture};

use crate::make::{gif, png, words};

type Rgba = [u8; 4];

/// In no order that sorting would give, and with one colour twice.
const COLOURS: [Rgba; 4] = [
    [255, 255, 255, 255],
    [255, 0, 0, 255],
    [0, 0, 0, 255],
    [255, 0, 0, 255],
];
const ROW: [u8; 4] = [3, 2, 1, 0];

fn indexed_png(colours: &[Rgba], row: &[u8]) -> Vec<u8> {
    let rgb: Vec<u8> = colours.iter().flat_map(|it| &it[..3]).copied().collect();
    let alphas: Vec<u8> = colours.iter().map(|it| it[3]).collect();
    png::file(&[
        png::header(row.len() as u32, 1, 8, png::INDEXED),
        png::chunk(b"PLTE", &rgb),
        png::chunk(b"tRNS", &alphas),
        png::row(row),
    ])
}

fn bmp() -> Vec<u8> {
    let table = COLOURS.map(|[red, green, blue, _]| [blue, green, red, 0]);
    let headers = words(&[
        74, 0, 0, 0, 70, 0, 40, 0, 4, 0, 1, 0, 1, 8, 0, 0, 4, 0, 0, 0, 0, 0, 4, 0, 0, 0,
    ]);
    [b"BM", &headers[..], table.as_flattened(), &ROW].concat()
}

fn tga() -> Vec<u8> {
    let table = COLOURS.map(|[red, green, blue, _]| [blue, green, red]);
    let header = [0, 1, 1, 0, 0, 4, 0, 24, 0, 0, 0, 0, 4, 0, 1, 0, 8, 32];
    [&header, table.as_flattened(), &ROW].concat()
}

fn opaque_gif() -> Vec<u8> {
    let mut frame = gif::frame(0, &ROW, 0, gif::KEEP);
    frame[3] &= !1;
    let mut file = gif::file(4, 1, &[frame]);
    file[13..25].copy_from_slice(COLOURS.map(|[r, g, b, _]| [r, g, b]).as_flattened());
    file
}

fn packer(files: &[(&str, Vec<u8>)]) -> Packer {
    let empty = Packer::empty().name("art").texture(Texture::RawIndexed8);
    (files.iter()).fold(empty, |packer, (name, bytes)| {
        packer.file_bytes(*name, bytes.clone())
    })
}

fn palette(packed: &Packed) -> &[Rgba] {
    packed.file("art.palette").unwrap().as_chunks().0
}

/// The bytes of `page`, which has one for each pixel, in the top row of the sprite.
fn row_in<'a>(packed: &Packed, page: &'a [u8], sprite: &str) -> &'a [u8] {
    let rect = packed.atlas().get(sprite).unwrap().rect();
    let start = rect.y * packed.pages()[0].size().width + rect.x;
    &page[start as usize..][..rect.width as usize]
}

fn indexes<'a>(packed: &'a Packed, sprite: &str) -> &'a [u8] {
    row_in(packed, packed.file("art.raw").unwrap(), sprite)
}

fn colours(packed: &Packed, sprite: &str) -> Vec<Rgba> {
    let indexes = indexes(packed, sprite).iter();
    indexes
        .map(|&index| palette(packed)[usize::from(index)])
        .collect()
}

#[test]
fn every_indexed_type_keeps_its_indexes_even_of_equal_colours() {
    let mut files = vec![
        ("a.png", indexed_png(&COLOURS, &ROW)),
        ("a.gif", opaque_gif()),
        ("a.bmp", bmp()),
        ("a.tga", tga()),
    ];
    #[cfg(feature = "aseprite")]
    files.push(("a.aseprite", aseprite(9)));
    for file in files {
        let packed = packer(std::slice::from_ref(&file)).pack().unwrap();
        assert_eq!(palette(&packed), COLOURS, "{}", file.0);
        assert_eq!(indexes(&packed, "a"), ROW, "{}", file.0);
        assert_eq!(packed.warnings(), [""; 0]);
        let real = ROW.map(|index| COLOURS[usize::from(index)]);
        assert_eq!(packed.pages()[0].rgba(), real.as_flattened());
    }
}

#[cfg(feature = "aseprite")]
fn aseprite(transparent_index: u8) -> Vec<u8> {
    use crate::make::aseprite::{self, Header, LAYER, on};
    let header = Header {
        depth: 8,
        transparent_index,
        ..Header::rgba(4, 1)
    };
    header.with(&[
        aseprite::palette(&COLOURS),
        LAYER.chunk(),
        on(0).samples(4, 1, &ROW),
    ])
}

#[test]
fn the_transparent_index_stays_where_it_is() {
    let mut clear = COLOURS;
    clear[2][3] = 0;
    let mut packers = vec![
        packer(&[("a.png", indexed_png(&clear, &ROW))]),
        packer(&[("a.bmp", bmp())]).rule(Rule::new("a").colour_key([0, 0, 0])),
    ];
    #[cfg(feature = "aseprite")]
    packers.push(packer(&[("a.aseprite", aseprite(2))]));
    for packer in packers {
        let packed = packer.pack().unwrap();
        assert_eq!(
            (palette(&packed), indexes(&packed, "a")),
            (&clear[..], &ROW[..])
        );
    }
}

#[test]
fn sprites_that_differ_only_in_indexes_are_not_merged_even_through_the_cache() {
    let folder = tempfile::tempdir().unwrap();
    let art = folder.path().join("art");
    std::fs::create_dir(&art).unwrap();
    let save = |name, colours: &[Rgba], row: &[u8]| {
        std::fs::write(art.join(name), indexed_png(colours, row)).unwrap();
    };
    // One exporter cuts the palette short.
    save("a.png", &COLOURS[..2], &[1, 0]);
    save("b.png", &COLOURS, &[3, 0]);
    let plain = Packer::new(&art).cache(folder.path()).trim(true);
    let before = plain.pack().unwrap();
    for _ in 0..2 {
        let packed = plain.clone().texture(Texture::RawIndexed8).pack().unwrap();
        assert_eq!(palette(&packed), COLOURS);
        assert_eq!(
            (indexes(&packed, "a"), indexes(&packed, "b")),
            (&[1, 0][..], &[3, 0][..])
        );
    }
    assert!(plain.pack().unwrap().files() == before.files());

    let swapped = [COLOURS[1], COLOURS[0]];
    save("a.png", &swapped, &[0, 1]);
    save("b.png", &swapped, &[0, 1]);
    let packed = plain.texture(Texture::RawIndexed8).pack().unwrap();
    assert_eq!(
        (palette(&packed), indexes(&packed, "b")),
        (&swapped[..], &[0, 1][..])
    );
}

#[test]
fn other_art_takes_entries_after_the_palette() {
    let (blue, clear) = ([0, 0, 255, 255], [0; 4]);
    let other = Image::from_rgba(Size::new(3, 1), [blue, COLOURS[2], clear].concat()).unwrap();
    let packer = packer(&[("a.png", indexed_png(&COLOURS[..3], &[2, 1, 0]))]);
    let packed = packer.sprite("b", other).pack().unwrap();
    assert_eq!(palette(&packed), [&COLOURS[..3], &[blue, clear]].concat());
    assert_eq!(
        (indexes(&packed, "a"), indexes(&packed, "b")),
        (&[2, 1, 0][..], &[3, 2, 4][..])
    );
    assert_eq!(packed.warnings(), [""; 0]);
}

#[test]
fn a_file_with_another_palette_keeps_its_colours_and_is_named() {
    let odd = [COLOURS[1], COLOURS[0]];
    let packed = packer(&[
        ("a.png", indexed_png(&odd, &[0, 1])),
        ("b.png", indexed_png(&COLOURS, &[2, 0])),
        ("c.png", indexed_png(&COLOURS, &[1, 2])),
    ]);
    let packed = packed.pack().unwrap();
    assert_eq!(
        (indexes(&packed, "b"), colours(&packed, "a")),
        (&[2, 0][..], odd.to_vec())
    );
    assert!(
        packed
            .warnings()
            .concat()
            .starts_with("a.png: has another palette than \"b.png\"")
    );
}

#[test]
fn a_long_palette_is_cut_to_the_format_unless_its_end_is_used() {
    let pack = |row: &[u8]| {
        let packer = packer(&[("a.png", indexed_png(&COLOURS, row))]);
        packer.texture(Texture::RawIndexed1).pack().unwrap()
    };
    let packed = pack(&[1, 0]);
    assert_eq!(
        (palette(&packed), packed.warnings()),
        (&COLOURS[..2], &[][..])
    );
    assert_eq!(packed.file("art.raw").unwrap(), [0b1000_0000]);

    let packed = pack(&[3, 0]);
    assert!(
        packed
            .warnings()
            .concat()
            .contains("use index 3, and raw-indexed1 ends at 1")
    );
    assert_eq!(palette(&packed), [COLOURS[3], COLOURS[0]]);
}

#[cfg(feature = "palette")]
#[test]
fn png8_pages_keep_the_indexes_at_every_scale() {
    let mut clear = COLOURS;
    clear[2][3] = 0;
    let scaled = packer(&[("a.png", indexed_png(&clear, &ROW))]).texture(Texture::Png8);
    let scaled = scaled
        .resample(spritebake::Resample::Nearest)
        .scales([1.0, 2.0]);
    let scaled = scaled.padding(0).extrude(0).pack().unwrap();
    for (file, row) in [
        ("art.png", &ROW[..]),
        ("art@2x.png", &[3, 3, 2, 2, 1, 1, 0, 0]),
    ] {
        let page = scaled.file(file).unwrap().to_vec();
        let packed = packer(&[("page.png", page)]).pack().unwrap();
        assert_eq!(
            (palette(&packed), indexes(&packed, "page")),
            (&clear[..], row)
        );
    }
}

/// A `png8` page is indexed art itself, so converting it shows what it holds.
#[cfg(feature = "palette")]
#[test]
fn png8_pages_and_converted_sheets_keep_the_indexes() {
    let folder = tempfile::tempdir().unwrap();
    let distinct = &COLOURS[..3];
    let files = [
        ("a.png", indexed_png(distinct, &[2, 1, 0])),
        ("b.png", indexed_png(distinct, &[1, 2])),
    ];
    let packer = packer(&files).texture(Texture::Png8).padding(2).extrude(0);
    packer
        .formats([spritebake::Format::Sparrow])
        .pack_to(folder.path())
        .unwrap();
    let sheet = folder.path().join("art.xml");
    for packer in [
        Packer::from_sheet(&sheet),
        Packer::empty().repack_sheet(&sheet),
    ] {
        let packed = packer.texture(Texture::RawIndexed8).pack().unwrap();
        // The gaps between the sprites are transparent.
        assert_eq!(palette(&packed), [distinct, &[[0; 4]]].concat());
        assert_eq!(
            (indexes(&packed, "a"), indexes(&packed, "b")),
            (&[2, 1, 0][..], &[1, 2][..])
        );
    }
}

#[test]
fn equal_entries_stay_apart_beside_art_in_colours_very_near_theirs() {
    let near = |[red, green, blue, _]: Rgba| {
        (0..8).map(move |bits| {
            [
                red ^ (bits >> 2),
                green ^ (bits >> 1 & 1),
                blue ^ (bits & 1),
                255,
            ]
        })
    };
    let row = Vec::from_iter(COLOURS.into_iter().flat_map(near));
    let other = Image::from_rgba(Size::new(row.len() as u32, 1), row.concat()).unwrap();
    let packer = packer(&[("a.png", indexed_png(&COLOURS, &ROW))]);
    let packed = packer.sprite("b", other).pack().unwrap();
    assert_eq!(indexes(&packed, "a"), ROW);
    assert_eq!(colours(&packed, "b"), row);
}
