//! Constants that follow their art by name.

use std::time::Duration;

use spritebake::{
    Anchor, Atlas, Bundle, Direction, LiveAtlas, OwnedAtlas, Packer, Pivot, PlayEvent, Playhead,
    Rect, Rule, Size,
};

use crate::support::*;

/// `walk_1` to `walk_N` and `zebra`, each `side` pixels square.
fn art(frames: u8, side: u32) -> Packer {
    let walk = (1..=frames).map(|number| (format!("walk_{number}"), unique(side, side, number)));
    let packer = Packer::empty().sprite("zebra", unique(side, side, 0));
    walk.fold(packer, |packer, (name, image)| packer.sprite(name, image))
}

fn owned(packer: Packer) -> OwnedAtlas {
    packer.pack().unwrap().into_parts().0
}

fn constants(packer: Packer) -> Atlas<'static> {
    Box::leak(Box::new(owned(packer))).atlas()
}

fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[test]
fn a_frame_follows_by_name_with_what_the_game_did_to_it() {
    let built = constants(art(2, 4));
    let (zebra, mut live) = (built.get("zebra").unwrap(), LiveAtlas::new(built));
    assert_eq!(live.frame(zebra), Some(zebra));

    live.replace(owned(
        art(1, 8).rule(Rule::new("zebra").pivot(Anchor::Bottom)),
    ));
    let latest = live.keep_atlas().get("zebra").unwrap();
    assert_eq!((latest.size(), latest.pivot().y), (Size::new(8, 8), 8.0));
    assert_eq!(
        [zebra, latest].map(|frame| live.frame(frame)),
        [Some(latest); 2]
    );
    let (part, pivot) = (Rect::new(1, 1, 2, 3), Pivot::from_pixels(1.0, 0.0));
    assert_eq!(live.frame(zebra.sub(part)), Some(latest.sub(part)));
    assert_eq!(
        live.frame(zebra.with_pivot(pivot)),
        Some(latest.with_pivot(pivot))
    );
    assert_eq!(live.frame(built.get("walk_2").unwrap()), None);
    assert_eq!(
        live.frame(constants(art(2, 4).name("other")).get("zebra").unwrap()),
        None
    );

    live.replace(owned(art(2, 4)));
    assert_eq!(live.frame(latest), Some(zebra));
}

#[test]
fn a_state_machine_gets_new_frames_and_timing_without_restarting() {
    let built = constants(art(2, 4));
    let (walk, mut live) = (built.animation("walk").unwrap(), LiveAtlas::new(built));
    let mut head = Playhead::new(walk);
    head.advance(ms(60));

    live.replace(owned(art(4, 4).rule(Rule::new("walk").fps(20.0))));
    let shown = [(); 4].map(|()| {
        live.follow(head.play(walk));
        head.advance(ms(50));
        head.frame().name()
    });
    assert_eq!(shown, ["walk_3", "walk_4", "walk_1", "walk_2"]);
    assert_eq!(head.current(), walk.into());
}

#[test]
fn playback_follows_the_rules_unless_the_game_chose_it() {
    let built = constants(art(2, 4));
    let (walk, mut live) = (built.animation("walk").unwrap(), LiveAtlas::new(built));
    live.replace(owned(
        art(3, 4).rule(Rule::new("walk").direction(Direction::Reverse)),
    ));
    let (mut plain, mut once) = (Playhead::new(walk), Playhead::new(walk.once()));
    live.follow(&mut plain);
    live.follow(&mut once);
    assert_eq!(
        [plain.frame().name(), once.frame().name()],
        ["walk_3", "walk_1"]
    );
    assert_eq!(once.advance(ms(250)).count(), 0);
    assert!(once.advance(ms(50)).eq([PlayEvent::Finished]));

    // A finish is not reported again for new art.
    live.replace(owned(art(3, 6)));
    live.follow(&mut once);
    assert_eq!(
        (once.advance(ms(50)).count(), once.frame().size().width),
        (0, 6)
    );
}

#[test]
fn frames_that_outlive_a_reload_have_the_latest_attributes_and_the_games_changes() {
    let built = constants(art(2, 4));
    let (walk, mut live) = (built.animation("walk").unwrap(), LiveAtlas::new(built));
    let (part, pivot) = (Rect::new(1, 1, 2, 3), Pivot::from_pixels(1.0, 0.0));
    let mut head = Playhead::new(walk);
    for side in [8, 6, 8] {
        live.replace(owned(art(3, side).rule(Rule::new("*").hit_mask(true))));
        live.follow(&mut head);
        let cut = walk.frames()[0].sub(part).with_pivot(pivot);
        let (played, kept) = (head.frame(), live.keep_frame(cut).unwrap());
        let latest = live.atlas().get("walk_1").unwrap();
        assert!(played.has_hit_mask() && played.source_size() == Size::new(side, side));
        assert_eq!(kept, played.sub(part).with_pivot(pivot));
        assert_eq!(live.frame(played), Some(latest));
        assert_eq!(live.frame(kept), Some(latest.sub(part).with_pivot(pivot)));
    }
}

#[test]
fn an_animation_from_a_kept_atlas_follows_later_ones() {
    let mut live = LiveAtlas::new(constants(art(2, 4)));
    live.replace(owned(art(3, 4)));
    let mut head = Playhead::new(live.keep_atlas().animation("walk").unwrap());
    for frames in [4, 5] {
        live.replace(owned(art(frames, 4)));
    }
    live.follow(&mut head);
    head.advance(ms(450));
    assert_eq!(head.frame().name(), "walk_5");
}

#[test]
fn a_bundle_of_any_scale_can_be_measured_as_the_constants_are() {
    let cases = [
        ([1.0, 2.0], ["sprites.bin", "sprites@2x.bin"]),
        ([1.0, 0.75], ["sprites.bin", "sprites@0.75x.bin"]),
        ([2.0, 3.0], ["sprites@2x.bin", "sprites@3x.bin"]),
    ];
    for (scales, files) in cases {
        let packer = || {
            let rule = Rule::new("zebra").pivot(Anchor::Bottom);
            let packer = art(3, 24).rule(rule).scales(scales);
            packer.max_size(96, 96).max_pages(9)
        };
        let (built, packed) = (constants(packer()), packer().pack().unwrap());
        for file in files {
            let bundle = Bundle::decode(packed.file(file).unwrap()).unwrap();
            let atlas = bundle.into_parts().0;
            let measured = atlas.in_pixels_of(built).unwrap();
            assert_eq!(measured.atlas().frames(), built.frames(), "{file}");
        }
    }
    let odd = owned(art(1, 5).art_scale(2.0).scales([2.0]));
    assert!(odd.in_pixels_of(constants(art(1, 4))).is_none());
}

#[test]
fn a_turn_shows_the_step_of_the_reloaded_timing_at_once() {
    let walks = |fps| {
        let names = [
            "go_up_1",
            "go_up_2",
            "go_up_3",
            "go_left_1",
            "go_left_2",
            "go_left_3",
        ];
        packer_of(names.map(|name| (name, unique(1, 1, 0)))).rule(Rule::new("go_*").fps(fps))
    };
    let built = constants(walks(10.0));
    let (mut live, mut head) = (
        LiveAtlas::new(built),
        Playhead::new(built.animation("go_up").unwrap()),
    );
    live.replace(owned(walks(20.0)));
    live.follow(&mut head);
    head.advance(ms(110));
    assert_eq!(
        head.play(built.animation("go_left").unwrap())
            .frame()
            .name(),
        "go_left_3"
    );
}
