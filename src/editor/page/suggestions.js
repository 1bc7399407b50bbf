// The Suggestions tab: the rules that the art seems to need, and the warnings of the build.

/** `list` is null until the server has answered. `question` says which state of the folder it is for. */
const suggested = { list: null, failure: "", question: "", isAsking: false };

/** Asks again if the art has changed, or with `followsRules` also if the rules have. */
async function askForSuggestions(followsRules) {
  const art = served.files.map((file) => file.digest).join();
  const isKnown = followsRules
    ? suggested.question === `${art} ${served.revision}`
    : suggested.question.startsWith(`${art} `);
  if (isKnown || suggested.isAsking) return;
  Object.assign(suggested, { question: `${art} ${served.revision}`, isAsking: true, failure: "" });
  const answer = await ask("suggestions").catch(({ message }) => void (suggested.failure = message));
  const parsed = ({ rule, files }) => {
    const { match, ...keys } = JSON.parse(rule);
    return { pattern: match, keys, files };
  };
  Object.assign(suggested, { list: (answer ?? []).map(parsed), isAsking: false });
  refreshForms();
}

const suggestionFor = ({ name }) =>
  suggested.list?.find(({ keys, files }) => (keys.grid || keys.regions) && files.includes(name));

function adviceText({ grid, regions, animate }) {
  if (regions) return `Cut out ${counted(Object.keys(regions).length, "object")}`;
  if (!grid) return "Make no animation of these numbered files";
  return `Cut into ${animate === false ? "tiles" : "cells"} of ${sizeText(allOf(grid.cell_size, 2))}`;
}

/** Saves `keys` for the files of a suggestion, which settles it. */
function settle(suggestion, keys) {
  save(
    { pattern: suggestion.pattern },
    Object.entries(keys).map(([key, value]) => ({ key, value })),
  );
  byId("suggestions").focus();
}

function suggestionElement(suggestion) {
  const { pattern, keys, files } = suggestion;
  const isCut = Boolean(keys.grid || keys.regions);
  const sprite = served.files.find(({ name }) => name === files[0])?.sprites[0];
  const show = () => {
    select(sprite);
    byId(isCut ? "slicer-tab" : "board-tab").click();
  };
  // Until the list is up to date, its patterns may cover files that have just been cut.
  const disabled = isSaving || suggested.isAsking;
  const dismissal = isCut ? { sheet: false } : { animate: true };
  const canvas = element("canvas", { id: `picture ${pattern}` });
  const box = { width: 64, height: 64 };
  if (sprite) drawUpright(cleared(canvas, box), sprite, sprite, fitted(canvas, keptRect(sprite), 0, 4 * hairline()));
  return element(
    "article",
    { id: `suggestion ${pattern}` },
    canvas,
    block(
      {},
      element("code", {}, pattern),
      element("span", {}, adviceText(keys)),
      element("small", { title: files.join("\n") }, counted(files.length, "file")),
    ),
    line(
      element("button", { onclick: show, disabled: !sprite }, "Show"),
      element("button", { onclick: () => settle(suggestion, keys), className: "primary", disabled }, "Accept"),
      element(
        "button",
        { onclick: () => settle(suggestion, dismissal), title: `Writes ${JSON.stringify(dismissal)}`, disabled },
        "Dismiss",
      ),
    ),
  );
}

function showSuggestions() {
  askForSuggestions(true);
  const { list, failure } = suggested;
  const title =
    failure ||
    (list ? (list.length ? counted(list.length, "suggestion") : "Nothing to suggest") : "Looking at the art…");
  const warnings = served.warnings.map((text) => element("p", {}, text));
  patch(byId("suggestions"), [
    element("h2", {}, title),
    ...(list ?? []).map(suggestionElement),
    warnings.length && element("h2", {}, `${counted(warnings.length, "warning")} from the build`),
    ...warnings,
  ]);
}
