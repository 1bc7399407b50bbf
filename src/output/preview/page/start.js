// What both the preview and the editor do to start.

/** A longer wait between two pictures means that the tab was hidden or busy, and is not played. */
const LONGEST_TICK = 250;

function run(last) {
  requestAnimationFrame((now) => {
    const milliseconds = clamp(now - last, 0, LONGEST_TICK);
    advancePlayer(milliseconds);
    advanceThumbnails(milliseconds);
    sheet.drawIfStale();
    level.drawIfStale();
    updateStage();
    run(now);
  });
}

/** Reads an atlas, and works out what the panes need of it. */
async function loadAtlas(json, addresses) {
  await readAtlas(json, addresses);
  measurePages();
  animations.forEach(timeAnimation);
  items.forEach(spellItem);
  items.flatMap(markedOf).flatMap(boxesOf).forEach((box) => numberOfBox(box.name));
  offerPageSets();
  offerTabs();
}

function watchPage() {
  watchSheet(select);
  stage.watch({ onHover: showPixel });
  level.watch({ onHover: showMapPoint });
  watchList(select);
  watchPlayer();
  watchControls();
  watchKeys();
  watchAddress();
  run(performance.now());
}
