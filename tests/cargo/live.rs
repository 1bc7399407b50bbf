//! A game that repacks its art as it runs.

use crate::consumer::Consumer;
use crate::support::*;

const SCRIPT: &str = r#"
    Packer::new("art")
        .trim(true)
        .file_bytes("held.png", std::fs::read("saves/1.png").unwrap())
        .rule(Rule::new("a").pivot(Anchor::Pixels { x: 1.5, y: 2.0 }))
        .rule(Rule::new("strip").grid(Grid::count(2, 1)).fps(4.0))
        .build();"#;

/// It saves files under itself, and prints what each save leads to.
const GAME: &str = r#"
    use std::{fs, thread, time::Duration};
    mod art { spritebake::include_atlas!("art"); }

    fn main() {
        // The inputs must be found from anywhere.
        std::env::set_current_dir(std::env::temp_dir()).unwrap();
        let package = std::path::PathBuf::from(std::env::var("CARGO_MANIFEST_DIR").unwrap());
        let (repacker, mut live) = (spritebake::live::Repacker::start(art::baked()), spritebake::LiveAtlas::new(art::atlas()));
        let mut save = |name: &str, bytes: &[u8]| {
            fs::write(package.join("art").join(name), bytes).unwrap();
            let mut polls = (0..3000).map(|_| (thread::sleep(Duration::from_millis(10)), repacker.poll()).1);
            match polls.find_map(|news| news).unwrap() {
                Ok(packed) => live.replace(packed.into_parts().0),
                Err(error) => print!("{} ", error.paths().next().unwrap().file_name().unwrap().display()),
            }
            let (a, atlas) = (live.frame(art::A).unwrap(), live.atlas());
            assert!(atlas.get("held").is_some() && atlas.get("strip/1").is_some());
            println!("{} {} {}", a.size(), a.pivot().x, a.nine_slice().is_some());
        };
        let [first, second] = ["saves/1.png", "saves/2.png"].map(|name| fs::read(package.join(name)).unwrap());
        save("a.png", &first);
        save("a.png", &second[..40]);
        save("a.png", &second);
        save("spritebake.json", b"{\"rules\": [");
        save("spritebake.json", b"{\"rules\": [{\"match\": \"a\", \"nine_slice\": 1}]}");
    }"#;

#[test]
fn a_save_reaches_the_game_with_the_scripts_options_and_a_broken_one_does_not() {
    let game = Consumer::new("live", SCRIPT);
    game.manifest("2024", r#"["live"]"#);
    game.scratch.draw("game/art/a.png", &unique(4, 4, 0));
    game.scratch.draw("game/art/strip.png", &unique(4, 2, 1));
    for number in [1, 2] {
        let sprite = block(9, 9, spritebake::Rect::new(1, 1, 3 * number, 2));
        game.scratch
            .draw(format!("game/saves/{number}.png"), &sprite);
    }
    game.main(GAME);
    let expected = [
        "3x2 1.5 false",
        "a.png 3x2 1.5 false",
        "6x2 1.5 false",
        "spritebake.json 6x2 1.5 false",
        "9x9 1.5 true",
    ];
    assert_eq!(Vec::from_iter(game.succeed("run").output.lines()), expected);

    // Debug assertions are what tells a debug build from a release.
    let holds = |text: &str| {
        std::fs::read(game.program())
            .unwrap()
            .windows(text.len())
            .any(|it| it == text.as_bytes())
    };
    let traces = ["a thread to watch the art", "no sprites found"];
    assert!(traces.into_iter().all(holds));
    let release = ["spritebake", "live"]
        .map(|it| format!("--config profile.dev.package.{it}.debug-assertions=false"));
    game.succeed(&format!(
        "build {} --config profile.dev.package.live.strip=true",
        release.join(" ")
    ));
    assert!(!traces.into_iter().any(holds));
}
