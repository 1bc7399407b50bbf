//! The rule keys `cues` and `hit_mask`.

use spritebake::{Anchor, Bundle, Format, Image, Packed, Packer, Rule, Sheet, Size, Transform};

use crate::support::*;

fn cues<'a>(packed: &'a Packed, animation: &str) -> Vec<(usize, &'a str)> {
    let cues = packed.atlas().animation(animation).unwrap().cues().iter();
    cues.map(|cue| (cue.index(), cue.name())).collect()
}

fn walk_with(rule: &str) -> Scratch {
    let scratch = Scratch::with(&["art/walk_1.png", "art/walk_2.png", "art/walk_3.png"]);
    let rules = format!(r#"{{"rules": [{{"match": "walk", {rule}}}]}}"#);
    scratch.write("art/spritebake.json", rules);
    scratch
}

#[test]
fn cues_and_masks_reach_the_bundle_and_json_and_survive_unpacking_and_repacking() {
    let scratch = walk_with(r#""cues": {"2": ["step", "\"hop\""], "0": "go"}, "hit_mask": true"#);
    let packed = scratch.packer().pack().unwrap();
    assert_eq!(
        cues(&packed, "walk"),
        [(0, "go"), (2, "step"), (2, "\"hop\"")]
    );
    assert!(frame(&packed, "walk_2").has_hit_mask());
    assert_eq!(packed.warnings(), [""; 0]);

    let bundle = packed.file("art.bin").unwrap();
    assert_eq!(Bundle::decode(bundle).unwrap().atlas(), packed.atlas());
    packed.write_to(scratch.path("out")).unwrap();
    let file = scratch.path("out/art.bin");
    for (sheet, back) in [("out/art.bin", "one"), ("out/art.json", "other")] {
        let (sheet, back) = (scratch.path(sheet), scratch.path(back));
        Sheet::open(&sheet).unwrap().unpack(&back).unwrap();
        let repacked = Packer::empty().repack_sheet(&sheet);
        for again in [Packer::new(back), repacked, Packer::from_sheet(&sheet)] {
            let again = again.name("art").pack().unwrap();
            assert_eq!(again.atlas(), packed.atlas());
            assert_eq!(again.file("art.json"), packed.file("art.json"));
        }
    }

    let edited = Packer::empty().repack_sheet(&file);
    let edited = edited.rule(Rule::new("walk_2").exclude(true));
    let late = Rule::new("walk").cues([(0, "go"), (2, "land")]);
    assert_fails(edited.clone().rule(late), &["\"land\"", "the last is 1"]);
    let edited = edited.rule(
        Rule::new("walk")
            .cues([(0, "go"), (0, "lift")])
            .hit_mask(false),
    );
    let edited = edited.pack().unwrap();
    assert_eq!(
        cues(&edited, "walk"),
        [(0, "go"), (0, "lift"), (1, "step"), (1, "\"hop\"")]
    );
    assert!(!frame(&edited, "walk_1").has_hit_mask());
}

#[test]
fn a_bad_cue_names_the_file_and_the_cause() {
    for (cues, expected) in [
        (
            r#"{"3": "step"}"#,
            &["walk_1.png", "has 3 frames", "\"step\" on frame 3"][..],
        ),
        (
            r#"{"step": 1}"#,
            &["`rules[0].cues.step` is no frame number"],
        ),
        (r#"{"-1": "step"}"#, &["-1` is no frame number"]),
        (r#"{"1": ""}"#, &["frame 1 has no name"]),
    ] {
        let scratch = walk_with(&format!(r#""cues": {cues}"#));
        assert_fails(
            scratch.packer(),
            &[expected, &["art/spritebake.json"]].concat(),
        );
    }
}

#[test]
fn descriptors_warn_of_the_cues_and_masks_that_they_drop() {
    let scratch = walk_with(r#""cues": {"1": "step"}, "hit_mask": true"#);
    let packed = scratch.packer().formats([Format::LibGdx]).pack().unwrap();
    assert_mentions(
        packed.warnings().concat(),
        &["drops cues: \"walk\"", "drops hit masks: \"walk_1\""],
    );
}

#[test]
fn a_mask_has_exactly_the_visible_pixels_however_the_sprite_is_packed() {
    let mut rng = fastrand::Rng::with_seed(6);
    let sprites = Vec::from_iter((0..30).map(|at| (format!("s{at}x"), random_sprite(&mut rng))));
    for is_on in [false, true] {
        let packer = packer_of(sprites.iter().map(|(name, image)| (&**name, image.clone())));
        let packer = packer.trim(is_on).rotate(is_on).premultiply(is_on);
        let rule = Rule::new("*").hit_mask(true).pivot(Anchor::TopLeft);
        let packed = packer.rule(rule).formats([]).pack().unwrap();
        for (name, image) in &sprites {
            let (frame, size) = (frame(&packed, name), image.size());
            for (x, y) in (0..size.area() as u32).map(|at| (at % size.width, at / size.width)) {
                let is_hit = frame.hit(Transform::at(0.0, 0.0), [x as f32 + 0.5, y as f32 + 0.5]);
                assert_eq!(is_hit, pixel(image, x, y)[3] > 0, "{name} at {x}, {y}");
            }
        }
    }
}

#[test]
fn unpacking_keeps_faint_pixels_out_of_a_mask() {
    let scratch = Scratch::new();
    let alphas = [0, 30, 90, 200].map(|alpha| [9, 9, 9, alpha]);
    let glow = Image::from_rgba(Size::new(4, 1), alphas.concat()).unwrap();
    let rule = Rule::new("glow").hit_mask(true).hit_threshold(100);
    let packer = packer_of([("glow", glow)]).rule(rule).name("sheet");
    packer.pack_to(scratch.path("out")).unwrap();
    let sheet = Sheet::open(scratch.path("out/sheet.bin")).unwrap();
    sheet.unpack(scratch.path("art")).unwrap();
    let again = scratch.packer().pack().unwrap();
    let hits = [-1.5, -0.5, 0.5, 1.5]
        .map(|x| frame(&again, "glow").hit(Transform::at(0.0, 0.0), [x, 0.0]));
    assert_eq!(hits, [false, false, false, true]);
}
