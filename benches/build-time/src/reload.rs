//! Times how long a running debug game waits for a repainted sprite.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::cargo::measure;
use crate::game::Game;
use crate::{RUNS, Result};

const DEPENDENCY: &str =
    "spritebake = { path = 'CHECKOUT', default-features = false, features = ['live'] }";
/// Prints a line for each reload.
const MAIN: &str = r#"mod sprites { spritebake::include_atlas!("sprites"); }
fn main() {
    let repacker = spritebake::live::Repacker::start(sprites::baked());
    loop {
        if let Some(reloaded) = repacker.poll() {
            reloaded.unwrap();
            println!();
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}"#;
/// Long enough for the game to have nothing left to do.
const PAUSE: Duration = Duration::from_secs(2);

pub fn time(art: &Path, checkout: &Path) -> Result<()> {
    let mut game = Game::create(checkout, art, DEPENDENCY, MAIN)?;
    measure(&mut game.cargo("build"))?;
    let program = game.folder.join("target/debug/game");
    let mut running = Command::new(program).stdout(Stdio::piped()).spawn()?;
    let mut reloads = BufReader::new(running.stdout.take().ok_or("no output")?).lines();
    let seconds: Result<Vec<f64>> = (0..RUNS)
        .map(|_| {
            sleep(PAUSE);
            game.art.repaint()?;
            let saved = Instant::now();
            reloads.next().ok_or("the game ended")??;
            Ok(saved.elapsed().as_secs_f64())
        })
        .collect();
    running.kill()?;
    running.wait()?;
    let mut seconds = seconds?;
    let first = seconds[0];
    seconds.sort_by(f64::total_cmp);
    println!("  first {first:.2} s, median {:.2} s", seconds[RUNS / 2]);
    Ok(())
}
