use std::time::Duration;

use fastrand::Rng;
use spritebake::Direction::{Forward, PingPong, PingPongReverse, Reverse};
use spritebake::PlayEvent::{Cue, Finished, Looped, LoopsSkipped, QueueFull};
use spritebake::{Animation, AnimationCue, Frame, PlayEvent, Playhead, Rect, Repeat};

const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

const fn frame(index: u32) -> Frame<'static> {
    Frame::new("frame", index, Rect::new(index, 0, 1, 1))
}

const FRAMES: [Frame<'static>; 4] = [frame(0), frame(1), frame(2), frame(3)];
const IDLE: Frame<'static> = frame(9);
const WALK: Animation<'static> = Animation::new("walk", &FRAMES, &[ms(100); 4])
    .with_cues(&[AnimationCue::new(1, "left"), AnimationCue::new(3, "right")]);
const HURT: Animation<'static> = Animation::new("hurt", &[frame(5), frame(6)], &[ms(50); 2])
    .with_cues(&[AnimationCue::new(0, "ouch")])
    .once();

fn tick<'a>(head: &mut Playhead<'a>, milliseconds: u64) -> Vec<PlayEvent<'a>> {
    head.advance(ms(milliseconds)).collect()
}

#[test]
fn a_long_tick_reports_everything_in_order_and_runs_on_into_the_queue() {
    let mut head = Playhead::new(IDLE);
    head.play(HURT).then(WALK);
    let expected = [Cue("ouch"), Finished, Cue("left"), Cue("right"), Looped];
    assert_eq!(tick(&mut head, 599), expected);
    assert_eq!((head.frame(), head.elapsed()), (FRAMES[0], ms(499)));
    assert_eq!(tick(&mut head, 1), [Cue("left")]);
}

#[test]
fn playing_what_is_current_does_not_restart_it() {
    let mut head = Playhead::new(HURT);
    assert_eq!(tick(&mut head, 70), [Cue("ouch")]);
    assert_eq!(tick(head.play(HURT), 70), [Finished]);
    assert_eq!(tick(head.play(HURT), 70), []);
    assert!(head.is_finished() && head.index() == 1);
    assert_eq!(tick(head.then(WALK), 99), []);
    assert_eq!((head.current(), head.elapsed()), (WALK.into(), ms(99)));
    assert_eq!(tick(head.play(HURT).restart(), 0), [Cue("ouch")]);
}

#[test]
fn a_finished_animation_holds_its_last_frame_until_it_is_restarted() {
    let mut head = Playhead::new(HURT);
    assert_eq!(tick(&mut head, 500), [Cue("ouch"), Finished]);
    assert_eq!(tick(head.play(HURT), 10), []);
    assert_eq!(head.frame(), frame(6));
    assert_eq!(
        tick(head.play(HURT).restart().then(IDLE), 10),
        [Cue("ouch")]
    );
    assert_eq!(head.frame(), frame(5));
    assert_eq!(tick(&mut head, 90), [Finished]);
    assert_eq!(head.frame(), IDLE);
}

/// Animations of one frame each, whose indexes count up from 0.
fn sequence<'a>(frames: &'a [Frame<'a>]) -> impl Iterator<Item = Animation<'a>> {
    const DURATIONS: &[Duration] = &[ms(10)];
    (frames.chunks(1)).map(|frame| Animation::new("part", frame, DURATIONS).once())
}

#[test]
fn a_full_queue_keeps_what_it_has_and_reports_what_it_refused() {
    let frames = [0, 1, 2, 3, 4, 5, 6].map(frame);
    let mut parts = sequence(&frames);
    let mut head = Playhead::new(parts.next().unwrap());
    for part in parts {
        head.then(part);
    }
    assert!(!head.clone().pause().advance_quietly(ms(1)));
    assert_eq!(tick(head.map(|same| same).pause(), 1), [QueueFull(2)]);
    assert_eq!(tick(&mut head, 10), [QueueFull(2), Finished]);
    assert_eq!(tick(&mut head, 100), [Finished; 4]);
    assert_eq!(head.frame(), frames[4]);
}

#[test]
fn a_long_sequence_is_fed_in_as_the_queue_makes_room() {
    let frames = Vec::from_iter((0..12).map(frame));
    let mut parts = sequence(&frames);
    let mut head = Playhead::new(parts.next().unwrap());
    for &expected in &frames {
        while !head.is_queue_full()
            && let Some(part) = parts.next()
        {
            head.then(part);
        }
        assert_eq!(head.frame(), expected);
        assert_eq!(tick(&mut head, 10), [Finished]);
    }
}

#[test]
fn a_still_frame_never_finishes() {
    let mut head = Playhead::new(IDLE);
    assert_eq!(head.then(WALK).advance(Duration::MAX).count(), 0);
    assert!(head.frame() == IDLE && !head.is_finished());
}

#[test]
fn it_pauses_seeks_and_changes_speed() {
    let mut head = Playhead::new(WALK);
    assert_eq!(tick(head.pause(), 500), []);
    assert_eq!(tick(head.resume().set_speed(0.7), 1000).len(), 5);
    assert_eq!((head.elapsed(), head.speed()), (ms(700), 0.7));
    assert_eq!(tick(head.seek(ms(301)), 0), []);
    assert_eq!(tick(head.seek_frame(1), 0), [Cue("left")]);
    for speed in [-1.0, f32::NAN] {
        assert_eq!(tick(head.set_speed(speed), 1000), []);
    }
    assert_eq!(tick(head.play(HURT).seek(Duration::MAX), 0), [Finished]);
}

#[test]
fn once_is_there_and_back_for_a_ping_pong() {
    let mut head = Playhead::new(WALK.with_playback(PingPong, Repeat::Forever).once());
    let expected = [Cue("left"), Cue("right"), Cue("left"), Finished];
    assert_eq!(tick(&mut head, 700), expected);
    assert_eq!(head.index(), 0);
}

#[test]
fn exchanging_the_animation_keeps_the_time_and_repeats_no_event() {
    let mut head = Playhead::new(WALK);
    assert_eq!(tick(&mut head, 100), [Cue("left")]);
    let skin = [7, 8, 9, 10].map(frame);
    let other = Animation::new("walk", &skin, WALK.durations()).with_cues(WALK.cues());
    let mut swapped = head.map(|_| other.into());
    assert_eq!(swapped.frame(), skin[1]);
    assert_eq!(tick(&mut swapped, 200), [Cue("right")]);
    assert_eq!(tick(&mut head.map(|_| HURT.into()), 0), [Finished]);
}

#[test]
fn a_huge_tick_ends_and_accounts_for_every_loop() {
    let blink = Animation::new("blink", &FRAMES[..1], WALK.durations().split_at(1).0);
    let mut head = Playhead::new(blink);
    let loops = head
        .advance(Duration::from_secs(1 << 40))
        .map(|event| match event {
            LoopsSkipped(loops) => loops,
            _ => 1,
        });
    assert_eq!(loops.sum::<u64>(), 10 << 40);
    for _ in 0..10 {
        head.set_speed(f32::MAX).advance(Duration::MAX);
    }
    let instant = Animation::new("instant", &FRAMES, &[Duration::ZERO; 4]);
    assert_eq!(tick(&mut Playhead::new(instant), 5), []);
    assert_eq!(tick(&mut Playhead::new(instant.once()), 0), [Finished]);
    assert_eq!(
        tick(&mut Playhead::new(Animation::new("", &[], &[])), 5),
        []
    );
}

/// What shows in each of the first `length` milliseconds and what happens at its start, found by
/// walking the frames one by one.
fn by_hand<'a>(queue: &[Animation<'a>], length: usize) -> Vec<(usize, Vec<PlayEvent<'a>>)> {
    let (mut moments, mut events, mut index) = (Vec::new(), Vec::new(), 0);
    for animation in queue {
        let mut order: Vec<_> = (0..animation.frames().len()).collect();
        if matches!(animation.direction(), Reverse | PingPongReverse) {
            order.reverse();
        }
        let bounces =
            matches!(animation.direction(), PingPong | PingPongReverse) && order.len() > 1;
        let passes = match animation.repeat() {
            Repeat::Forever => u32::MAX,
            Repeat::Times(times) => times,
        };
        for pass in (0..passes).take(length + 2) {
            if pass > 0 && !bounces {
                events.push(Looped);
            }
            for (step, &shown) in order
                .iter()
                .enumerate()
                .skip(usize::from(bounces && pass > 0))
            {
                if bounces && pass % 2 == 1 && step + 1 == order.len() && pass + 1 < passes {
                    events.push(Looped);
                }
                index = shown;
                let cues = animation.cues().iter().filter(|cue| cue.index() == index);
                events.extend(cues.map(|cue| Cue(cue.name())));
                for _ in 0..animation.durations()[index].as_millis() {
                    moments.push((index, std::mem::take(&mut events)));
                }
            }
            if bounces {
                order.reverse();
            }
        }
        events.push(Finished);
    }
    moments.push((index, events));
    moments.resize(length + 1, (index, Vec::new()));
    moments
}

#[test]
fn any_ticks_give_what_stepping_by_one_millisecond_does() {
    const LENGTH: usize = 120;
    let mut rng = Rng::with_seed(3);
    let cues = [(0, "a"), (1, "b"), (1, "c"), (3, "d")].map(|it| AnimationCue::new(it.0, it.1));
    for _ in 0..300 {
        // Some frames take no time, but never the first.
        let durations = [1, 0, 0, 0].map(|least| ms(rng.u64(least..5)));
        let mut animation = |_| {
            let count = rng.usize(1..=4);
            let direction = [Forward, Reverse, PingPong, PingPongReverse][rng.usize(..4)];
            let repeat = match rng.u32(..5) {
                0 => Repeat::Forever,
                times => Repeat::Times(times),
            };
            Animation::new("random", &FRAMES[..count], &durations[..count])
                .with_playback(direction, repeat)
                .with_cues(&cues)
        };
        let queue = [0, 1, 2].map(&mut animation);
        let expected = by_hand(&queue, LENGTH);
        for longest in [1, 7, LENGTH] {
            let mut head = Playhead::new(queue[0]);
            head.then(queue[1]).then(queue[2]);
            let (mut time, mut unreported) = (0, 0);
            while time < LENGTH {
                let length = rng.usize(..=longest.min(LENGTH - time));
                time += length;
                let events = expected[unreported..=time]
                    .iter()
                    .flat_map(|it| it.1.clone());
                let seen = (tick(&mut head, length as u64), head.index());
                assert_eq!(
                    seen,
                    (events.collect(), expected[time].0),
                    "{time} {queue:?}"
                );
                unreported = time + 1;
            }
        }
    }
}

#[test]
fn short_ticks_add_up_exactly_at_any_speed() {
    let [mut stepped, mut jumped] = [WALK; 2].map(Playhead::new);
    stepped.set_speed(1.0 / 3.0);
    let short = (0..30_000).flat_map(|_| stepped.advance(Duration::from_nanos(100_001)));
    let long = jumped
        .set_speed(1.0 / 3.0)
        .advance(Duration::from_nanos(100_001) * 30_000);
    assert!(short.eq(long));
    assert_eq!(stepped.elapsed(), jumped.elapsed());
}

#[test]
fn a_quiet_tick_leaves_the_playhead_as_an_ordinary_one_does() {
    let mut quiet_steps = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let durations = [(); 4].map(|()| ms(rng.u64(0..4) * 20));
        let direction = [Forward, Reverse, PingPong, PingPongReverse][rng.usize(..4)];
        let repeat = [Repeat::Forever, Repeat::Times(rng.u32(1..4))][rng.usize(..2)];
        let (count, cues) = (rng.usize(1..=4), [AnimationCue::new(2, "cue")]);
        let animation = Animation::new("any", &FRAMES[..count], &durations[..count])
            .with_playback(direction, repeat)
            .with_cues(&cues);
        let mut head = Playhead::new(animation);
        for _ in 0..60 {
            match rng.u8(..40) {
                0 => head.then(HURT).then(IDLE),
                1 => head.pause(),
                2..8 => head.resume(),
                _ => &mut head,
            };
            let (tick, mut quiet) = (ms(rng.u64(0..30)), head.clone());
            let (index, events) = (head.index(), Vec::from_iter(head.advance(tick)));
            if quiet.advance_quietly(tick) {
                assert_eq!(events, [], "seed {seed}");
                assert_eq!(format!("{quiet:?}"), format!("{head:?}"), "seed {seed}");
                quiet_steps += usize::from(head.index() != index);
            }
        }
    }
    assert!(quiet_steps > 500);
}
