// Talks to `spritebake edit`, and shows the folder as it says.

const POLL_INTERVAL = 300;
const NO_SERVER = "The editor has stopped. Start spritebake edit again, and open its new address.";

/** What the server last said of the folder. */
let served = null;
/** The forms are drawn again in the next frame. */
let areFormsStale = true;
const refreshForms = () => (areFormsStale = true);

/** Gets `route`, or posts `body` to it. If that is refused, it throws the reason. */
async function ask(route, body) {
  const response = await fetch(route, body === undefined ? {} : { method: "POST", body: JSON.stringify(body) }).catch(
    () => null,
  );
  if (!response || response.status === 403) throw new Error(NO_SERVER);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** `kind` is empty, "notable" or "refused". */
function tell(text, kind = "") {
  Object.assign(byId("notes"), { textContent: text, className: kind, scrollTop: 0 });
}

function linkServed(next) {
  served = next;
  served.rules.forEach((rule, number) => rule && Object.assign(rule, { number, keys: JSON.parse(rule.keys) }));
  const rulesOf = ({ rules }) => rules.map((number) => served.rules[number]).filter(Boolean);
  for (const file of served.files) Object.assign(file, { rules: rulesOf(file), sprites: [] });
  served.sprites.forEach((sprite, index) => {
    Object.assign(frames[index], { rules: rulesOf(sprite), art: served.files[sprite.file] });
    frames[index].art.sprites.push(frames[index]);
  });
  served.animations.forEach((animation, index) => (animations[index].rules = rulesOf(animation)));
}

const artOf = (item) => framesOf(item)[0].art;
/** A sprite and an animation can have one name. */
const keyOf = (item) => `${isAnimation(item) ? "animation" : "sprite"} ${item.name}`;

/** What stands for `item` of the last atlas: its namesake, or else the first thing from its file. */
function successorOf(item) {
  return (
    items.find((other) => keyOf(other) === keyOf(item)) ?? items.find((other) => artOf(other).name === artOf(item).name)
  );
}

/** Puts a newer state of the folder in place, and leaves the view as it is. */
async function adopt(next) {
  const isFirst = !served;
  await loadAtlas(next.atlas, next.pages);
  linkServed(next);
  if (isFirst) restoreAddress();
  else keepView();
  showServed();
}

function keepView() {
  const [{ selected }, playing] = [state, { ...player }];
  const scrolls = ["list", "selection"].map((id) => [id, byId(id).scrollTop]);
  const successor = selected && successorOf(selected);
  hovered = state.selected = null;
  state.pageSet = chosenPageSet();
  arrangeBest();
  if (sheet.isFitted) sheet.fit();
  applyPageSet();
  search();
  if (successor) select(successor);
  applyOptions();
  if (!successor || keyOf(successor) !== keyOf(selected)) return;
  for (const [id, top] of scrolls) byId(id).scrollTop = top;
  if (player.animation) goToStep(playing.step, playing.isPlaying);
}

function showServed() {
  for (const [id, verb] of [
    ["undo", "Undo"],
    ["redo", "Redo"],
  ]) {
    Object.assign(byId(id), { disabled: !served[id], title: served[id] ? `${verb} the change to ${served[id]}` : "" });
  }
  const failure = served.failure && `Out of date, since the folder does not pack: ${served.failure.split("\n")[0]}`;
  const misfit = served.misfit && `Shown on larger pages, since the build fails: ${served.misfit.split("\n")[0]}`;
  Object.assign(byId("status"), { textContent: failure ?? misfit ?? "", className: "warning" });
  refreshForms();
}
