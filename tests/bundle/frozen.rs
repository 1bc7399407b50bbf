//! Files of format version 1, which must open for ever. Never write them anew.

use std::fs;
use std::time::Duration;

use spritebake::{
    AlphaMode, Bundle, Compression, Direction, Frame, Insets, NamedBox, NineSlice, Pivot, Point,
    Rect, Repeat, Rotation, Size,
};

use crate::make::asset;

fn frozen() -> impl Iterator<Item = Bundle> {
    [Compression::Fast, Compression::Small, Compression::Smallest]
        .into_iter()
        .map(|compression| {
            let path = asset(&format!(
                "test-assets/bundles/v1-{}.bin",
                compression.name()
            ));
            let bundle = Bundle::decode(&fs::read(path).unwrap()).unwrap();
            assert_eq!(bundle.compression(), compression);
            bundle
        })
}

#[test]
fn pages_keep_their_names_and_pixels() {
    for bundle in frozen() {
        assert_eq!(bundle.atlas().alpha_mode(), AlphaMode::PremultipliedLinear);
        let names: Vec<_> = bundle
            .atlas()
            .pages()
            .iter()
            .map(|page| page.file_name())
            .collect();
        assert_eq!(names, ["page-0.png", "page-1.png", "page-2.png"]);
        assert_eq!(bundle.pages().len(), 3);
        for (name, page) in names.iter().zip(bundle.pages()) {
            let png = image::open(asset("test-assets/bundles").join(name))
                .unwrap()
                .into_rgba8();
            assert_eq!(page.size(), Size::new(png.width(), png.height()));
            assert!(
                page.rgba() == png.as_raw(),
                "{name} of {:?}",
                bundle.compression()
            );
        }
    }
}

#[test]
fn frames_keep_their_places() {
    use Rotation::{Clockwise, CounterClockwise, None};
    let expected = [
        ("data/normals", 0, Rect::new(0, 0, 8, 6), None),
        ("empty", 0, Rect::new(5, 5, 0, 0), None),
        ("hero/idle", 0, Rect::new(12, 0, 24, 32), None),
        ("hero/walk_1", 0, Rect::new(12, 0, 24, 32), None),
        ("hero/walk_2", 0, Rect::new(40, 2, 32, 24), Clockwise),
        (
            "hero/walk_10",
            0,
            Rect::new(76, 2, 32, 24),
            CounterClockwise,
        ),
        ("orb", 0, Rect::new(2, 38, 27, 27), None),
        ("orb_wide", 0, Rect::new(33, 38, 34, 29), None),
        ("ui/panel", 0, Rect::new(76, 38, 60, 32), None),
        ("żółw", 1, Rect::new(0, 0, 20, 3), None),
        ("żółw", 1, Rect::new(10, 1, 2040, 2), None),
        ("żółć", 2, Rect::new(1, 250, 2, 10), None),
    ];
    for bundle in frozen() {
        let frames = bundle.frames().iter();
        let places =
            frames.map(|frame| (frame.name(), frame.page(), frame.rect(), frame.rotation()));
        assert_eq!(places.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn frames_keep_their_trim_pivots_nine_slices_and_boxes() {
    let trim = |frame: Frame<'_>| (frame.source_size(), frame.offset(), frame.exact_pivot());
    for bundle in frozen() {
        let get = |name| bundle.get(name).unwrap();
        let pivot = Pivot {
            x: -12_345,
            y: 400_000,
        };
        assert_eq!(
            trim(get("hero/walk_1")),
            (Size::new(200, 40), Point::new(130, 3), pivot)
        );
        let centre = Pivot {
            x: 150_000,
            y: 200_000,
        };
        assert_eq!(
            trim(get("hero/walk_2")),
            (Size::new(30, 40), Point::new(1, 2), centre)
        );

        let hit = NamedBox::new("hit", -3, 4, Size::new(300, 20));
        let feet = NamedBox::new("feet", 140, -1, Size::new(0, 2));
        assert_eq!(get("hero/walk_1").boxes(), [hit, feet]);
        assert_eq!(
            (get("hero/idle").boxes(), get("hero/idle").nine_slice()),
            (&[][..], None)
        );

        let panel = NineSlice::new(Insets::new(3, 4, 5, 6)).with_padding(Insets::new(7, 8, 9, 10));
        assert_eq!(get("ui/panel").nine_slice(), Some(panel));
        assert_eq!(
            get("orb").nine_slice(),
            Some(NineSlice::new(Insets::new(9, 8, 7, 6)))
        );
    }
}

#[test]
fn animations_keep_their_frames_and_timing() {
    let millis = Duration::from_millis;
    let odd = [
        millis(100),
        Duration::from_nanos(83_333_333),
        Duration::new(5_000_000_000, 1),
    ];
    let expected = [
        (
            "hero/back",
            &[5, 3][..],
            &[millis(40), millis(0)][..],
            Direction::Reverse,
            Repeat::Times(1),
        ),
        (
            "hero/walk",
            &[3, 4, 5],
            &odd,
            Direction::Forward,
            Repeat::Forever,
        ),
        (
            "orb",
            &[6, 7, 6],
            &[millis(1); 3],
            Direction::PingPong,
            Repeat::Times(300),
        ),
        (
            "pulse",
            &[7],
            &[millis(1500)],
            Direction::PingPongReverse,
            Repeat::Forever,
        ),
    ];
    for bundle in frozen() {
        assert_eq!(bundle.atlas().animations().len(), expected.len());
        for (name, frames, durations, direction, repeat) in expected {
            let animation = bundle.animation(name).unwrap();
            assert_eq!(
                animation
                    .frames()
                    .iter()
                    .map(Frame::index)
                    .collect::<Vec<_>>(),
                frames
            );
            assert_eq!(animation.durations(), durations);
            assert_eq!(
                (animation.direction(), animation.repeat()),
                (direction, repeat)
            );
        }
    }
}
