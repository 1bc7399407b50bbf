// Starts the page.

/** A longer wait between two pictures means that the tab was hidden or busy, and is not played. */
const LONGEST_TICK = 250;

function run(last) {
  requestAnimationFrame((now) => {
    const milliseconds = clamp(now - last, 0, LONGEST_TICK);
    advancePlayer(milliseconds);
    advanceThumbnails(milliseconds);
    sheet.drawIfStale();
    updateStage();
    run(now);
  });
}

addEventListener("load", () => {
  offerPageSets();
  offerTabs();
  restoreAddress();
  resumeAfterReload();

  watchSheet(select);
  stage.watch();
  watchList(select);
  watchPlayer();
  watchControls();
  watchKeys();
  watchAddress();
  watchFile();
  run(performance.now());
});
