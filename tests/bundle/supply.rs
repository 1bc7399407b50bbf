//! The pages that the engine crates get from an embedded bundle, or from embedded files.

use std::sync::LazyLock;

use spritebake::{BakedAtlas, Image, LogLevel, Packed, PageContent, PageSet, PageSupply, Rule};

use crate::jpeg::photo;
use crate::support::*;

static PACKED: LazyLock<Packed> = LazyLock::new(|| {
    let scratch = Scratch::new();
    scratch.draw("sprites/hero.png", &unique(6, 4, 1));
    scratch.draw("sprites/hero_n.png", &unique(6, 4, 2));
    scratch.write("sprites/sky.jpg", photo(8, 8, 1));
    let packer = spritebake::Packer::new(scratch.path("sprites")).normal_map("_n");
    let packer = packer
        .scales([1.0, 2.0])
        .rule(Rule::new("sky").standalone(true));
    packer.pack().unwrap()
});

fn file(name: &str) -> &'static [u8] {
    PACKED.file(name).unwrap()
}

fn supply(sets: &'static [PageSet]) -> PageSupply {
    PageSupply::new(BakedAtlas::new("sprites", PACKED.atlas(), |_| &[], None).with_page_sets(sets))
}

fn pixels(pages: &[PageContent<'_>]) -> Vec<Image> {
    let decoded = pages.iter().map(|page| match *page {
        PageContent::Pixels(image) => image.clone(),
        PageContent::File { bytes, .. } => decode_png(bytes),
        _ => unreachable!(),
    });
    decoded.collect()
}

static BUNDLES: &[PageSet] = &[
    PageSet::new(1.0, None, &[], |_| &[]).with_bundle(|| file("sprites.bin")),
    PageSet::new(2.0, None, &[], |_| &[]).with_bundle(|| file("sprites@2x.bin")),
];

#[test]
fn bundles_and_files_give_the_same_colours_and_maps_at_each_scale() {
    static FILES: &[PageSet] = &[
        PageSet::new(1.0, None, &[], |page| {
            file(["sprites-0.png", "sprites-1.jpg"][page])
        }),
        PageSet::new(1.0, Some("_n"), &[], |page| {
            file(&format!("sprites-{page}_n.png"))
        }),
        PageSet::new(2.0, None, &[], |page| {
            file(&format!("sprites@2x-{page}.png"))
        }),
        PageSet::new(2.0, Some("_n"), &[], |page| {
            file(&format!("sprites@2x-{page}_n.png"))
        }),
    ];
    let (mut bundles, mut files) = (supply(BUNDLES), supply(FILES));
    let log = |_, line: &str| panic!("{line}");
    for scale in [1, 2, 1] {
        let [ours, theirs] =
            [&mut bundles, &mut files].map(|it| it.poll(scale as f32, log).unwrap());
        assert_eq!(pixels(&ours.pages)[1].size().width, 8 * scale);
        assert!(pixels(&ours.pages) == pixels(&theirs.pages));
        let ([our_map], [their_map]) = (&ours.maps[..], &theirs.maps[..]) else {
            panic!("there is one map");
        };
        assert_eq!((our_map.suffix, their_map.suffix), ("_n", "_n"));
        assert!(pixels(&our_map.pages) == pixels(&their_map.pages));
        assert!(pixels(&our_map.pages) != pixels(&ours.pages));
        assert!(bundles.poll(scale as f32, log).is_none());
    }
    for sets in [BUNDLES, FILES] {
        assert!(
            supply(sets)
                .without_maps()
                .poll(1.0, log)
                .unwrap()
                .maps
                .is_empty()
        );
    }
}

#[test]
fn a_bundle_that_cannot_be_decoded_is_logged_and_gives_no_pages() {
    static LINES: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());
    let baked = BakedAtlas::new("sprites", PACKED.atlas(), |_| &[], None);
    let mut supply = PageSupply::new(baked.with_bundle(|| &file("sprites.bin")[..40]));
    let log = |level, line: &str| {
        assert_eq!(level, LogLevel::Error);
        LINES.lock().unwrap().push(line.into());
    };
    assert!(supply.poll(1.0, log).is_none() && supply.poll(1.0, log).is_none());
    assert_eq!(LINES.lock().unwrap().len(), 1);
    assert_mentions(&LINES.lock().unwrap()[0], &["sprites", "cut short"]);
}

#[test]
fn a_supply_can_move_to_a_loading_task() {
    let mut supply = supply(BUNDLES);
    let task = std::thread::spawn(move || supply.poll(1.0, |_, _| {}).map(|new| new.pages.len()));
    assert_eq!(task.join().unwrap(), Some(2));
}
