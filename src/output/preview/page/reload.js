// Reloads the page when its file has changed.
//
// A page opened from a file may not fetch anything, but it may load itself in a frame. There
// probe.js answers with the file's version, and with the error of a run that has failed since.

const PROBE_INTERVAL = 1000;
/** The intervals for which a probe may take, on a busy machine. */
const PATIENCE = 3;
/** A reload may bring this version back because the file has just changed back, but not so often. */
const MOST_VAIN_RELOADS = 3;
let vainReloads = 0;
const VERSION = fileState().version;

/** Only a file on this machine is asked for again and again. */
const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

function setStatus(text, isWarning) {
  Object.assign(byId("status"), { textContent: text, className: isWarning ? "warning" : "" });
}

/** Shows why the last run failed, or else takes any warning away. */
function showFailure(failure) {
  const text = failure ? `Out of date, since the last run failed: ${failure}` : "";
  // Setting the same text again would undo a selection of it.
  const { className, textContent } = byId("status");
  if (text !== textContent && (failure || className === "warning")) setStatus(text, Boolean(failure));
}

/** Reloads. What is not worth a place in the address goes with the history entry. */
function reload() {
  const { selectionStart, selectionEnd } = byId("search");
  const carried = {
    from: VERSION,
    vainReloads,
    focus: document.activeElement.id,
    caret: [selectionStart, selectionEnd],
    scrolls: ["list", "ranking", "fonts", "selection"].map((id) => [id, byId(id).scrollTop]),
    followsSelection: Boolean(state.selected && middleInView(state.selected)),
  };
  history.replaceState(carried, "", currentAddress());
  location.reload();
}

function resumeAfterReload() {
  const carried = history.state;
  if (!carried?.from) return;
  vainReloads = carried.from === VERSION ? carried.vainReloads + 1 : 0;
  history.replaceState(null, "");
  byId(carried.focus)?.focus();
  byId("search").setSelectionRange(...carried.caret);
  for (const [id, top] of carried.scrolls) byId(id).scrollTop = top;
  // The new layout may have moved the sprite that the user was looking at.
  if (carried.followsSelection && state.selected) reveal(state.selected);
  if (vainReloads === 0) setStatus(`Updated at ${new Date().toLocaleTimeString()}`);
}

function watchFile() {
  showFailure(fileState().failure);
  if (!isLocal) return;
  let [frame, waited] = [null, 0];
  const probe = () => {
    if (document.hidden || waited++ % PATIENCE > 0) return;
    // A file is away for a moment while it is replaced, so one probe may go unanswered.
    if (waited > 2 * PATIENCE) setStatus("Cannot read the file, so this may be out of date", true);
    // The query gets past caches, and past the rule that a page may not hold itself.
    const address = Object.assign(new URL(location.href), { hash: "" });
    address.searchParams.set("probe", Date.now());
    frame?.remove();
    frame = element("iframe", { name: "version-probe", hidden: true, src: address });
    document.body.append(frame);
  };
  addEventListener("message", ({ source, data }) => {
    if (!frame || source !== frame.contentWindow) return;
    frame.remove();
    [frame, waited] = [null, 0];
    const { version, failure } = data;
    if (version === VERSION) {
      vainReloads = 0;
      showFailure(failure);
    } else if (vainReloads >= MOST_VAIN_RELOADS) {
      setStatus("The file has changed, but the browser keeps an old copy", true);
    } else {
      reload();
    }
  });
  setInterval(probe, PROBE_INTERVAL);
  document.addEventListener("visibilitychange", probe);
}
