//! Times rustc on the generated module, as Cargo runs it for a game's debug build.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;
use crate::art::Art;
use crate::cargo::{measure, work};

const ART_CHANGES: usize = 5;
/// After each change to the art. An edit is quick, so its time varies more.
const CODE_EDITS: usize = 3;

/// A game whose module one `spritebake` program writes, and its CPU times so far.
struct Game<'a> {
    program: &'a str,
    folder: PathBuf,
    after_art: Vec<f64>,
    after_code: Vec<f64>,
}

/// The programs take turns, and each is compared with the first.
pub fn compare(folder: &Path, programs: &[String]) -> Result<()> {
    let sprites = work().join("sprites");
    let mut art = Art::copy(folder, &sprites, 1)?;
    let mut games = Vec::new();
    for (number, program) in programs.iter().enumerate() {
        let game = Game {
            program,
            folder: work().join(format!("game{number}")),
            after_art: Vec::new(),
            after_code: Vec::new(),
        };
        let _ = fs::remove_dir_all(&game.folder);
        game.pack(&sprites)?;
        game.compile(0)?;
        games.push(game);
    }
    let mut edit = 0;
    for _ in 0..ART_CHANGES {
        art.add()?;
        for game in &mut games {
            game.pack(&sprites)?;
            game.after_art.push(game.compile(edit)?);
        }
        for _ in 0..CODE_EDITS {
            edit += 1;
            for game in &mut games {
                game.after_code.push(game.compile(edit)?);
            }
        }
    }
    let mut first = None;
    for game in games {
        let [art, code] = [game.after_art, game.after_code].map(|mut runs| {
            runs.sort_by(f64::total_cmp);
            runs[runs.len() / 2]
        });
        let (first_art, first_code) = *first.get_or_insert((art, code));
        let (art_share, code_share) = (art / first_art, code / first_code);
        println!("{}", game.program);
        println!("  a sprite added  {art:5.2} s of CPU {art_share:5.2}");
        println!("  the game edited {code:5.2} s of CPU {code_share:5.2}");
    }
    Ok(())
}

impl Game<'_> {
    fn pack(&self, sprites: &Path) -> Result<()> {
        let flags = "--trim --max-size=4096 --compression=fast --format=rust --out";
        let mut command = Command::new(self.program);
        command.arg("pack").arg(sprites).args(flags.split(' '));
        measure(command.arg(&self.folder)).map(drop)
    }

    /// The CPU time of compiling and linking the game, whose code holds the number `edit`.
    fn compile(&self, edit: usize) -> Result<f64> {
        let main = format!(
            r#"mod sprites {{ include!("sprites.rs"); }}
            fn main() {{
                let frame = sprites::frames()[{edit}];
                println!("{{:?}} {{}}", frame.rect(), sprites::page_bytes(frame.page()).len());
            }}"#
        );
        fs::write(self.folder.join("main.rs"), main)?;
        let flags =
            "main.rs --edition=2024 -Cdebuginfo=2 -Cembed-bitcode=no -Cincremental=incremental";
        let mut command = Command::new("rustc");
        Ok(measure(command.args(flags.split(' ')).current_dir(&self.folder))?.cpu)
    }
}
