//! Dicing beside sprite_dicing, and outlines.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use cpu_time::ProcessTime;
use sprite_dicing::{Pixel, Prefs, SourceSprite, Texture};
use spritebake::{Frame, Packed, Packer};

use crate::timed;

type Result<T, E = Box<dyn Error>> = std::result::Result<T, E>;

/// How much CPU time sprite_dicing may take over one set.
const PATIENCE: Duration = Duration::from_secs(20);

struct Set {
    folder: PathBuf,
    packer: Packer,
    whole: Packed,
    /// The CPU time that packing takes without dicing or outlines.
    cpu: Duration,
}

impl Set {
    fn new(folder: &Path, max_size: u32) -> Result<Self, spritebake::Error> {
        let packer = Packer::new(folder)
            .trim(true)
            .max_size(max_size, max_size)
            .formats([]);
        let (whole, time) = timed(|| packer.pack());
        Ok(Self {
            folder: folder.to_owned(),
            packer,
            whole: whole?,
            cpu: time.cpu,
        })
    }
}

pub fn report(folders: &[PathBuf], max_size: u32) -> Result<()> {
    let sets = folders.iter().map(|folder| Set::new(folder, max_size));
    let sets = sets.collect::<Result<Vec<_>, _>>()?;
    let names = folders
        .iter()
        .map(|it| it.file_name().unwrap_or_default().to_string_lossy());
    let names: Vec<_> = names.collect();
    let row = |name: &str, cell: &dyn Fn(&Set) -> Result<String>| {
        let cells = sets.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
        println!("| {name} | {} |", cells.join(" | "));
        Result::<()>::Ok(())
    };
    println!(
        "| Area % (quads or vertices, CPU s) | {} |",
        names.join(" | ")
    );
    println!("|---|{}", "--:|".repeat(sets.len()));
    row("neither", &|set| {
        Ok(format!("100 (1.0, {:.2})", set.cpu.as_secs_f64()))
    })?;
    row("`dice`", &|set| diced(set, set.packer.clone()))?;
    row("`dice`, price 256", &|set| {
        diced(set, set.packer.clone().dice_price(256))
    })?;
    for vertices in [8, 16, 32] {
        row(&format!("`outline({vertices})`"), &|set| {
            outlined(set, vertices)
        })?;
    }
    for unit in [64, 32] {
        row(&format!("sprite_dicing, {unit} px"), &|set| {
            let flags = [
                format!("--peer-unit={unit}"),
                format!("--max-size={max_size}"),
            ];
            let child = Command::new(env::current_exe()?)
                .args(flags)
                .arg(&set.folder)
                .output()?;
            Ok(String::from_utf8([child.stdout, child.stderr].concat())?
                .trim()
                .to_owned())
        })?;
    }
    Ok(())
}

fn page_area(packed: &Packed) -> f64 {
    packed
        .pages()
        .iter()
        .map(|page| page.size().area() as f64)
        .sum()
}

fn cell(share: f64, total: usize, set: &Set, cpu: Duration) -> String {
    let mean = total as f64 / set.whole.atlas().frames().len() as f64;
    format!("{:.1} ({mean:.1}, {:.2})", 100.0 * share, cpu.as_secs_f64())
}

fn diced(set: &Set, packer: Packer) -> Result<String> {
    let (packed, time) = timed(|| packer.dice(true).pack());
    let packed = packed?;
    let quads_of = |frame: &Frame<'_>| frame.stored_pieces().count();
    let quads = packed.atlas().frames().iter().map(quads_of).sum();
    let share = page_area(&packed) / page_area(&set.whole);
    Ok(cell(share, quads, set, time.cpu))
}

fn outlined(set: &Set, most: u32) -> Result<String> {
    let (packed, time) = timed(|| set.packer.clone().outline(most).pack());
    let (mut polygons, mut rectangles, mut vertices) = (0.0, 0.0, 0);
    for frame in packed?.atlas().frames() {
        let outline = frame.outline().ok_or("a frame has no outline")?;
        for triangle in outline.triangles() {
            let [[ax, ay], [bx, by], [cx, cy]] =
                triangle.map(|corner| outline.vertices()[usize::from(corner)].map(f64::from));
            polygons += ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2.0;
        }
        rectangles += frame.size().area() as f64;
        vertices += outline.vertices().len();
    }
    Ok(cell(polygons / rectangles, vertices, set, time.cpu))
}

/// The untrimmed sprite, so that the peer's grid falls alike on the frames of an animation.
fn source_sprite(packed: &Packed, frame: &Frame<'_>) -> SourceSprite {
    let (page, rect, size) = (
        &packed.pages()[frame.page()],
        frame.rect(),
        frame.source_size(),
    );
    let mut pixels = vec![Pixel::default(); size.area() as usize];
    for (x, y) in (0..rect.height).flat_map(|y| (0..rect.width).map(move |x| (x, y))) {
        let rgba = page.rgba().as_chunks::<4>().0
            [((rect.y + y) * page.size().width + rect.x + x) as usize];
        if rgba[3] > 0 {
            pixels[((frame.offset().y + y) * size.width + frame.offset().x + x) as usize] =
                Pixel::from_raw(rgba);
        }
    }
    SourceSprite {
        id: frame.name().to_owned(),
        texture: Texture {
            width: size.width,
            height: size.height,
            pixels,
        },
        pivot: None,
    }
}

/// Prints one cell for sprite_dicing. It has a process of its own, which is the only way to stop it.
pub fn peer(folder: &Path, unit_size: u32, atlas_size_limit: u32) -> Result<()> {
    let set = Set::new(folder, atlas_size_limit)?;
    let frames = set.whole.atlas().frames().iter();
    let sprites: Vec<_> = frames
        .map(|frame| source_sprite(&set.whole, frame))
        .collect();
    let start = ProcessTime::now();
    let run = thread::spawn(move || {
        let prefs = Prefs {
            unit_size,
            atlas_size_limit,
            ..Prefs::default()
        };
        sprite_dicing::dice(&sprites, &prefs)
    });
    while !run.is_finished() {
        if start.elapsed() > PATIENCE {
            println!("over {} s", PATIENCE.as_secs());
            return Ok(());
        }
        thread::sleep(Duration::from_millis(20));
    }
    let (cpu, diced) = (start.elapsed(), run.join().map_err(|_| "it panicked")??);
    let area: f64 = diced
        .atlases
        .iter()
        .map(|page| page.pixels.len() as f64)
        .sum();
    let quads = diced
        .sprites
        .iter()
        .map(|sprite| sprite.indices.len() / 6)
        .sum();
    println!("{}", cell(area / page_area(&set.whole), quads, &set, cpu));
    Ok(())
}
