//! The platformer's rules, which know no engine. Distances are in pixels, with y down.

use crate::sprites::{LEVEL_MAP, MapCell, MapObject, RectF, Vec2};

pub const WIDTH: f32 = 256.0;
pub const HEIGHT: f32 = 144.0;
/// Screen pixels to each of the art's.
pub const ZOOM: f32 = 3.0;
pub const SKY: [u8; 3] = [186, 229, 245];

/// The whole level is always in view.
pub const VIEW: RectF = RectF::new(0.0, 0.0, WIDTH, HEIGHT);

const TILE: f32 = 16.0;
const WALK_SPEED: f32 = 70.0;
const JUMP_SPEED: f32 = 265.0;
const GRAVITY: f32 = 600.0;
const HALF_WIDTH: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Input {
    pub left: bool,
    pub right: bool,
    pub jump: bool,
    pub next_skin: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum State {
    Idle,
    Walking,
    Jumping,
}

pub struct Game {
    pub state: State,
    pub faces_left: bool,
    /// How often the skin has been changed.
    pub skin: usize,
    /// `None` for each that has been taken.
    pub coins: Vec<Option<Point>>,
    feet: Point,
    fall_speed: f32,
}

impl Default for Game {
    fn default() -> Self {
        let coins = LEVEL_MAP.objects().filter(|it| it.class() == "coin");
        let start = LEVEL_MAP.objects().find(|it| it.name() == "start");
        Self {
            state: State::Idle,
            faces_left: false,
            skin: 0,
            coins: coins.map(|coin| Some(place_of(coin))).collect(),
            feet: place_of(start.expect("the map has a start")),
            fall_speed: 0.0,
        }
    }
}

impl Game {
    /// Where the hero stands, on a whole pixel.
    pub fn hero(&self) -> Point {
        Point {
            x: self.feet.x.round(),
            y: self.feet.y.round(),
        }
    }

    pub fn score(&self) -> String {
        format!(
            "SCORE {}",
            10 * self.coins.iter().filter(|coin| coin.is_none()).count()
        )
    }

    pub fn step(&mut self, input: Input, seconds: f32) {
        // A longer step could fall through a tile.
        let seconds = seconds.min(0.03);
        let direction = f32::from(input.right) - f32::from(input.left);
        self.skin += usize::from(input.next_skin);
        if direction != 0.0 {
            self.faces_left = direction < 0.0;
        }
        if input.jump && self.state != State::Jumping {
            self.fall_speed = -JUMP_SPEED;
        }
        self.walk(direction, seconds);
        self.state = match self.fall(seconds) {
            false => State::Jumping,
            true if direction == 0.0 => State::Idle,
            true => State::Walking,
        };
        let Point { x, y } = self.feet;
        for coin in &mut self.coins {
            coin.take_if(|coin| (coin.x - x).abs() < 10.0 && (coin.y - (y - 12.0)).abs() < 16.0);
        }
    }

    fn walk(&mut self, direction: f32, seconds: f32) {
        let x = self.feet.x + direction * WALK_SPEED * seconds;
        let ahead = cell_at(x + direction * HALF_WIDTH, self.feet.y - 1.0);
        if ahead.is_none_or(|cell| cell.class() == "plank") {
            self.feet.x = x.clamp(HALF_WIDTH, WIDTH - HALF_WIDTH);
        }
    }

    /// Gives whether the hero is on the ground afterwards.
    fn fall(&mut self, seconds: f32) -> bool {
        self.fall_speed += GRAVITY * seconds;
        let floor = (self.feet.y / TILE).ceil() * TILE;
        self.feet.y += self.fall_speed * seconds;
        let is_solid =
            |side: f32| cell_at(self.feet.x + side * (HALF_WIDTH - 1.0), floor).is_some();
        let lands =
            self.fall_speed >= 0.0 && self.feet.y >= floor && (is_solid(-1.0) || is_solid(1.0));
        if lands {
            (self.feet.y, self.fall_speed) = (floor, 0.0);
        }
        lands
    }
}

fn place_of(object: MapObject<'_>) -> Point {
    let Vec2 { x, y } = object.position();
    Point { x, y }
}

fn cell_at(x: f32, y: f32) -> Option<MapCell<'static>> {
    let walls = LEVEL_MAP.layer("walls")?;
    let (column, row) = walls.cell_at(Vec2::new(x, y));
    walls.cell(column, row)
}
