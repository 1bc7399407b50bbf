// An animation's steps in a row, each as wide as it is long, and the form for how it plays.

/** CSS pixels for each millisecond. */
const TIME_SCALE = 0.4;
/** A step is this wide with no time at all, so that its fields fit. */
const STEP_BASE = 40;
const LONGEST_SHOWN = 1000;
/** A dragged duration is a multiple of this. */
const TIME_SNAP = 10;
/** A longer animation is shown in parts of this many steps. */
const STEPS_IN_PART = 100;
const DIRECTIONS = ["forward", "reverse", "ping-pong", "ping-pong-reverse"];

/** The directions of one of a sheet's `animations` mostly play alike, so that entry is the usual place. */
const timingScope = new Scope(
  "timing-scope",
  () => choicesFor(state.selected),
  () => {
    const entry = state.selected.rules.findLast((rule) => rule.entry);
    const rule =
      giverOf(
        state.selected.rules.filter((rule) => rule.number > entry?.number),
        "fps",
        "durations",
      ) ?? entry;
    return rule && ruleId(rule);
  },
);

const durationsId = () => `${keyOf(player.animation)} durations`;
const durations = () => unsaved.get(durationsId()) ?? player.animation.milliseconds.map(rounded);
const saveTiming = (key, value) => save(timingScope.target, [{ key, value }], `${keyOf(player.animation)} ${key}`);

function saveDurations(all) {
  unsaved.set(durationsId(), all);
  const fps = 1000 / all[0];
  if (new Set(all).size === 1 && Number.isInteger(fps)) saveTiming("fps", fps);
  else saveTiming("durations", all);
}

function addCue() {
  const name = byId("new-cue").value.trim();
  if (!name) return tell("Type the cue's name first.", "notable");
  byId("new-cue").value = "";
  save(timingScope.target, [{ key: "cues", name, step: shownIndex(), value: true }]);
}

function removeCue({ index, name }) {
  const gives = ({ keys }) =>
    Object.entries(keys.cues ?? {}).some(([step, names]) => Number(step) === index && [names].flat().includes(name));
  const rule = player.animation.rules.findLast(gives);
  if (!rule) return tell("That cue is in the art itself, so remove it there.", "refused");
  save(ruleTarget(rule), [{ key: "cues", name, step: index }]);
}

function timingGroup() {
  const { animation } = player;
  const isEven = new Set(durations()).size === 1;
  const rate = isEven ? rounded(1000 / animation.milliseconds[0]) : null;
  const setRate = (fps) => fps !== null && saveTiming("fps", fps);
  const direction = animation.direction.replace(" ", "-");
  const cue = textField("new-cue", "", () => {}, {
    placeholder: "name",
    ariaLabel: "Name of a new cue",
    onchange: null,
  });
  cue.onkeydown = ({ key }) => {
    if (key === "Enter") addCue();
  };
  // What has been typed waits there until it is added.
  cue.value = byId("new-cue")?.value ?? "";
  return group(
    "timing-group",
    "Timing",
    ...timingScope.elements("animation"),
    line(
      labelled("FPS", numberField("fps", rate, setRate, { min: 0.001, max: 1000, step: "any", placeholder: "varies" })),
      labelled(
        "Plays",
        numberField("repeat", animation.passes, (count) => saveTiming("repeat", count ?? "forever"), {
          min: 1,
          placeholder: "for ever",
        }),
      ),
    ),
    labelled(
      "Direction",
      menu(
        "direction",
        DIRECTIONS.map((name) => [name, name]),
        direction,
        (name) => saveTiming("direction", name),
      ),
    ),
    line(cue, button("add-cue", `+ Cue on ${shownIndex()}`, addCue)),
    timingScope.source("timing-source", giverOf(animation.rules, "fps", "durations")),
  );
}

function dragDuration(index, { currentTarget: edge, clientX, pointerId }) {
  const before = durations();
  let after = before;
  edge.setPointerCapture(pointerId);
  edge.onpointermove = (event) => {
    const time = before[index] + (event.clientX - clientX) / TIME_SCALE;
    after = before.with(index, Math.max(1, Math.round(time / TIME_SNAP)) * TIME_SNAP);
    unsaved.set(durationsId(), after);
    isDragging = true;
    refreshForms();
  };
  edge.onlostpointercapture = () => {
    [edge.onpointermove, isDragging] = [null, false];
    if (after !== before) saveDurations(after);
  };
}

function stepElement(index, milliseconds) {
  const { frames, cues } = player.animation;
  const cueButton = (cue) =>
    element("button", { onclick: () => removeCue(cue), title: "Remove this cue" }, `${cue.name} ×`);
  const picture = button(`show-step-${index}`, element("canvas"), () => pauseOnFrame(index), {
    title: frames[index].name,
    ariaLabel: `Step ${index}`,
  });
  picture.append(`${index}`);
  const set = (time) => saveDurations(durations().with(index, time));
  const node = block(
    { id: `step-${index}`, className: index === shownIndex() ? "step now" : "step" },
    picture,
    numberField(`duration-${index}`, milliseconds, set, {
      min: 0.01,
      step: "any",
      ariaLabel: `Milliseconds of step ${index}`,
      title: "Milliseconds",
    }),
    block({ className: "links" }, ...cues.filter((cue) => cue.index === index).map(cueButton)),
    block({
      className: "edge",
      title: "Drag to change the duration",
      onpointerdown: (event) => dragDuration(index, event),
    }),
  );
  node.style.width = `${STEP_BASE + Math.min(milliseconds, LONGEST_SHOWN) * TIME_SCALE}px`;
  return node;
}

/** The timeline scrolls only when the step changes, so that the user can scroll it too. */
let scrolledTo = 0;

function showTimeline() {
  const { animation } = player;
  if (!animation) return patch(byId("timeline"), []);
  const first = shownIndex() - (shownIndex() % STEPS_IN_PART);
  const shown = durations().slice(first, first + STEPS_IN_PART);
  const transport = block(
    { className: "strip" },
    button("timeline-previous", "‹", () => stepBy(-1), { ariaLabel: "Previous step" }),
    button("timeline-play", player.isPlaying ? "Pause" : "Play", togglePlaying),
    button("timeline-next", "›", () => stepBy(1), { ariaLabel: "Next step" }),
    note(`${numberText(Math.round(sum(durations(), (time) => time)))} ms`),
    note(timingScope.reach?.animations?.length > 1 ? `in ${timingScope.reach.animations.length} animations` : ""),
    checkbox("neighbours", "Neighbours", showsNeighbours, (isOn) => (showsNeighbours = isOn)),
  );
  patch(byId("timeline"), [
    transport,
    block({ id: "steps" }, ...shown.map((time, at) => stepElement(first + at, time)), block({ id: "playhead" })),
  ]);
  shown.forEach((_, at) => {
    const [canvas, frame] = [byId(`step-${first + at}`).querySelector("canvas"), animation.frames[first + at]];
    if (canvas.drawn === frame) return;
    canvas.drawn = frame;
    drawUpright(cleared(canvas, THUMBNAIL), animation, frame, fitted(canvas, keptRect(animation), 0, 4 * hairline()));
  });
  movePlayhead();
  if (!player.isPlaying && !isDragging && scrolledTo !== shownIndex())
    byId(`step-${shownIndex()}`).scrollIntoView({ block: "nearest", inline: "nearest" });
  scrolledTo = shownIndex();
}

function movePlayhead() {
  const { animation, step, time } = player;
  const node = animation && byId(`step-${shownIndex()}`);
  if (!node) return;
  const whole = startOfStep(animation, animation.steps) + (animation.passes ? REPLAY_PAUSE : 0);
  const share = clamp(
    ((time % whole) - startOfStep(animation, step)) / animation.milliseconds[shownIndex()] || 0,
    0,
    1,
  );
  byId("playhead").style.left = `${node.offsetLeft + share * (node.offsetWidth - 2)}px`;
}
