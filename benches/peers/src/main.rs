//! Prints the waste and CPU time of spritebake and of other packers on the same sizes.

#[path = "../../../tests/layout/canvas.rs"]
mod canvas;
mod dicing;
mod first_fit;
mod peers;
mod scaling;
mod sets;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use cpu_time::ProcessTime;
use peers::PEERS;
use sets::Set;
use spritebake::Size;
use spritebake::layout::{self, Effort, Item, LayoutError, Options};

const GAP: u32 = 2;

/// Compares spritebake's rectangle packer with other crates.
#[derive(Parser)]
struct Arguments {
    /// Sprite folders; without any, seeded synthetic sets are used
    folders: Vec<PathBuf>,
    /// The longest side of a page
    #[arg(long, default_value_t = 4096, value_parser = clap::value_parser!(u32).range(1..=32_768))]
    max_size: u32,
    /// Keep transparent margins
    #[arg(long)]
    no_trim: bool,
    /// Allow quarter turns, which binpack2d and rectangle-pack cannot make
    #[arg(long)]
    rotate: bool,
    /// Time spritebake alone, on one thread and two, and on 5,000 and 50,000 sprites
    #[arg(long)]
    scaling: bool,
    /// Time first fit beside a scan of every pixel position
    #[arg(long, conflicts_with = "scaling")]
    first_fit: bool,
    /// Measure dicing beside sprite_dicing, and outlines
    #[arg(long, requires = "folders", conflicts_with_all = ["scaling", "first_fit"])]
    dicing: bool,
    /// Run only sprite_dicing, with cells of this size, on the first folder
    #[arg(long, hide = true, requires = "folders")]
    peer_unit: Option<u32>,
}

fn main() -> ExitCode {
    if let Err(error) = run(&Arguments::parse()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    if let Some(unit) = arguments.peer_unit {
        return dicing::peer(&arguments.folders[0], unit, arguments.max_size);
    }
    if arguments.dicing {
        return dicing::report(&arguments.folders, arguments.max_size);
    }
    let load = |folder: &PathBuf| Set::from_folder(folder, !arguments.no_trim);
    let mut sets = arguments
        .folders
        .iter()
        .map(load)
        .collect::<Result<Vec<_>, _>>()?;
    if sets.is_empty() {
        sets = Set::synthetic();
    }
    let mut options = Options::default();
    options.max_size = Size::new(arguments.max_size, arguments.max_size);
    options.padding = GAP;
    options.rotate = arguments.rotate;
    if arguments.scaling {
        return scaling::report(&sets, &options);
    }

    if arguments.first_fit {
        return first_fit::report(&sets, &options);
    }

    let names: Vec<&str> = sets.iter().map(|set| set.name.as_str()).collect();
    println!("| Waste % (CPU s) | {} |", names.join(" | "));
    println!("|---|{}", "--:|".repeat(sets.len()));
    for peer in &PEERS {
        print_row(peer.name, &sets, |sizes| {
            let sizes: Vec<Size> = sizes.iter().copied().map(with_gap).collect();
            peer.sweep(&sizes, arguments.max_size + GAP, arguments.rotate)
                .map(Size::area)
        });
    }
    for &effort in Effort::ALL {
        options.effort = effort;
        print_row(&format!("spritebake `{}`", effort.name()), &sets, |sizes| {
            ours(sizes, &options).ok().map(|pages| padded_area(&pages))
        });
    }
    Ok(())
}

fn ours(sizes: &[Size], options: &Options) -> Result<Vec<Size>, LayoutError> {
    let items: Vec<Item> = sizes.iter().copied().map(Item::new).collect();
    Ok(layout::pack(&items, options)?.pages)
}

/// `pack` returns the area of its pages, each grown by the gap.
fn print_row(packer: &str, sets: &[Set], pack: impl Fn(&[Size]) -> Option<u64>) {
    print!("| {packer} |");
    for set in sets {
        match timed(|| pack(&set.sizes)) {
            (Some(area), time) => {
                let waste = 100.0 * (area as f64 / padded_area(&set.sizes) as f64 - 1.0);
                print!(" {waste:.2} ({:.3}) |", time.cpu.as_secs_f64());
            }
            (None, _) => print!(" no fit |"),
        }
    }
    println!();
}

fn with_gap(size: Size) -> Size {
    Size::new(size.width + GAP, size.height + GAP)
}

fn padded_area(sizes: &[Size]) -> u64 {
    sizes.iter().map(|&size| with_gap(size).area()).sum()
}

#[derive(Default)]
struct Time {
    cpu: Duration,
    wall: Duration,
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Time) {
    let (cpu, wall) = (ProcessTime::now(), Instant::now());
    let result = work();
    (
        result,
        Time {
            cpu: cpu.elapsed(),
            wall: wall.elapsed(),
        },
    )
}
