// Starts the preview.

addEventListener("load", async () => {
  await loadAtlas(byId("atlas").textContent, Array.from(byId("images").children, (image) => image.getAttribute("src")));
  restoreAddress();
  resumeAfterReload();
  watchPage();
  watchFile();
});
