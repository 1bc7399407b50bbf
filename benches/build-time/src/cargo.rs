//! Runs Cargo and other programs, and measures them. It reads `/proc`, so it needs Linux.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use crate::Result;

pub fn here() -> &'static Path {
    env!("CARGO_MANIFEST_DIR").as_ref()
}

/// Holds the sprites, and a build folder apart from the driver's own.
pub fn work() -> PathBuf {
    here().join("target/work")
}

pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command
        .args(arguments.split(' '))
        .current_dir(here())
        .env("CARGO_TARGET_DIR", work().join("target"));
    command
}

pub struct Spent {
    pub cpu: f64,
    pub output: String,
}

pub fn measure(command: &mut Command) -> Result<Spent> {
    let before = children_cpu_seconds()?;
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!(
            "{command:?} failed:\n{}",
            String::from_utf8_lossy(&output.stderr)
        )
        .into());
    }
    Ok(Spent {
        cpu: children_cpu_seconds()? - before,
        output: String::from_utf8(output.stdout)?,
    })
}

fn children_cpu_seconds() -> Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
    Ok(fields
        .skip(13)
        .take(2)
        .map(str::parse::<f64>)
        .sum::<Result<f64, _>>()?
        / 100.0)
}

#[derive(Clone, Copy, PartialEq)]
pub enum OutDir {
    Emptied,
    Kept,
}

/// What a build script says that it cost.
pub struct Script {
    pub seconds: f64,
    pub peak_megabytes: f64,
    pub out_dir: PathBuf,
}

/// Has Cargo run a build script, whether or not anything changed.
pub fn run_script(arguments: &str, out_dir: OutDir) -> Result<Script> {
    let mut command = cargo(arguments);
    command
        .env("BENCH_WORK", work())
        .env("BENCH_RUN", format!("{:?}", SystemTime::now()));
    if out_dir == OutDir::Emptied {
        command.env("BENCH_COLD", "1");
    }
    measure(&mut command)?;
    let report = fs::read_to_string(work().join("report"))?;
    let [seconds, kilobytes, out_dir] = report.lines().collect::<Vec<_>>()[..] else {
        return Err("the build script left no report".into());
    };
    Ok(Script {
        seconds: seconds.parse()?,
        peak_megabytes: kilobytes.parse::<f64>()? * 1024.0 / 1e6,
        out_dir: out_dir.into(),
    })
}
