//! Skins and directions, in a game that has one sheet for each skin.

use crate::consumer::*;
use crate::support::*;

const RULES: &str = r#"{ "variants": ["people", "ghosts", "coins"], "rules": [
    { "match": "people/*.png", "grid": { "cell_size": 2, "columns": ["down", "up", "right"] },
      "animations": { "walk": { "steps": "0..2" }, "attack": { "steps": [0, 2], "repeat": 1 } } },
    { "match": "people/*/attack_up", "boxes": { "hit": { "1": [0, 0, 1, 1] } }, "points": { "hand": [1, 0.5] } },
    { "match": "people/dog.png", "grid": { "cell_size": 2, "rows": ["right"] } },
    { "match": "ghosts/*.png", "grid": { "cell_size": 2, "rows": ["N", "SE"] } }
] }"#;

#[test]
fn every_source_of_directions_gives_facings_and_a_turn_keeps_its_phase() {
    let game = Consumer::new("facing", r#"Packer::new("art").name("sprites").build();"#);
    game.scratch.write("game/art/spritebake.json", RULES);
    let sheets = [
        ("people/ann", 6, 6),
        ("people/bob", 6, 8),
        ("people/dog", 6, 2),
        ("ghosts/red", 4, 4),
        ("ghosts/blue", 6, 4),
        ("coins/gold_strip2", 4, 2),
        ("coins/iron_strip3", 6, 2),
    ];
    let loose = "run_1_left run_2_left run_1_right run_2_right cat/left/sit cat/up_left/sit signWest signEast taken_up taken_down taken_facings";
    for (seed, (name, width, height)) in (0..).zip(
        sheets
            .into_iter()
            .chain(loose.split(' ').map(|it| (it, 2, 2))),
    ) {
        game.scratch
            .draw(format!("game/art/{name}.png"), &unique(width, height, seed));
    }
    game.main(&format!(
        r#"{INCLUDE}
        use sprites::*;
        use std::time::Duration;
        fn main() {{
            let dog = people::variants()[2].walk_facings;
            assert_eq!(dog.toward(Facing::Left), (people::dog::WALK_RIGHT_ANIM, true));
            let skin = &people::variants()[1];
            assert_eq!(skin.walk_facings[Facing::Up], people::bob::WALK_UP_ANIM);
            assert_eq!(skin.walk_facings.toward([-3.0, 1.0]), (people::bob::WALK_RIGHT_ANIM, true));
            assert_eq!(skin.walk_facings.toward([1.0, 1.0]), (people::bob::WALK_RIGHT_ANIM, false));
            assert_eq!(skin.walk_facings.toward([0.0, 0.0]), (people::bob::WALK_DOWN_ANIM, false));
            assert_eq!((skin.walk_facings.get(Facing::Left), skin._2), (None, people::bob::_2));

            let mut head = Playhead::new(people::bob::WALK_DOWN_ANIM);
            head.advance(Duration::from_millis(250));
            assert_eq!(head.play(skin.walk_facings[Facing::Right]).frame(), people::bob::_8);
            assert_eq!(head.play(people::ann::WALK_UP_ANIM).index(), 0);
            head.advance(Duration::from_millis(150));
            assert_eq!(head.play(skin.attack_facings[Facing::Up]).index(), 0);
            assert_eq!(head.frame().named_box("hit"), None);
            head.advance(Duration::from_millis(150));
            assert!(head.frame().named_box("hit").is_some() && people::bob::_7.boxes().is_empty());
            let mirrored = Transform::at(10.0, 10.0).flip_x(true).scale(2.0);
            assert_eq!(head.frame().placed_point(mirrored, "hand"), Some(Vec2::new(10.0, 9.0)));
            assert_eq!(head.play(people::bob::ATTACK_DOWN_ANIM).index(), 1);
            head.advance(Duration::from_secs(1));
            assert_eq!(head.play(people::bob::ATTACK_UP_ANIM).index(), 0);

            assert_eq!(ghosts::variants()[1].facings.toward(Facing::Left), (ghosts::red::SE_ANIM, true));
            assert_eq!(coins::variants()[1].anim, coins::IRON_ANIM);
            assert_eq!(RUN_FACINGS[Facing::Left].frames(), [RUN_1_LEFT, RUN_2_LEFT]);
            assert_eq!(cat::SIT_FACINGS[Facing::Up], cat::up_left::SIT);
            assert_eq!(SIGN_FACINGS[Facing::Right], SIGN_EAST);
            assert_eq!(TAKEN_FACINGS.name(), "taken_facings");
        }}"#
    ));
    game.succeed("run");
}
