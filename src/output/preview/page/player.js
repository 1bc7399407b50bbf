// Plays the selected animation, and lets the user pause, step and restart it.

const MAX_CUE_BUTTONS = 100;
const player = { animation: null, step: 0, time: 0, isPlaying: false };

/** Shows where the player is. */
function showPlayer() {
  const { animation, step, isPlaying } = player;
  const index = indexOfStep(animation, step);
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  byId("position").value = index;
  byId("playing-frame").textContent = `Frame ${index} · ${rounded(animation.milliseconds[index])} ms`;
  [...byId("cues").children].forEach((button, at) => button.classList.toggle("now", animation.cues[at].index === index));
}

function setPlaying(isPlaying) {
  if (!player.animation) return;
  player.isPlaying = isPlaying;
  showPlayer();
}

/** Goes to the start of `step`, which wraps round at both ends. */
function goToStep(step, isPlaying) {
  const { animation } = player;
  if (!animation) return;
  player.step = (step + animation.steps) % animation.steps;
  player.time = startOfStep(animation, player.step);
  setPlaying(isPlaying);
}

const togglePlaying = () => setPlaying(!player.isPlaying);
const restart = () => goToStep(0, true);
const stepBy = (steps) => goToStep(player.step + steps, false);
const pauseOnFrame = (index) => goToStep(player.animation.cycle.indexOf(index), false);

/** Starts the selection from its beginning, if it is an animation. */
function loadPlayer() {
  const animation = state.selected && isAnimation(state.selected) ? state.selected : null;
  player.animation = animation;
  byId("player").hidden = !animation;
  if (!animation) return;
  const cueButton = ({ index, name }) =>
    element("button", { onclick: () => pauseOnFrame(index), title: `A cue on frame ${index}` }, `${index}: ${name}`);
  byId("cues").replaceChildren(...animation.cues.slice(0, MAX_CUE_BUTTONS).map(cueButton));
  byId("cue-ticks").replaceChildren(...animation.cues.map(({ index }) => element("option", { value: index })));
  byId("position").max = animation.frames.length - 1;
  goToStep(0, byId("animate").checked);
}

function advancePlayer(milliseconds) {
  if (!player.animation || !player.isPlaying) return;
  player.time += milliseconds;
  const step = stepAt(player.animation, player.time);
  if (step === player.step) return;
  player.step = step;
  showPlayer();
}

function watchPlayer() {
  byId("play").onclick = togglePlaying;
  byId("restart").onclick = restart;
  byId("previous").onclick = () => stepBy(-1);
  byId("next").onclick = () => stepBy(1);
  byId("position").oninput = ({ target }) => pauseOnFrame(target.valueAsNumber);
}
