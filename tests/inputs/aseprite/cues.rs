//! Cues from the user data of cels.

use spritebake::{Packed, Rule};

use crate::make::aseprite::{Header, LAYER, cel_extra, on, slice, tag, user_data};
use crate::packed::{BLUE, RED, assert_says, failure, pack, packer};

fn cues<'a>(packed: &'a Packed, animation: &str) -> Vec<(usize, &'a str)> {
    let cues = packed.atlas().animation(animation).unwrap().cues();
    cues.iter().map(|cue| (cue.index(), cue.name())).collect()
}

/// Four frames, of which the last is linked to the second. `tags` go into the first.
fn walk(tags: &[Vec<u8>]) -> Vec<u8> {
    let layers = [
        LAYER.named("body"),
        LAYER.named("dust"),
        LAYER.named("draft").hidden(),
    ];
    let first = [
        &layers.map(|layer| layer.chunk())[..],
        &[user_data("about a layer")],
        tags,
        &[on(0).row(&[RED]), on(2).row(&[RED]), user_data("hidden")],
    ];
    Header::rgba(1, 1).with_frames(&[
        first.concat(),
        vec![
            on(0).row(&[BLUE]),
            cel_extra(),
            user_data(" step "),
            on(1).row(&[RED]),
            user_data("puff"),
        ],
        vec![
            on(0).row(&[RED]),
            slice("s", 0, &[&[0, 0, 0, 1, 1]]),
            user_data("about a slice"),
        ],
        vec![on(0).link(1), on(1).row(&[RED]), user_data("step")],
    ])
}

#[test]
fn the_user_data_of_a_visible_cel_is_a_cue() {
    assert_eq!(
        cues(&pack(&walk(&[])), "art"),
        [(1, "puff"), (1, "step"), (3, "step")]
    );
}

#[test]
fn cues_count_the_frames_of_their_animation_with_its_repeats() {
    let packed = pack(&walk(&[tag("end", 2, 3, 0, 0), tag("stamp", 3, 3, 0, 2)]));
    assert_eq!(cues(&packed, "art/end"), [(1, "step"), (2, "step")]);
    assert_eq!(cues(&packed, "art/stamp"), [(0, "step")]);
}

#[test]
fn a_split_layer_has_its_own_cues_and_a_linked_cel_its_originals() {
    let split = packer("art.aseprite", &walk(&[])).rule(Rule::new("art").split_layers(true));
    let packed = split.pack().unwrap();
    assert_eq!(cues(&packed, "art/body"), [(1, "step"), (3, "step")]);
    assert_eq!(cues(&packed, "art/dust"), [(1, "puff"), (3, "step")]);
}

#[test]
fn listed_frames_keep_their_cues_whether_a_tag_covers_them_or_not() {
    let file = walk(&[tag("end", 2, 3, 0, 0)]);
    let list = || Rule::new("mix").frames(["art/3", "art/0", "art/1"]);
    let kept = packer("art.aseprite", &file).rule(list()).pack().unwrap();
    assert_eq!(cues(&kept, "mix"), [(0, "step"), (2, "puff"), (2, "step")]);
    assert_eq!(kept.atlas().animations().len(), 2);

    let own = packer("art.aseprite", &file).rule(list().cues([(1, "clap")]));
    assert_eq!(cues(&own.pack().unwrap(), "mix"), [(1, "clap")]);
}

#[test]
fn cues_count_towards_the_limit_on_frames() {
    let limited = |limit| packer("art.aseprite", &walk(&[])).max_sprites(limit);
    limited(7).pack().unwrap();
    assert_says(&failure(limited(6)), &["cues", "max_sprites"]);
}

#[test]
fn a_list_in_place_of_a_tag_keeps_its_repeat_count_and_the_rules_for_its_file() {
    let packed = packer("art.aseprite", &walk(&[tag("end", 2, 3, 0, 2)]))
        .rule(Rule::new("art.aseprite").fps(5.0))
        .rule(Rule::new("art/end").frames(["art/2", "art/2", "art/3"]));
    let packed = packed.pack().unwrap();
    let end = packed.atlas().animation("art/end").unwrap();
    assert_eq!(end.repeat(), spritebake::Repeat::Times(2));
    assert_eq!(end.pass_duration().as_millis(), 600);
}

#[test]
fn a_tag_that_only_a_map_has_is_reported() {
    let warnings = |of_map: &[Vec<u8>]| {
        let packer = packer("art.aseprite", &walk(&[tag("end", 2, 3, 0, 0)])).normal_map("_n");
        packer
            .file_bytes("art_n.aseprite", walk(of_map))
            .pack()
            .unwrap()
            .warnings()
            .concat()
    };
    assert_eq!(warnings(&[tag("end", 2, 3, 0, 0)]), "");
    assert_says(
        &warnings(&[tag("run", 0, 1, 0, 0)]),
        &["art_n.aseprite", "\"run\""],
    );
}
