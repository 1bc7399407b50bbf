// Animations in time. A step is one showing of a frame, and the cycle is the steps that repeat.

/** How long an animation that ends holds its final frame before it is shown again. */
const REPLAY_PAUSE = 1000;

function timeAnimation(animation) {
  animation.steps = animation.finish ?? animation.cycle.length;
  animation.starts = [0];
  for (const index of animation.cycle) animation.starts.push(animation.starts.at(-1) + animation.milliseconds[index]);
}

/** The place in the animation's frames that `step` shows. */
const indexOfStep = ({ cycle }, step) => cycle[step % cycle.length];

/** The milliseconds from the animation's start to that of `step`. */
function startOfStep({ cycle, starts }, step) {
  return Math.floor(step / cycle.length) * starts.at(-1) + starts[step % cycle.length];
}

/** The step that shows `time` milliseconds after the start. */
function stepAt(animation, time) {
  const { cycle, starts, steps, passes } = animation;
  const end = startOfStep(animation, steps);
  if (end === 0) return passes ? steps - 1 : 0;
  time %= passes ? end + REPLAY_PAUSE : end;
  if (time >= end) return steps - 1;
  const inCycle = time % starts.at(-1);
  return Math.floor(time / starts.at(-1)) * cycle.length + starts.findLastIndex((start) => start <= inCycle);
}

const frameOfStep = (item, step) => (isAnimation(item) ? item.frames[indexOfStep(item, step)] : item);
const frameAt = (item, time) => (isAnimation(item) ? frameOfStep(item, stepAt(item, time)) : item);
