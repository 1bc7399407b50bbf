//! gcc and LÖVE read what the built-in templates write. `godot/check.sh` does the same for Godot.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use image::{RgbaImage, imageops};
use spritebake::{Atlas, Direction, Format, NamedBox, Packer, Repeat, Rotation, Rule, Size};

use super::{CELL, NAMES, PIVOT, output_of, pack, packer, sprite, with_pivots};

/// The moments, in milliseconds, at which each animation is asked for its frame.
fn moments() -> impl Iterator<Item = u64> {
    (5..2000).step_by(20)
}

/// Adds an animation for each direction and some repeats, a box and a cue, with names that are hard
/// to quote.
fn with_animations(mut packer: Packer) -> Packer {
    let directions = [
        Direction::Forward,
        Direction::Reverse,
        Direction::PingPong,
        Direction::PingPongReverse,
    ];
    for (number, direction) in directions.into_iter().enumerate() {
        for (name, repeat) in [
            ("é\"]]--", Repeat::Forever),
            ("E)", Repeat::Times(1)),
            ("e(", Repeat::Times(3)),
        ] {
            let rule = Rule::new(format!("{name}{number}")).frames(["tall", "é勇者", "dot"]);
            let durations = [40, 100, 250].map(Duration::from_millis);
            packer = packer.rule(
                rule.durations(durations)
                    .direction(direction)
                    .repeat(repeat),
            );
        }
    }
    let hit = [NamedBox::new("h\"it", -1, 2, Size::new(3, 4))];
    let cued = Rule::new("cued")
        .frames(["dot", "tall"])
        .cues([(0, "st\"ep")]);
    let packer = packer
        .rule(Rule::new("dot").boxes(&hit))
        .rule(cued.direction(Direction::Reverse));
    let lone = Rule::new("lone [?][?]!").frames(["dot"]);
    packer.rule(lone.direction(Direction::PingPong).repeat(Repeat::Times(3)))
}

/// A line for each animation and moment: its name and that of the frame, and whether it is over.
fn timeline(atlas: Atlas<'_>, with_end: bool) -> Vec<String> {
    let mut lines = Vec::new();
    for animation in atlas.animations() {
        for moment in moments().map(Duration::from_millis) {
            let (name, frame) = (animation.name(), animation.frame_at(moment).name());
            let end = with_end.then(|| format!(" {}", animation.is_finished(moment)));
            lines.push(format!("{name} {frame}{}", end.unwrap_or_default()));
        }
    }
    lines
}

fn beside(file: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/formats/engines")
        .join(file)
}

fn lines_of(command: &mut Command) -> Vec<String> {
    let output = String::from_utf8(output_of(command)).unwrap();
    output.lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs gcc and g++"]
fn gcc_compiles_the_header_and_finds_every_frame_and_step() {
    let (packed, folder) = pack(&with_animations(packer(Format::Json)).template("c"), true);
    let atlas = packed.atlas();
    let frames = atlas.frames().iter().map(|frame| {
        let (rect, offset, source) = (frame.rect(), frame.offset(), frame.source_size());
        let page = atlas.pages()[frame.page()];
        let turn = i8::from(frame.rotation() == Rotation::Clockwise);
        format!(
            "{} {} {} {},{} {} {},{} {source} {},{} {turn}",
            frame.name(),
            page.file_name(),
            page.size(),
            rect.x,
            rect.y,
            rect.size(),
            offset.x,
            offset.y,
            frame.pivot().x,
            frame.pivot().y,
        )
    });
    let fixed = [
        "ui/ok",
        "panel 2 3 4 5 1",
        "dot h\"it -1 4",
        "cued 1 st\"ep 1",
    ]
    .map(str::to_owned);
    let expected: Vec<_> = frames.chain(fixed).chain(timeline(atlas, false)).collect();
    for language in [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]] {
        let program = folder.path().join("print");
        let mut gcc = Command::new("gcc");
        gcc.args(language).args([
            "-pedantic",
            "-Wall",
            "-Wextra",
            "-Wconversion",
            "-Werror",
            "-I",
        ]);
        output_of(
            gcc.arg(folder.path())
                .arg(beside("print.c"))
                .arg("-o")
                .arg(&program),
        );
        assert_eq!(lines_of(&mut Command::new(program)), expected);
    }
}

#[test]
#[ignore = "needs LÖVE and Xvfb"]
fn love_draws_turned_trimmed_and_flipped_frames_and_plays_animations() {
    // The two formats turn frames opposite ways.
    for format in [Format::Json, Format::LibGdx] {
        let packer = with_animations(with_pivots(packer(format))).template("love");
        let (packed, folder) = pack(&packer, true);
        for file in ["main.lua", "conf.lua"] {
            fs::copy(beside("love").join(file), folder.path().join(file)).unwrap();
        }
        let animations = packed.atlas().animations().iter().map(|each| each.name());
        fs::write(folder.path().join("frames.txt"), NAMES.join("\n")).unwrap();
        fs::write(
            folder.path().join("animations.txt"),
            Vec::from_iter(animations).join("\n"),
        )
        .unwrap();
        let mut love = Command::new("xvfb-run");
        let played = lines_of(love.args(["-a", "love", "."]).current_dir(folder.path()));
        assert_eq!(played[0], "2 1 -1 4 st\"ep");
        assert_eq!(played[1..], timeline(packed.atlas(), true));

        // Each sprite has a column: plain above, and flipped left to right below.
        let mut expected = RgbaImage::new(CELL * NAMES.len() as u32, 2 * CELL);
        for number in 0..NAMES.len() {
            let (loose, x, y) = (
                sprite(number),
                number as u32 * CELL + CELL / 2,
                CELL / 2 - PIVOT.1,
            );
            imageops::replace(&mut expected, &loose, (x - PIVOT.0).into(), y.into());
            let left = i64::from(x + PIVOT.0) - i64::from(loose.width());
            imageops::replace(
                &mut expected,
                &imageops::flip_horizontal(&loose),
                left,
                (CELL + y).into(),
            );
        }
        let drawn = image::open(folder.path().join("drawn.png"))
            .unwrap()
            .into_rgba8();
        assert_eq!(drawn.dimensions(), expected.dimensions());
        for ((x, y, drawn), expected) in drawn.enumerate_pixels().zip(expected.pixels()) {
            let is_alike = drawn == expected || drawn[3] == 0 && expected[3] == 0;
            assert!(
                is_alike,
                "{format}: {drawn:?} at {x},{y} rather than {expected:?}"
            );
        }
    }
}
