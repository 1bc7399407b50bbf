//! The MonoGame `.txt`, against the rules of DirectXTK's loader.

use spritebake::format::{Descriptor, FileNames, Format, Position};
use spritebake::{Frame, Vec2};

use crate::fixtures::{assert_mentions, fixture, plain, read, write, written_text};

/// Each frame's name and the origin within its rectangle that DirectXTK draws it about. Panics
/// wherever that loader, or the C# one, would throw or overrun its buffer.
pub fn directxtk_origins(text: &str) -> Vec<(String, Vec2)> {
    assert!(text.is_ascii() && !text.contains('\r'));
    let mut origins: Vec<(String, Vec2)> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty()) {
        assert!(line.len() < 1000);
        if line == "#" || line.starts_with("# ") {
            continue;
        }
        assert!(
            !line.starts_with('#') && !line.contains(char::is_whitespace),
            "{line}"
        );
        let fields: Vec<_> = line.split(';').collect();
        assert_eq!(fields.len(), 10);
        assert!(!fields[0].is_empty() && origins.iter().all(|(name, _)| name != fields[0]));
        let integers: Vec<u32> = fields[1..8]
            .iter()
            .map(|field| field.parse().unwrap())
            .collect();
        let (width, height) = (integers[3] as f32, integers[4] as f32);
        let (x, y): (f32, f32) = (fields[8].parse().unwrap(), fields[9].parse().unwrap());
        assert!(integers[0] <= 1 && width > 0.0 && height > 0.0);
        let origin = match integers[0] {
            0 => Vec2::new(width * x, height * y),
            _ => Vec2::new(width * (1.0 - y), height * x),
        };
        origins.push((fields[0].to_owned(), origin));
    }
    origins
}

/// Checks that each frame's pivot is the point that DirectXTK would draw it about.
pub fn assert_origins_agree(text: &str, descriptor: &Descriptor) {
    let origin_of = |frame: Frame<'_>| {
        let across = frame.pivot().x - frame.offset().x as f32;
        let down = frame.pivot().y - frame.offset().y as f32;
        if frame.is_rotated() {
            Vec2::new(frame.size().height as f32 - down, across)
        } else {
            Vec2::new(across, down)
        }
    };
    let owned = descriptor.to_atlas().unwrap();
    for (name, theirs) in directxtk_origins(text) {
        let ours = origin_of(owned.atlas().get(&name).unwrap());
        assert!(
            (ours.x - theirs.x).hypot(ours.y - theirs.y) < 1e-3,
            "{name}: {ours:?}, {theirs:?}"
        );
    }
}

#[test]
fn the_pivot_is_written_as_a_fraction_of_the_trimmed_sprite() {
    let descriptor = fixture("hash.json");
    let text = written_text(&descriptor, Format::MonoGame);
    assert_mentions(
        &text,
        &[
            "\ngem;1;20;30;4;6;10;12;0.5;2.25\n",
            "# Sprite sheet: ui.png (64 x 64)\n",
        ],
    );
    assert_eq!(directxtk_origins(&text)[0].1, Vec2::new(-5.0, 3.0));
    assert_origins_agree(&text, &descriptor);
}

#[test]
fn names_that_directxtk_would_choke_on_are_refused() {
    for name in ["", "a b", "a\tb", "a;b", "#a", "é", &"a".repeat(1000)] {
        let error = write(&plain(&[name]), Format::MonoGame)
            .unwrap_err()
            .to_string();
        assert_mentions(&error, &["monogame format cannot spell", "rename it"]);
    }
    let mut empty = plain(&["a"]);
    empty.frames[0].rect.width = 0.0;
    assert!(write(&empty, Format::MonoGame).is_err());
}

#[test]
fn repeated_names_and_an_awkward_image_name_still_load() {
    let written = plain(&["a", "a"])
        .write(Format::MonoGame, &FileNames::new("été\n1"))
        .unwrap();
    let text = str::from_utf8(&written.files[0].bytes).unwrap();
    assert_eq!(directxtk_origins(text).len(), 2);
    assert_eq!(read(text).pages[0].size, plain(&[]).pages[0].size);
}

#[test]
fn a_guessed_offset_is_reported_and_can_be_overridden() {
    assert_mentions(
        &fixture("monogame.txt").warnings[0],
        &["2 were guessed from a pivot of 0.5, 1"],
    );

    // This suits a pivot in the centre, and also one at the bottom.
    let text = "a;0;0;0;2;2;10;10;0.5;1.5\n";
    let mut descriptor = read(text);
    assert_eq!(descriptor.frames[0].offset(), Position::new(4.0, 2.0));
    descriptor.assume_pivot(Position::new(0.5, 1.0));
    assert_eq!(descriptor.frames[0].offset(), Position::new(4.0, 7.0));
    assert_origins_agree(text, &descriptor);
}

#[test]
fn frames_draw_exactly_even_if_no_usual_pivot_fits() {
    let text = "a;1;0;0;2;4;10;10;0.13;-7.1\n";
    let descriptor = read(text);
    assert_mentions(&descriptor.warnings[0], &["one by one"]);
    assert_origins_agree(text, &descriptor);
}
