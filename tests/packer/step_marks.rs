//! Boxes and points on sprites, and on the steps of animations.

use std::time::Duration;

use spritebake::{
    Atlas, Bundle, Format, Frame, LiveAtlas, NamedBox, NamedPoint, Packer, Playhead, Rule, Sheet,
    Size, Vec2,
};

use crate::scales::bundle_at;
use crate::support::*;

fn hit(x: i32) -> [NamedBox<'static>; 1] {
    [NamedBox::new("hit", x, 0, Size::new(2, 2))]
}

/// The attack starts and ends on the picture of `idle`.
fn fighter(reach: i32) -> Packer {
    let sprites = ["stand", "swing", "walk_1", "walk_2"].into_iter().zip(0..);
    packer_of(sprites.map(|(name, seed)| (name, unique(4, 4, seed))))
        .rule(Rule::new("idle").frames(["stand"]))
        .rule(Rule::new("stand").points(&[NamedPoint::new("head", 2.0, 0.5)]))
        .rule(
            Rule::new("attack")
                .frames(["stand", "swing", "stand"])
                .boxes(&hit(0))
                .boxes_on([1], &hit(reach)),
        )
        .rule(Rule::new("attack").points_on([2], &[NamedPoint::new("head", 1.0, 1.0)]))
}

fn marks(frame: &Frame<'_>) -> (Option<i32>, Option<Vec2>) {
    (
        frame.named_box("hit").map(|it| it.x()),
        frame.named_point("head"),
    )
}

/// The atlas has `scale` pixels for each of the art's.
fn assert_is_fighter(atlas: Atlas<'_>, scale: i32) {
    let head = |x: f32, y: f32| Some(Vec2::new(x * scale as f32, y * scale as f32));
    let attack = atlas.animation("attack").unwrap().frames();
    assert_eq!(
        Vec::from_iter(attack.iter().map(marks)),
        [
            (Some(0), head(2.0, 0.5)),
            (Some(3 * scale), None),
            (Some(0), head(1.0, 1.0))
        ]
    );
    for frame in [
        atlas.get("stand").unwrap(),
        atlas.animation("idle").unwrap().frames()[0],
    ] {
        assert_eq!(marks(&frame), (None, head(2.0, 0.5)));
    }
}

#[test]
fn they_stay_on_their_steps_through_every_output_and_back() {
    let (scratch, packer) = (
        Scratch::new(),
        fighter(3).formats([Format::Json, Format::Bundle]),
    );
    assert_is_fighter(packer.pack().unwrap().atlas(), 1);
    assert_is_fighter(
        bundle_at(&packer.clone().scales([1.0, 2.0]).pack().unwrap(), 2.0).atlas(),
        2,
    );
    assert_is_fighter(packer.clone().scales([2.0]).pack().unwrap().atlas(), 2);
    packer.pack_to(scratch.path("out")).unwrap();
    assert_is_fighter(
        Bundle::decode(&scratch.read("out/sprites.bin"))
            .unwrap()
            .atlas(),
        1,
    );
    let sheet = Sheet::open(scratch.path("out/sprites.json")).unwrap();
    assert_is_fighter(sheet.atlas(), 1);
    sheet.unpack(scratch.path("art")).unwrap();
    assert_is_fighter(scratch.packer().pack().unwrap().atlas(), 1);
    let repacked = Packer::empty().repack_sheet(scratch.path("out/sprites.json"));
    assert_is_fighter(repacked.pack().unwrap().atlas(), 1);

    let warnings = fighter(3)
        .formats([Format::Sparrow])
        .pack()
        .unwrap()
        .warnings()
        .join("\n");
    assert_mentions(warnings, &["named points", "the boxes and points of steps"]);
}

#[test]
fn pictures_that_one_animation_has_to_itself_get_its_boxes_and_a_later_rule_wins() {
    let packer = fighter(3)
        .rule(Rule::new("walk").boxes(&hit(1)))
        .rule(Rule::new("walk_2").boxes(&hit(2)));
    let packed = packer.clone().pack().unwrap();
    assert_eq!(
        ["walk_1", "walk_2"].map(|name| marks(&frame(&packed, name)).0),
        [Some(1), Some(2)]
    );

    let packed = packer
        .rule(Rule::new("rest").frames(["walk_1"]))
        .pack()
        .unwrap();
    let first = |name| marks(&packed.atlas().animation(name).unwrap().frames()[0]).0;
    assert_eq!(
        (first("walk"), first("rest"), packed.warnings()),
        (Some(1), None, &[][..])
    );
}

#[test]
fn a_step_past_the_end_is_an_error() {
    let packer = fighter(3).rule(Rule::new("walk").boxes_on([2], &hit(0)));
    assert_fails(packer, &["walk_1", "has 2 steps", "\"hit\" on step 2"]);
}

#[test]
fn a_running_game_gets_the_reloaded_ones() {
    let owned = |packer: Packer| packer.pack().unwrap().into_parts().0;
    let built = Box::leak(Box::new(owned(fighter(3)))).atlas();
    let (mut live, mut head) = (
        LiveAtlas::new(built),
        Playhead::new(built.animation("attack").unwrap()),
    );
    head.advance(Duration::from_millis(150));
    for reach in [1, 2] {
        live.replace(owned(fighter(reach).sprite("a", unique(9, 9, 9))));
        live.follow(&mut head);
        let stored = built.animation("attack").unwrap().frames()[1];
        assert_eq!(marks(&live.frame(stored).unwrap()).0, Some(reach));
        assert_eq!(marks(&live.keep_frame(stored).unwrap()).0, Some(reach));
        assert_eq!(marks(&live.frame(head.frame()).unwrap()).0, Some(reach));
        assert_eq!(
            marks(&live.keep_frame(head.frame()).unwrap()).0,
            Some(reach)
        );
        assert_eq!(
            marks(&live.frame(built.get("swing").unwrap()).unwrap()).0,
            None
        );
    }
}
