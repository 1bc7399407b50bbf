//! A small platformer in macroquad. The arrows walk, Space jumps and Tab changes the skin.
//! Save a sprite or a rule in test-assets/platformer to see it change.

#[path = "../../platformer/src/game.rs"]
mod game;
#[path = "../../platformer/src/replay.rs"]
mod replay;
mod sprites {
    spritebake_macroquad::include_atlas!("platformer");
}

use std::time::Duration;

use macroquad::prelude::*;
use spritebake_macroquad::{animate, draw_frame, draw_map, draw_string, load_atlas};

use crate::game::{Game, HEIGHT, Input, Point, SKY, State, VIEW, WIDTH, ZOOM};
use crate::replay::Replay;
use crate::sprites::{PlayEvent, Playhead, RectF, Transform};

struct Scene {
    game: Game,
    hero: Playhead<'static>,
    coin: Playhead<'static>,
    dust: Vec<(Playhead<'static>, Point)>,
}

impl Scene {
    fn update(&mut self, input: Input, seconds: f32) {
        let Self {
            game,
            hero,
            coin,
            dust,
        } = self;
        game.step(input, seconds);
        let skins = sprites::hero::variants();
        let skin = &skins[game.skin % skins.len()];
        match game.state {
            State::Idle => hero.play(skin.idle_anim),
            State::Walking => hero.play(skin.walk_anim),
            State::Jumping => hero.play(skin.jump),
        };
        animate(coin, seconds);
        dust.retain_mut(|(puff, _)| !animate(puff, seconds).any(|it| it == PlayEvent::Finished));
        for event in animate(hero, seconds) {
            if event == PlayEvent::Cue("step") {
                dust.push((Playhead::new(sprites::dust::PUFF_ANIM), game.hero()));
            }
        }
    }

    fn draw(&self) {
        let Self {
            game,
            hero,
            coin,
            dust,
        } = self;
        let at = |point: Point| Transform::at(point.x, point.y);
        clear_background(Color::from_rgba(SKY[0], SKY[1], SKY[2], 255));
        draw_frame(sprites::HILLS, Transform::at(0.0, 112.0), WHITE);
        draw_map(
            sprites::LEVEL_MAP,
            VIEW,
            Duration::from_secs_f64(get_time()),
        );
        for &point in game.coins.iter().flatten() {
            draw_frame(coin.frame(), at(point), WHITE);
        }
        draw_frame(hero.frame(), at(game.hero()).flip_x(game.faces_left), WHITE);
        for (puff, point) in dust {
            draw_frame(puff.frame(), at(*point), WHITE);
        }

        let panel = RectF::new(4.0, 4.0, 66.0, 20.0);
        draw_frame(sprites::PANEL, Transform::filling(panel), WHITE);
        draw_frame(coin.frame(), Transform::at(15.0, 14.0), WHITE);
        let font = sprites::fonts::HUD_FONT;
        draw_string(font, &game.score(), Transform::at(24.0, 11.0), WHITE);
    }
}

fn keyboard() -> Input {
    Input {
        left: is_key_down(KeyCode::Left),
        right: is_key_down(KeyCode::Right),
        jump: is_key_down(KeyCode::Space),
        next_skin: is_key_pressed(KeyCode::Tab),
    }
}

fn window() -> Conf {
    Conf {
        window_title: "spritebake in macroquad".into(),
        window_width: (WIDTH * ZOOM) as i32,
        window_height: (HEIGHT * ZOOM) as i32,
        window_resizable: false,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    load_atlas(sprites::baked(), FilterMode::Nearest).unwrap();
    let camera = Camera2D::from_display_rect(Rect::new(0.0, HEIGHT, WIDTH, -HEIGHT));
    let mut scene = Scene {
        game: Game::default(),
        hero: Playhead::new(sprites::hero::red::IDLE_ANIM),
        coin: Playhead::new(sprites::coin::SPIN_ANIM),
        dust: Vec::new(),
    };
    let mut replay = Replay::from_environment();
    loop {
        match replay.as_mut().map(Replay::tick) {
            None => scene.update(keyboard(), get_frame_time()),
            Some(Some(input)) => scene.update(input, replay::TICK.as_secs_f32()),
            Some(None) => return,
        }
        set_camera(&camera);
        scene.draw();
        if let Some(path) = replay.as_ref().and_then(Replay::screenshot) {
            get_screen_data().export_png(&path.to_string_lossy());
        }
        next_frame().await;
    }
}
