//! The part that both build scripts share.

use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

/// Runs `pack` on the folder that the driver names, and leaves the cost where the driver looks.
pub fn run(pack: impl FnOnce(&Path, &Path)) {
    println!("cargo::rerun-if-env-changed=BENCH_RUN");
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let (Some(work), Some(out_dir)) = (variable("BENCH_WORK"), variable("OUT_DIR")) else {
        return;
    };
    if env::var_os("BENCH_COLD").is_some() {
        fs::remove_dir_all(&out_dir).unwrap();
        fs::create_dir(&out_dir).unwrap();
    }
    let start = Instant::now();
    pack(&work.join("sprites"), &out_dir);
    let seconds = start.elapsed().as_secs_f64();

    let status = fs::read_to_string("/proc/self/status").unwrap();
    let peak = status
        .split("VmHWM:")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next()
        .unwrap();
    fs::write(
        work.join("report"),
        format!("{seconds}\n{peak}\n{}", out_dir.display()),
    )
    .unwrap();
}
