use std::time::Duration;

use fastrand::Rng;
use spritebake::Direction::{Forward, PingPong, PingPongReverse, Reverse};
use spritebake::{Animation, Direction, Frame, Rect, Repeat};

const DIRECTIONS: [Direction; 4] = [Forward, Reverse, PingPong, PingPongReverse];
const TENTH: Duration = Duration::from_millis(100);

fn frames(count: usize) -> Vec<Frame<'static>> {
    (0..count as u32)
        .map(|index| Frame::new("frame", index, Rect::new(index, 0, 1, 1)))
        .collect()
}

/// The first ten steps of three even frames, with `.` after a step at which it has finished.
fn played(direction: Direction, repeat: Repeat) -> String {
    let frames = frames(3);
    let animation = Animation::new("walk", &frames, &[TENTH; 3]).with_playback(direction, repeat);
    let step = |time| {
        let end = if animation.is_finished(time) { "." } else { "" };
        format!("{}{end}", animation.frame_at(time).index())
    };
    (0..10).map(|tenths| step(TENTH * tenths)).collect()
}

#[test]
fn each_direction_loops() {
    assert_eq!(
        DIRECTIONS.map(|direction| played(direction, Repeat::Forever)),
        ["0120120120", "2102102102", "0121012101", "2101210121"]
    );
}

#[test]
fn a_finished_animation_holds_its_final_frame() {
    assert_eq!(played(Forward, Repeat::Times(2)), "0120122.2.2.2.");
    assert_eq!(played(Reverse, Repeat::Times(3)), "2102102100.");
    assert_eq!(played(PingPong, Repeat::Times(2)), "012100.0.0.0.0.");
    assert_eq!(played(PingPongReverse, Repeat::Times(3)), "21012100.0.0.");
}

#[test]
fn no_passes_count_as_one() {
    assert_eq!(
        played(PingPong, Repeat::Times(0)),
        played(Forward, Repeat::Times(1))
    );
}

/// Every frame that `passes` passes show, in order.
fn unrolled(count: usize, direction: Direction, passes: u32) -> Vec<usize> {
    let mut pass: Vec<usize> = (0..count).collect();
    if matches!(direction, Reverse | PingPongReverse) {
        pass.reverse();
    }
    let bounces = matches!(direction, PingPong | PingPongReverse) && count > 1;
    let mut shown = pass.clone();
    for _ in 1..passes {
        if bounces {
            pass.reverse();
        }
        shown.extend(&pass[usize::from(bounces)..]);
    }
    shown
}

#[test]
fn uneven_frames_change_on_the_nanosecond() {
    let mut rng = Rng::with_seed(7);
    for direction in DIRECTIONS.repeat(100) {
        let (frames, passes) = (frames(rng.usize(1..6)), rng.u32(1..6));
        let durations: Vec<_> = frames.iter().map(|_| TENTH * rng.u32(..4) / 3).collect();
        let endless =
            Animation::new("", &frames, &durations).with_playback(direction, Repeat::Forever);
        let counted = endless.with_playback(direction, Repeat::Times(passes));

        let shown = unrolled(frames.len(), direction, passes);
        let mut start = Duration::ZERO;
        for &index in shown.iter().filter(|&&index| !durations[index].is_zero()) {
            let end = start + durations[index];
            for time in [start, end - Duration::from_nanos(1)] {
                assert_eq!(endless.index_at(time), index, "{endless:?} at {time:?}");
                assert_eq!(counted.index_at(time), index, "{counted:?} at {time:?}");
                assert!(!counted.is_finished(time));
            }
            start = end;
        }
        for time in [start, Duration::MAX] {
            assert!(counted.is_finished(time) && !endless.is_finished(time));
            assert_eq!(Some(&counted.index_at(time)), shown.last());
        }
    }
}

#[test]
fn extreme_animations_give_a_frame() {
    let frames = frames(2);
    for direction in DIRECTIONS {
        for repeat in [Repeat::Forever, Repeat::Times(u32::MAX)] {
            for durations in [&[][..], &[Duration::ZERO; 2], &[Duration::MAX; 2]] {
                let frames = &frames[..durations.len()];
                let animation =
                    Animation::new("", frames, durations).with_playback(direction, repeat);
                let frame = animation.frame_at(Duration::MAX);
                assert!(frames.contains(&frame) || frame.size().area() == 0);
            }
        }
    }
}
