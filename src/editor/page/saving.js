// Sends edits to the server, one at a time, and follows what other programs do to the folder.

/** What waits to be sent. Each has a function `send`, and perhaps a `topic`. */
const waiting = [];
let isSaving = false;
/** Values that are shown until the server has answered, by what they are for. */
const unsaved = new Map();
/** A drag is under way, so what is unsaved must stay. */
let isDragging = false;

/** A target as the server wants it. A rule is looked up last of all, since edits renumber them. */
function resolved(target) {
  if (!target.ruleId) return target;
  const rule = served.rules.find((rule) => rule && ruleId(rule) === target.ruleId);
  if (!rule) throw new Error("That rule is gone.");
  return { rule: rule.number };
}

const ruleTarget = (rule) => ({ ruleId: ruleId(rule) });

/**
 * Saves `changes` for `target`. It takes the place of a waiting edit with the same `topic`.
 * `changes` may be a function, which is called once the edits before it are saved.
 */
function save(target, changes, topic) {
  const send = () => {
    const list = typeof changes === "function" ? changes() : changes;
    if (list.length) tell("Saving…");
    return list.length ? ask("edit", { revision: served.revision, target: resolved(target), changes: list }) : null;
  };
  if (topic && waiting.at(-1)?.topic === topic) waiting.pop();
  enqueue({ send, topic });
}

const undo = () => enqueue({ send: () => (served.undo ? ask("undo", {}) : null) });
const redo = () => enqueue({ send: () => (served.redo ? ask("redo", {}) : null) });

async function enqueue(request) {
  waiting.push(request);
  refreshForms();
  if (isSaving) return;
  document.body.ariaBusy = isSaving = true;
  while (waiting.length) {
    try {
      const next = await waiting.shift().send();
      if (next) await adopt(next);
      if (next?.notes.length) tell(next.notes.join(" "), next.notes.length > 1 ? "notable" : "");
    } catch (refusal) {
      tell(refusal.message, "refused");
    }
  }
  document.body.ariaBusy = isSaving = false;
  if (!isDragging) unsaved.clear();
  refreshForms();
}

async function followFolder() {
  try {
    const isIdle = () => !isSaving && !isDragging && !document.hidden;
    if (isIdle() && (await ask("version")) !== served.version && isIdle()) enqueue({ send: () => ask("state") });
  } catch (failure) {
    Object.assign(byId("status"), { textContent: failure.message, className: "warning" });
  }
  setTimeout(followFolder, POLL_INTERVAL);
}
