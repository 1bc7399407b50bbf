//! One sprite or animation, drawn for several directions.

use ::core::f32::consts::FRAC_1_SQRT_2;
use ::core::ops::Index;

use super::geometry::Vec2;

/// One of eight directions on the screen. North is `Up`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Facing {
    /// North.
    Up,
    /// North-east.
    UpRight,
    /// East.
    Right,
    /// South-east.
    DownRight,
    /// South, which is towards the player in a game seen from above.
    #[default]
    Down,
    /// South-west.
    DownLeft,
    /// West.
    Left,
    /// North-west.
    UpLeft,
}

impl Facing {
    /// All of them, clockwise from `Up`.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::UpRight,
        Self::Right,
        Self::DownRight,
        Self::Down,
        Self::DownLeft,
        Self::Left,
        Self::UpLeft,
    ];

    /// Its direction with y down, one unit long.
    #[must_use]
    pub const fn to_vec2(self) -> Vec2 {
        const SLANT: f32 = FRAC_1_SQRT_2;
        match self {
            Self::Up => Vec2::new(0.0, -1.0),
            Self::UpRight => Vec2::new(SLANT, -SLANT),
            Self::Right => Vec2::new(1.0, 0.0),
            Self::DownRight => Vec2::new(SLANT, SLANT),
            Self::Down => Vec2::new(0.0, 1.0),
            Self::DownLeft => Vec2::new(-SLANT, SLANT),
            Self::Left => Vec2::new(-1.0, 0.0),
            Self::UpLeft => Vec2::new(-SLANT, -SLANT),
        }
    }
}

/// So that a facing can be passed to [`Facings::toward`].
impl From<Facing> for [f32; 2] {
    fn from(facing: Facing) -> Self {
        let Vec2 { x, y } = facing.to_vec2();
        [x, y]
    }
}

/// The animations, or the frames, whose names differ only in a direction.
///
/// `facings[Facing::Left]` is the one that is drawn for that direction, or else the nearest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Facings<T: 'static> {
    first: &'static (Facing, T),
    others: &'static [(Facing, T)],
}

impl<T: Copy> Facings<T> {
    /// The first is apart from the others so that there is always one.
    #[must_use]
    pub const fn new(first: &'static (Facing, T), others: &'static [(Facing, T)]) -> Self {
        Self { first, others }
    }

    /// Each direction that is drawn, with what is drawn for it.
    pub fn iter(&self) -> impl Iterator<Item = (Facing, T)> {
        ::core::iter::once(self.first).chain(self.others).copied()
    }

    /// The one that is drawn for exactly this direction.
    #[must_use]
    pub fn get(&self, facing: Facing) -> Option<T> {
        self.iter().find(|it| it.0 == facing).map(|it| it.1)
    }

    /// The nearest to `direction`, and whether to flip its left and right. A side that is not drawn
    /// is the other side's mirror image.
    ///
    /// A direction has y down and any length. It is a [`Facing`], a [`Vec2`], `[x, y]`, `(x, y)` or
    /// glam's `Vec2`. Zero counts as `Down`.
    #[must_use]
    pub fn toward(&self, direction: impl Into<[f32; 2]>) -> (T, bool) {
        let [x, y] = match direction.into() {
            [x, y] if x.abs() + y.abs() > 0.0 => [x, y],
            _ => Facing::Down.into(),
        };
        let (plain, mirrored) = (self.nearest(x, y), self.nearest(-x, y));
        if rank(mirrored.0, -x, y) > rank(plain.0, x, y) {
            (mirrored.1, true)
        } else {
            (plain.1, false)
        }
    }

    fn nearest(&self, x: f32, y: f32) -> &'static (Facing, T) {
        self.others.iter().fold(self.first, |best, other| {
            if rank(other.0, x, y) > rank(best.0, x, y) {
                other
            } else {
                best
            }
        })
    }
}

impl<T: Copy> Index<Facing> for Facings<T> {
    type Output = T;

    fn index(&self, facing: Facing) -> &T {
        let [x, y] = facing.into();
        &self.nearest(x, y).1
    }
}

/// How well `facing` suits a direction. Of two that are equally near, the more sideways wins.
fn rank(facing: Facing, x: f32, y: f32) -> [f32; 2] {
    let own = facing.to_vec2();
    [own.x * x + own.y * y, own.x.abs()]
}
