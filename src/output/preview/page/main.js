// Starts the preview.

addEventListener("load", async () => {
  await loadAtlas(document);
  restoreAddress();
  resumeAfterReload();
  watchPage();
  watchFile();
});
