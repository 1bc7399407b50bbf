//! Times clean builds of games that depend on a checkout.

use std::path::Path;

use crate::Result;
use crate::cargo::{here, measure};
use crate::game::Game;

const ANY_ENGINE: &str = r#"mod sprites { include!(concat!(env!("OUT_DIR"), "/sprites.rs")); }
fn main() { println!("{}", sprites::frames().len()); }"#;

/// The CPU time of a game that has only the build-dependency.
pub fn packer(checkout: &Path) -> Result<()> {
    let game = small_game(checkout, "", ANY_ENGINE)?;
    let built = measure(&mut game.cargo("build"))?;
    let tree = measure(&mut game.cargo("tree --prefix none --no-dedupe"))?.output;
    let mut crates = Vec::from_iter(tree.lines());
    crates.sort_unstable();
    crates.dedup();
    let others = crates.len() - ["game", "spritebake"].len();
    measure(&mut game.cargo("clean -p spritebake"))?;
    let ours = measure(&mut game.cargo("build"))?.cpu;
    println!(
        "  {others} other crates, {:.1} s of CPU; without them {ours:.1} s",
        built.cpu
    );
    Ok(())
}

/// The CPU time of the README's macroquad game, with `live` and without.
pub fn live(checkout: &Path) -> Result<()> {
    let readme = std::fs::read_to_string(checkout.join("README.md"))?;
    let main = (readme.split("```"))
        .find_map(|block| block.strip_prefix("rust\n// src/main.rs"))
        .ok_or("the README has no src/main.rs")?;
    for build in ["build", "build --release"] {
        let cpu = |live: bool| -> Result<f64> {
            let dependencies = format!(
                "macroquad = '0.4'\n\
                 spritebake-macroquad = {{ path = 'CHECKOUT/engines/macroquad', default-features = {live} }}"
            );
            Ok(measure(&mut small_game(checkout, &dependencies, main)?.cargo(build))?.cpu)
        };
        let (with, without) = (cpu(true)?, cpu(false)?);
        println!(
            "  cargo {build:15} {with:5.1} s of CPU with live, {without:5.1} s without, {:.2} times",
            with / without
        );
    }
    Ok(())
}

fn small_game(checkout: &Path, dependencies: &str, main: &str) -> Result<Game> {
    let art = here().join("../../test-assets/sprites");
    Game::create(checkout, &art, dependencies, main)
}
