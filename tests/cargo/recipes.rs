//! The manual's recipes, as one game with the demo's art.

use std::fs;

use crate::consumer::{Consumer, INCLUDE};
use crate::support::repository;

const CHECKS: &str = r##"
    use std::cell::RefCell;

    // As in an engine's prelude.
    #[allow(dead_code)]
    mod prelude { pub struct Rect; pub struct Vec2; }
    #[allow(unused_imports)]
    use prelude::*;

    thread_local!(static DRAWN: RefCell<Vec<String>> = RefCell::default());

    fn draw(frame: Frame, transform: Transform) {
        let [a, _, c, _] = frame.quad(transform).positions;
        DRAWN.with_borrow_mut(|all| all.push(format!("{} {},{} {},{}", frame.name(), a.x, a.y, c.x, c.y)));
    }

    fn main() {
        let Enemy { portrait, walk: gait, head } = spawn_fox();
        assert!(portrait == fox::red::IDLE && head.current() == gait.into());
        let mut head = Playhead::new(items::Id::GemRed);
        appear(&mut head);
        assert!(head.advance(Duration::from_secs(1)).eq([PlayEvent::Finished]));
        assert_eq!(animate(&mut head, State::Standing, Duration::ZERO), 0);
        assert_eq!(animate(&mut head, State::Walking { speed: 2.0 }, Duration::from_millis(450)), 3);
        let (mut stopped, mut vanished) = (head.clone(), head.clone());
        animate(&mut stopped, State::Standing, Duration::ZERO);
        appear(&mut vanished);
        assert_eq!([stopped.speed(), vanished.speed()], [1.0; 2]);
        change_skin(&mut head, "snow");
        walk(&mut head, 1);
        assert_eq!(head.frame(), fox::snow::WALK_2);
        assert_eq!((fox::snow::variant().idle, fox::variants()[0].name()), (fox::snow::IDLE, "red"));

        let saved = save(&items::Id::ALL).unwrap();
        assert_eq!(saved, r#"["items/coin_gold","items/gem_red"]"#);
        assert_eq!(load(&saved).unwrap().into_iter().map(value).sum::<u32>(), 60);
        assert!(load(r#"["items/key"]"#).unwrap_err().to_string().contains("items/key"));
        assert_eq!("items/gem_red".parse::<items::Id>().unwrap().to_string(), "items/gem_red");

        draw_tiled(&[0, 0, 1 << 31 | 6], 2, "../art/terrain.png", 5).unwrap();
        draw_ldtk(0, [0.0, 0.0], 2);
        draw_health(1, 4);
        draw_score(7, 100.0);
        let drawn = DRAWN.take();
        assert_eq!(drawn[..3], ["terrain/1 16,16 0,32", "terrain/0 0,16 16,0", "ui/health 8,8 18,12"]);
        assert_eq!(drawn[8..], ["fonts/ui/55 92,10 98,20"]);

        let at = |x| Transform::at(x, 0.0);
        assert!(is_clicked(items::Id::CoinGold, at(0.0), [0.0, 0.0]));
        assert!(!is_clicked(items::Id::CoinGold, at(0.0), [-4.5, -4.5]));
        let collides = |x| collide((fox::red::IDLE, at(0.0)), (fox::snow::IDLE, at(x)));
        assert!(collides(13.0) && !collides(14.0));
    }"##;

#[test]
fn they_compile_and_do_what_they_say() {
    let page = fs::read_to_string(repository().join("docs/recipes.md")).unwrap();
    let blocks = |opening: &str| {
        let rests = page.split(opening).skip(1);
        String::from_iter(rests.map(|rest| rest.split_once("```").unwrap().0))
    };
    let game = Consumer::new(
        "recipes",
        r#"Packer::new("art").name("sprites").trim(true).build();"#,
    );
    let art = repository().join("examples/demo/art");
    for file in walkdir::WalkDir::new(&art)
        .into_iter()
        .flatten()
        .filter(|it| it.path().is_file())
    {
        let copy = game
            .scratch
            .path("game/art")
            .join(file.path().strip_prefix(&art).unwrap());
        game.scratch.write(copy, fs::read(file.path()).unwrap());
    }
    game.scratch
        .write("game/art/spritebake.json", blocks("```json"));
    let manifest = String::from_utf8(game.scratch.read("game/Cargo.toml")).unwrap();
    let dependencies = "[dependencies]\nserde = \"1\"\nserde_json = \"1\"\n";
    game.scratch
        .write("game/Cargo.toml", manifest + dependencies);
    game.main(&format!("{INCLUDE}{}{CHECKS}", blocks("```rust")));
    game.succeed("run");
}
