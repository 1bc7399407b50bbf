//! Input past a stated limit is refused.

use spritebake::format::{Descriptor, Format, Limits};

use crate::fixtures::{
    FIXTURES, assert_mentions, edited, fixture_text, plain, read, read_back, read_error, write,
};

fn error_within(bytes: impl AsRef<[u8]>, change: impl Fn(Limits) -> Limits) -> String {
    Descriptor::read_with_limits(bytes.as_ref(), &change(Limits::default()))
        .unwrap_err()
        .to_string()
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["[", "{\"a\":", "<dict>"] {
        assert_mentions(&read_error(opening.repeat(10_000)), &["more than 64 deep"]);
    }
    let nested = |depth| {
        format!(
            "{{\"frames\": [], \"a\": {}{}}}",
            "[".repeat(depth),
            "]".repeat(depth)
        )
    };
    read(nested(63));
    assert_mentions(&read_error(nested(64)), &["more than 64 deep"]);
}

#[test]
fn every_reader_counts_bytes_and_entries() {
    for (file, _) in FIXTURES {
        let text = fixture_text(file);
        assert_mentions(
            &error_within(&text, |limits| limits.max_entries(3)),
            &["more than 3 pages, frames"],
        );
        assert_mentions(
            &error_within(&text, |limits| limits.max_text_bytes(99)),
            &["more than 99 bytes"],
        );
    }
    for format in [Format::Spr, Format::ByteSprite] {
        let bytes = &write(&plain(&["one", "two", "three"]), format)
            .unwrap()
            .files[0]
            .bytes;
        assert_mentions(
            &error_within(bytes, |limits| limits.max_entries(3)),
            &["more than 3 pages, frames"],
        );
        assert_mentions(
            &error_within(bytes, |limits| limits.max_text_bytes(9)),
            &["more than 9 bytes"],
        );
    }
}

#[test]
fn tags_and_slices_count_for_every_frame_that_they_cover() {
    // One page, four frames, two steps and four boxes.
    let text = fixture_text("aseprite.json");
    assert_mentions(
        &error_within(&text, |limits| limits.max_entries(10)),
        &["more than 10"],
    );
}

#[test]
fn a_huge_untrimmed_size_is_refused() {
    let error = read_error(edited(
        "sparrow.xml",
        "frameWidth=\"10\"",
        "frameWidth=\"9000000\"",
    ));
    assert_mentions(
        &error,
        &["line 3", "9000000x12", "limit of 67108864 pixels"],
    );
}

#[test]
fn the_size_of_a_bytesprite_image_is_limited() {
    let bytes = &write(&plain(&["a"]), Format::ByteSprite).unwrap().files[0].bytes;
    assert_mentions(
        &error_within(bytes, |limits| limits.max_page_pixels(255)),
        &["16x16", "limit of 255"],
    );
}

#[test]
fn too_many_pages_are_refused() {
    assert_mentions(
        &read_error("a.png\nsize:1,1\n\n".repeat(4_097)),
        &["more than 4096 pages"],
    );
}

#[test]
fn a_page_too_large_to_be_read_back_is_not_written() {
    let as_spr = |width: u32| write(&read(format!("a.png\nsize:{width},1")), Format::Spr);
    assert_eq!(
        read_back(&as_spr(1 << 24).unwrap()).format,
        Some(Format::Spr)
    );
    assert_mentions(
        &as_spr((1 << 24) + 1).unwrap_err().to_string(),
        &["16777217x1", "limit"],
    );
}

#[test]
fn an_overhang_counts_towards_the_untrimmed_size() {
    let text = edited("sparrow.xml", "frameX=\"-2\"", "frameX=\"9000000\"");
    assert_mentions(&read_error(text), &["9000010x12", "limit"]);
}

#[test]
fn a_frames_name_counts_for_every_step_that_shows_it() {
    let tags = [r#"{"name": "t", "from": 0, "to": 0}"#; 20].join(",");
    let text = format!(
        r#"{{"frames": {{"{}": {{"frame": {{"x":0,"y":0,"w":1,"h":1}}}}}}, "meta": {{"frameTags": [{tags}]}}}}"#,
        "a".repeat(200)
    );
    let error = error_within(text, |limits| limits.max_text_bytes(3999));
    assert_mentions(&error, &["names in its animations"]);
}
