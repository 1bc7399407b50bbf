// For each folder given, draws its `scene.json` in headless Chromium and saves `drawn.png`.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const SCRIPTS = {
  pixi: ["node_modules/pixi.js/dist/pixi.min.js", "draw.js"],
  phaser: ["node_modules/phaser/dist/phaser.min.js", "draw.js"],
  css: ["draw.js"],
};
const TYPES = { ".css": "text/css", ".json": "application/json", ".png": "image/png", ".xml": "text/xml" };

async function serve(folder) {
  const server = createServer(async (request, response) => {
    const name = basename(decodeURIComponent(request.url));
    if (name === "") {
      response.writeHead(200, { "content-type": "text/html" }).end('<!DOCTYPE html><body style="margin: 0">');
      return;
    }
    const content = await readFile(join(folder, name)).catch(() => null);
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

async function screenshot(browser, folder) {
  const scene = JSON.parse(await readFile(join(folder, "scene.json"), "utf8"));
  const server = await serve(folder);
  const page = await browser.newPage({
    viewport: { width: scene.width, height: scene.height },
    deviceScaleFactor: scene.screenScale,
  });
  try {
    page.setDefaultTimeout(120_000);
    const failed = new Promise((_, reject) => page.on("pageerror", reject));
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    for (const script of SCRIPTS[scene.engine]) {
      await page.addScriptTag({ path: fileURLToPath(new URL(script, import.meta.url)) });
    }
    await Promise.race([failed, page.evaluate((scene) => draw[scene.engine](scene), scene)]);
    await page.screenshot({ path: join(folder, "drawn.png") });
  } finally {
    await page.close();
    server.close();
  }
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
});
// An engine that never finishes loading must fail the test rather than hang it.
setTimeout(() => browser.close(), 300_000).unref();
try {
  for (const folder of process.argv.slice(2)) {
    await screenshot(browser, folder);
  }
} finally {
  await browser.close();
}
