//! The README's snippets, in a real crate. `.ci/steps/macroquad.sh` runs the one with a window.

use crate::consumer::Consumer;
use crate::support::*;

fn snippets(language: &str) -> Vec<String> {
    let readme = include_str!("../../README.md");
    readme
        .split("```")
        .filter_map(|block| block.strip_prefix(language))
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_snippets_build_and_run() {
    let (game, rust) = (Consumer::new("readme", ""), snippets("rust\n"));
    let toml = snippets("toml\n");
    let (_, for_the_build) = toml[0].split_once("\n\n").unwrap();
    let dependencies = [for_the_build, &toml[1]]
        .concat()
        .replace("\"../spritebake\"", &format!("{:?}", repository()));
    game.scratch.write(
        "game/Cargo.toml",
        format!("[package]\nname = \"readme\"\nedition = \"2024\"\n{dependencies}"),
    );
    game.scratch.write("game/build.rs", &rust[0]);
    for name in [
        "hero/idle",
        "hero/walk_1",
        "hero/walk_2",
        "hero/walk_3",
        "tiles/door",
    ] {
        game.scratch
            .draw(format!("game/assets/sprites/{name}.png"), &solid(4, 4, RED));
    }
    assert_eq!(rust.len(), 4);
    for (program, expected) in rust[2..].iter().zip([
        "hero/walk_3 Rect { x: 0, y: 0, width: 4, height: 4 } true",
        "64 bytes",
    ]) {
        game.main(program);
        assert_mentions(game.succeed("run").output, &[expected]);
    }
}
