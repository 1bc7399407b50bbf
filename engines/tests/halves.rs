//! Compares the halves of a screenshot, which show a whole sprite and a diced one in one pose.

pub const WIDTH: usize = 800;
pub const HEIGHT: usize = 400;
const HALF: usize = WIDTH / 2;

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// From the middle of its half.
    pub shift: f32,
    pub radians: f32,
    pub scale: f32,
    pub is_flipped: bool,
    pub is_smooth: bool,
}

/// The first lies on the pixel grid, and the others are turned and scaled.
pub fn poses() -> impl Iterator<Item = Pose> {
    (0..40_u8).map(|number| Pose {
        shift: f32::from(number) * 0.137,
        radians: f32::from(number) * 0.731,
        scale: 3.0 - f32::from(number) * 0.05,
        is_flipped: number % 3 == 1,
        is_smooth: number % 2 == 1,
    })
}

/// The pixels in which the right half of `rgba` differs from the left by more than `tolerance`.
/// With `spares_edges`, those beside an edge in the left half do not count.
pub fn differences(rgba: &[u8], tolerance: u8, spares_edges: bool) -> Vec<[usize; 2]> {
    let pixels = rgba.as_chunks::<4>().0;
    assert_eq!(pixels.len(), WIDTH * HEIGHT);
    let differ = |one: usize, other: usize| {
        pixels[one] != pixels[other]
            && (0..3).any(|at| pixels[one][at].abs_diff(pixels[other][at]) > tolerance)
    };
    let is_edge = |at: usize| {
        let mut around = [at - WIDTH, at, at + WIDTH]
            .into_iter()
            .flat_map(|row| row - 1..=row + 1);
        around.any(|near| differ(at, near))
    };
    let left = (1..HEIGHT - 1).flat_map(|y| y * WIDTH + 1..y * WIDTH + HALF);
    assert!(left.clone().any(|at| differ(at, 0)), "nothing was drawn");
    let faults = left.filter(|&at| differ(at, at + HALF) && !(spares_edges && is_edge(at)));
    faults.map(|at| [at % WIDTH, at / WIDTH]).collect()
}

/// On the pixel grid the halves must be the same. Elsewhere rounding may move an edge by a pixel.
pub fn assert_alike(rgba: &[u8], pose: Pose) {
    let faults = match pose.radians {
        0.0 => differences(rgba, 0, false),
        _ => differences(rgba, 3, !pose.is_smooth),
    };
    assert!(
        faults.is_empty(),
        "{pose:?}: {} pixels differ, first {:?}",
        faults.len(),
        faults[0]
    );
}
