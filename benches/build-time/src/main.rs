//! Times spritebake beside the obvious pipeline, both inside real build scripts.

mod art;
mod cargo;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::art::Art;
use crate::cargo::{OutDir, Script, cargo, measure, run_script, work};

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const USAGE: &str =
    "usage: build-time edits|release|bc3|optimised|scale FOLDER... or build-time compile";
const RUNS: usize = 3;
const OURS: &str = "build -p baked";

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (mode, folders) = arguments.split_first().ok_or(USAGE)?;
    let each: fn(&Path) -> Result<()> = match mode.as_str() {
        "compile" => return compile(),
        "edits" => edits,
        "release" => |folder| {
            first_build(
                folder,
                "build --release -p obvious",
                "build --release -p baked",
            )
        },
        "bc3" => |folder| first_build(folder, "build -p obvious", "build -p baked --features gpu"),
        "optimised" => optimised,
        "scale" => scale,
        _ => return Err(USAGE.into()),
    };
    for folder in folders {
        println!("{folder}");
        each(folder.as_ref())?;
    }
    Ok(())
}

fn copy(folder: &Path, copies: u8) -> Result<Art> {
    Art::copy(folder, &work().join("sprites"), copies)
}

fn median(mut run: impl FnMut() -> Result<Script>) -> Result<Script> {
    let mut runs = (0..RUNS).map(|_| run()).collect::<Result<Vec<_>>>()?;
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(runs.swap_remove(RUNS / 2))
}

fn print(case: &str, script: &Script, baseline: &Script) -> Result<()> {
    let (seconds, share, peak) = (
        script.seconds,
        script.seconds / baseline.seconds,
        script.peak_megabytes,
    );
    let mut pages = 0.0;
    for file in fs::read_dir(&script.out_dir)? {
        let (width, height) = image::image_dimensions(file?.path()).unwrap_or_default();
        pages += 4.0 * f64::from(width) * f64::from(height) / 1e6;
    }
    println!(
        "  {case:18} {seconds:7.3} s {share:6.3} (1/{:<5.1}) peak {peak:4.0} MB, PNG pages {pages:.1} MB",
        1.0 / share
    );
    Ok(())
}

fn compare_cold(obvious: &str, ours: &str) -> Result<Script> {
    let baseline = median(|| run_script(obvious, OutDir::Emptied))?;
    print("obvious pipeline", &baseline, &baseline)?;
    print(
        "first build",
        &median(|| run_script(ours, OutDir::Emptied))?,
        &baseline,
    )?;
    Ok(baseline)
}

fn first_build(folder: &Path, obvious: &str, ours: &str) -> Result<()> {
    let mut art = copy(folder, 1)?;
    let baseline = compare_cold(obvious, ours)?;
    print(
        "one repainted",
        &median(|| art.repaint().and_then(|()| run_script(ours, OutDir::Kept)))?,
        &baseline,
    )
}

fn edits(folder: &Path) -> Result<()> {
    let mut art = copy(folder, 1)?;
    let baseline = compare_cold("build -p obvious", OURS)?;
    let mut after = |case, edit: fn(&mut Art) -> Result<()>| {
        print(
            case,
            &median(|| edit(&mut art).and_then(|()| run_script(OURS, OutDir::Kept)))?,
            &baseline,
        )
    };
    after("one repainted", Art::repaint)?;
    after("one added", Art::add)?;
    after("one resized", Art::resize)?;
    after("nothing changed", |_| Ok(()))
}

fn scale(folder: &Path) -> Result<()> {
    let mut single = None;
    for copies in [1, 3, 10] {
        copy(folder, copies)?;
        let script = run_script(OURS, OutDir::Emptied)?;
        print(
            &format!("{copies} times the set"),
            &script,
            single.as_ref().unwrap_or(&script),
        )?;
        single.get_or_insert(script);
    }
    Ok(())
}

fn optimised(folder: &Path) -> Result<()> {
    measure(&mut cargo("build --release -p peer"))?;
    measure(&mut cargo(
        "build --release --manifest-path ../../Cargo.toml --features cli",
    ))?;
    let out = work().join("out");
    let cpu = |program: &str, flags: &[&str]| -> Result<f64> {
        let mut command = Command::new(work().join("target/release").join(program));
        let (before, after) = flags.split_at(flags.len().min(1));
        command.args(before).arg(folder).args(after).arg(&out);
        fs::create_dir_all(&out)?;
        let total: f64 = (0..RUNS)
            .map(|_| Ok(measure(&mut command)?.cpu))
            .sum::<Result<_>>()?;
        Ok(total / RUNS as f64)
    };
    let peer = cpu("peer", &[])?;
    let ours = cpu(
        "spritebake",
        &[
            "pack",
            "--trim",
            "--compression=fast",
            "--max-size=4096",
            "--out",
        ],
    )?;
    println!(
        "  CPU: texture_packer {peer:.2} s, spritebake {ours:.2} s, {:.3} (1/{:.1})",
        ours / peer,
        peer / ours
    );
    Ok(())
}

fn compile() -> Result<()> {
    let tree = measure(&mut cargo(
        "tree -p baked --edges build,normal --prefix none",
    ))?
    .output;
    let crates: BTreeSet<_> = tree
        .lines()
        .map(|line| line.trim_end_matches(" (*)"))
        .collect();
    let macros = crates
        .iter()
        .filter(|line| line.contains("proc-macro"))
        .count();
    let clean = work().join("clean");
    let spent = measure(cargo(OURS).env("CARGO_TARGET_DIR", &clean))?;
    fs::remove_dir_all(clean)?;
    let others = crates.len() - ["baked", "spritebake"].len();
    println!(
        "{others} other crates, {macros} proc macros, {:.1} s wall, {:.1} s CPU",
        spent.wall, spent.cpu
    );
    Ok(())
}
