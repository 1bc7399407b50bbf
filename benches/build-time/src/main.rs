//! Times spritebake beside the obvious pipeline, both inside real build scripts.

mod art;
mod cargo;
mod compile;
mod game;
mod module;
mod reload;
mod rules;

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::art::Art;
use crate::cargo::{OutDir, Script, cargo, measure, run_script, work};

type Result<T, E = Box<dyn std::error::Error>> = std::result::Result<T, E>;

const USAGE: &str = "usage: build-time edits|release|bc3|dice|optimised|scale|rules FOLDER..., \
                     compile|live CHECKOUT..., reload FOLDER CHECKOUT... or module FOLDER PROGRAM...";
const RUNS: usize = 7;
const OURS: &str = "build -p baked";

struct Edit {
    name: &'static str,
    make: fn(&mut Art) -> Result<()>,
}

const EDITS: &[Edit] = &[
    Edit {
        name: "one repainted",
        make: Art::repaint,
    },
    Edit {
        name: "one added",
        make: Art::add,
    },
    Edit {
        name: "one resized",
        make: Art::resize,
    },
    Edit {
        name: "nothing changed",
        make: |_| Ok(()),
    },
];

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (mode, folders) = arguments.split_first().ok_or(USAGE)?;
    let each: fn(&Path) -> Result<()> = match mode.as_str() {
        "compile" => compile::packer,
        "live" => compile::live,
        "reload" => {
            let (folder, checkouts) = folders.split_first().ok_or(USAGE)?;
            return checkouts.iter().try_for_each(|checkout| {
                println!("{checkout}");
                reload::time(folder.as_ref(), checkout.as_ref())
            });
        }
        "module" => {
            let (folder, programs) = folders.split_first().ok_or(USAGE)?;
            return module::compare(folder.as_ref(), programs);
        }
        "edits" => |folder| compare(folder, "build -p obvious", OURS, EDITS),
        "release" => |folder| {
            compare(
                folder,
                "build --release -p obvious",
                "build --release -p baked",
                &EDITS[..1],
            )
        },
        "bc3" => |folder| {
            compare(
                folder,
                "build -p obvious",
                "build -p baked --features gpu",
                &EDITS[..1],
            )
        },
        "dice" => |folder| {
            let ours = "build -p baked --features dice";
            compare(folder, "build -p obvious", ours, &EDITS[..1])
        },
        "optimised" => optimised,
        "scale" => scale,
        "rules" => |folder| rules::compare(folder, OURS),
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

fn median(mut runs: Vec<Script>) -> Script {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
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

/// The cases take turns, so that a machine whose speed drifts treats them alike.
fn compare(folder: &Path, obvious: &str, ours: &str, edits: &[Edit]) -> Result<()> {
    let mut art = copy(folder, 1)?;
    let (mut baseline, mut first) = (Vec::new(), Vec::new());
    let mut edited: Vec<_> = edits.iter().map(|_| Vec::new()).collect();
    for _ in 0..RUNS {
        baseline.push(run_script(obvious, OutDir::Emptied)?);
        first.push(run_script(ours, OutDir::Emptied)?);
        for (edit, runs) in edits.iter().zip(&mut edited) {
            (edit.make)(&mut art)?;
            runs.push(run_script(ours, OutDir::Kept)?);
        }
    }
    let baseline = median(baseline);
    print("obvious pipeline", &baseline, &baseline)?;
    print("first build", &median(first), &baseline)?;
    (edits.iter().zip(edited))
        .try_for_each(|(edit, runs)| print(edit.name, &median(runs), &baseline))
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
