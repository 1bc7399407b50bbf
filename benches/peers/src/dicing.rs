//! Dicing beside sprite_dicing, and outlines.

use std::error::Error;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use cpu_time::ThreadTime;
use sprite_dicing::{Pixel, Prefs, SourceSprite, Texture};
use spritebake::{Frame, Packed, Packer};

use crate::timed;

/// How long sprite_dicing may take over one set.
const PATIENCE: Duration = Duration::from_secs(40);

struct Set {
    packer: Packer,
    whole: Packed,
    /// The CPU time that packing takes without dicing or outlines.
    cpu: Duration,
}

pub fn report(folders: &[PathBuf], max_size: u32) -> Result<(), Box<dyn Error>> {
    let (mut sets, mut names) = (Vec::new(), Vec::new());
    for folder in folders {
        let packer = Packer::new(folder)
            .trim(true)
            .max_size(max_size, max_size)
            .formats([]);
        let (whole, time) = timed(|| packer.pack());
        sets.push(Set {
            packer,
            whole: whole?,
            cpu: time.cpu,
        });
        names.push(folder.file_name().unwrap_or_default().to_string_lossy());
    }
    let row = |name: &str, cell: &dyn Fn(&Set) -> Result<String, Box<dyn Error>>| {
        let cells = sets.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
        println!("| {name} | {} |", cells.join(" | "));
        Ok::<_, Box<dyn Error>>(())
    };
    println!(
        "| Area % (quads or vertices, added CPU s) | {} |",
        names.join(" | ")
    );
    println!("|---|{}", "--:|".repeat(sets.len()));
    row("`dice`", &|set| diced(set, set.packer.clone()))?;
    row("`dice`, price 256", &|set| {
        diced(set, set.packer.clone().dice_price(256))
    })?;
    for vertices in [8, 16, 32] {
        row(&format!("`outline({vertices})`"), &|set| {
            outlined(set, vertices)
        })?;
    }
    // Last, since a run that is given up on goes on using a core.
    for unit in [64, 32] {
        row(&format!("sprite_dicing, {unit} px"), &|set| {
            peer(set, unit, max_size)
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

fn diced(set: &Set, packer: Packer) -> Result<String, Box<dyn Error>> {
    let (packed, time) = timed(|| packer.dice(true).pack());
    let packed = packed?;
    let quads_of = |frame: &Frame<'_>| frame.stored_pieces().count();
    let quads = packed.atlas().frames().iter().map(quads_of).sum();
    let share = page_area(&packed) / page_area(&set.whole);
    Ok(cell(share, quads, set, time.cpu.saturating_sub(set.cpu)))
}

fn outlined(set: &Set, most: u32) -> Result<String, Box<dyn Error>> {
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
    Ok(cell(
        polygons / rectangles,
        vertices,
        set,
        time.cpu.saturating_sub(set.cpu),
    ))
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
        let rgba =
            page.rgba().as_chunks().0[((rect.y + y) * page.size().width + rect.x + x) as usize];
        if let [.., 1..] = rgba {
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

fn peer(set: &Set, unit_size: u32, atlas_size_limit: u32) -> Result<String, Box<dyn Error>> {
    let frames = set.whole.atlas().frames().iter();
    let sprites: Vec<_> = frames
        .map(|frame| source_sprite(&set.whole, frame))
        .collect();
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (prefs, start) = (
            Prefs {
                unit_size,
                atlas_size_limit,
                ..Prefs::default()
            },
            ThreadTime::now(),
        );
        let _ = sender.send((sprite_dicing::dice(&sprites, &prefs), start.elapsed()));
    });
    let Ok((diced, cpu)) = receiver.recv_timeout(PATIENCE) else {
        return Ok(format!("over {} s", PATIENCE.as_secs()));
    };
    let diced = diced?;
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
    Ok(cell(area / page_area(&set.whole), quads, set, cpu))
}
