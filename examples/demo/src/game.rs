//! A game that plays itself: a fox collects items, and changes its skin for the way back.

use std::time::Duration;

use crate::scene::{self, GROUND};
use crate::sprites::{
    DUST_ANIM, Frame, PlayEvent, Playhead, RectF, Transform, UnknownSpriteName, fonts, fox, items,
    ui,
};

const PIXELS_PER_SECOND: f32 = 40.0;
/// Where the fox turns round.
const ENDS: [f32; 2] = [60.0, 156.0];

/// The items as a level file would have them: by name, each with its x.
const LEVEL: [(&str, f32); 3] = [
    ("items/coin_gold", 92.0),
    ("items/coin_gold", 116.0),
    ("items/gem_red", 148.0),
];

pub struct Game {
    time: Duration,
    x: f32,
    is_going_back: bool,
    fox: Playhead<'static>,
    dust: Vec<(Playhead<'static>, Transform)>,
    items: Vec<(items::Id, Transform)>,
    score: u32,
    steps: u32,
}

impl Game {
    pub fn new() -> Result<Self, UnknownSpriteName> {
        let item = |(name, x): (&str, f32)| Ok((name.parse()?, Transform::at(x, GROUND - 16.0)));
        Ok(Self {
            time: Duration::ZERO,
            x: ENDS[0],
            is_going_back: false,
            fox: Playhead::new(fox::red::IDLE),
            dust: Vec::new(),
            items: LEVEL.into_iter().map(item).collect::<Result<_, _>>()?,
            score: 0,
            steps: 0,
        })
    }

    pub fn update(&mut self, tick: Duration) {
        self.time += tick;
        let distance = PIXELS_PER_SECOND * tick.as_secs_f32();
        self.x += if self.is_going_back {
            -distance
        } else {
            distance
        };
        self.is_going_back = self.x >= ENDS[1] || (self.is_going_back && self.x > ENDS[0]);

        for (puff, _) in &mut self.dust {
            puff.advance(tick);
        }
        self.dust.retain(|(puff, _)| !puff.is_finished());

        let skin = &fox::variants()[usize::from(self.is_going_back)];
        for event in self.fox.play(skin.walk_anim).advance(tick) {
            if event == PlayEvent::Cue("step") {
                self.steps += 1;
                self.dust
                    .push((Playhead::new(DUST_ANIM), self.fox_transform()));
            }
        }

        let nose = self
            .fox
            .frame()
            .place_point(self.fox_transform(), [23.0, 15.0]);
        let is_touched = |(id, at): &mut (items::Id, Transform)| id.frame().hit(*at, nose);
        for (id, _) in self.items.extract_if(.., is_touched) {
            self.score += match id {
                items::Id::CoinGold => 10,
                items::Id::GemRed => 50,
            };
        }
    }

    fn fox_transform(&self) -> Transform {
        Transform::at(self.x.round(), GROUND).flip_x(self.is_going_back)
    }

    /// Everything that shows, from back to front.
    pub fn sprites(&self) -> Vec<(Frame<'static>, Transform)> {
        let mut sprites = scene::backdrop(self.time);
        sprites.extend(self.items.iter().map(|&(id, at)| (id.frame(), at)));
        sprites.extend(self.dust.iter().map(|(puff, at)| (puff.frame(), *at)));
        sprites.push((self.fox.frame(), self.fox_transform()));

        let text = format!("SCORE {}\nSTEPS {}", self.score, self.steps);
        let width = fonts::UI_FONT.measure(&text).to_vec2().x + 15.0;
        sprites.push((
            ui::PANEL,
            Transform::filling(RectF::new(64.0, 6.0, width, 26.0)),
        ));
        sprites.extend(fonts::UI_FONT.pieces(&text, Transform::at(72.0, 12.0)));
        sprites
    }
}
