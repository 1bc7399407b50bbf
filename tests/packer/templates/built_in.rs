//! What the built-in templates hold, refuse and warn of.

use spritebake::{Direction, Packer, Repeat, Rule};

use super::{packer, text};
use crate::support::*;

#[test]
fn the_built_in_templates_refuse_what_they_cannot_hold_before_any_art_is_read() {
    let unread = || Packer::empty().file_bytes("a.png", "no image").formats([]);
    for template in ["c", "godot", "love"] {
        for diced in [
            unread().dice(true),
            unread().rule(Rule::new("a").dice(true)),
        ] {
            assert_fails(diced.template(template), &[template, "turn `dice` off"]);
        }
    }
    let rotated = unread().rotate(true).template("godot");
    assert_fails(rotated, &["the godot template", "turn `rotate` off"]);
    assert_eq!(text(packer().dice(true).rotate(true), "mine"), "mine");
}

#[test]
fn godot_refuses_a_kept_sheet_with_a_rotated_frame() {
    let scratch = Scratch::new();
    let packer = packer_of([("a", unique(20, 2, 0))])
        .rotate(true)
        .max_size(4, 32);
    packer.pack_to(scratch.path("in")).unwrap();
    assert_fails(
        Packer::from_sheet(scratch.path("in/sprites.bin")).template("godot"),
        &["the godot template: ", "\"a\"", "turn `rotate` off"],
    );
}

#[test]
fn a_sprite_may_be_named_after_spritebake() {
    let sprites = ["spritebake", "spritebake_logo"].map(|name| (name, unique(1, 1, 0)));
    let packed = packer_of(sprites).template("godot").pack().unwrap();
    assert!(packed.file("sprites.spritebake.tres").is_some());
    assert!(packed.file("sprites.spritebake_logo.tres").is_some());
}

#[test]
fn the_built_in_templates_warn_of_further_scales_and_of_maps() {
    for template in ["c", "godot", "love"] {
        let warnings = |packer: Packer| {
            let packed = packer.template(template).pack().unwrap();
            packed.warnings().join("\n")
        };
        let hero = || packer_of([("hero", unique(4, 4, 0))]).formats([]);
        assert_eq!(warnings(hero()), "");
        let scaled = warnings(hero().scales([1.0, 0.5]));
        assert!(scaled.contains("only the first scale") && !scaled.contains("maps"));
        let mapped = warnings(hero().sprite("hero_n", unique(4, 4, 1)).normal_map("_n"));
        assert!(mapped.contains("maps are left out") && !mapped.contains("first scale"));
    }
}

#[test]
fn whole_milliseconds_keep_an_animation_at_its_length() {
    let rule = Rule::new("hero/walk")
        .fps(60.0)
        .direction(Direction::PingPong);
    let packer = packer().rule(rule.repeat(Repeat::Times(3)));
    let template = "{{ animations[0].steps|map(attribute='whole_duration')|join(' ') }}";
    assert_eq!(text(packer.clone(), template), "17 16 17 17 16 17 17");
    let packed = packer.template("c").pack().unwrap();
    let header = String::from_utf8_lossy(packed.file("sprites.h").unwrap());
    assert_eq!(header.matches(", 16 },").count(), 2, "{header}");
}

#[test]
#[cfg(feature = "gpu")]
fn pages_that_a_built_in_template_cannot_load_are_refused_before_any_file_is_decoded() {
    use spritebake::Texture;

    let broken = |template| {
        Packer::empty()
            .file_bytes("a.png", "no image")
            .template(template)
    };
    for template in ["godot", "love"] {
        let array = broken(template)
            .texture(Texture::DdsRgba8)
            .texture_array(true);
        assert_fails(array, &[template, "`texture_array`"]);
        let raw = Texture::ALL.iter().find(|it| it.name().starts_with("raw"));
        assert_fails(
            broken(template).texture(*raw.unwrap()),
            &[template, "`texture`"],
        );
    }
    assert_fails(
        broken("love").texture(Texture::Ktx2Rgba8),
        &["ktx2-rgba8 pages"],
    );
}
