//! The value of the keys `fps` and `durations`, each of which replaces the other.

use std::hash::{Hash, Hasher};
use std::time::Duration;

/// The longest that a rule may show a frame.
pub(crate) const LONGEST_DURATION: Duration = Duration::from_secs(1_000_000);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Timing {
    FramesPerSecond(f64),
    Durations(Vec<Duration>),
}

impl Timing {
    /// The error is the cause, without the rule.
    pub(super) fn check(&self) -> Result<(), String> {
        let is_out_of_range = |one: &Duration| one.is_zero() || *one > LONGEST_DURATION;
        match self {
            Self::FramesPerSecond(rate) if !(0.001..=1000.0).contains(rate) => {
                Err(format!("`fps` is {rate}, but must be from 0.001 to 1000"))
            }
            Self::Durations(all) if all.iter().any(is_out_of_range) => Err(format!(
                "each of the `durations` must be above 0 and at most {LONGEST_DURATION:?}"
            )),
            _ => Ok(()),
        }
    }
}

impl Hash for Timing {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::FramesPerSecond(rate) => (0, rate.to_bits()).hash(state),
            Self::Durations(durations) => (1, durations).hash(state),
        }
    }
}
