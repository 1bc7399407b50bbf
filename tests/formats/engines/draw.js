// Runs in the page. Each engine loads the atlas as a game would, and draws the scene's orders.

const draw = {
  async pixi({ descriptors, orders, width, height, background }) {
    PIXI.extensions.add(PIXI.loadKTX, PIXI.loadDDS);
    const app = new PIXI.Application();
    const screen = { width, height, resolution: devicePixelRatio, autoDensity: true };
    await app.init({ ...screen, background, preference: "webgl", autoStart: false, preserveDrawingBuffer: true });
    document.body.append(app.canvas);
    PIXI.TextureSource.defaultOptions.scaleMode = "nearest";

    // The first page's descriptor brings in the others.
    const first = await PIXI.Assets.load(descriptors[0]);
    const sheets = [first, ...first.linkedSheets];
    const find = (table, name) => sheets.find((sheet) => name in sheet[table])[table][name];
    for (const order of orders) {
      let shown;
      if (order.animation) {
        shown = new PIXI.AnimatedSprite({ textures: find("animations", order.animation), updateAnchor: true });
        shown.gotoAndStop(order.step);
      } else if (order.mesh) {
        const sheet = sheets.find((sheet) => order.mesh in sheet.textures);
        const { vertices, verticesUV, triangles } = sheet.data.frames[order.mesh];
        const { w, h } = sheet.data.meta.size;
        shown = new PIXI.MeshSimple({
          texture: new PIXI.Texture({ source: sheet.textureSource }),
          vertices: new Float32Array(vertices.flat()),
          uvs: new Float32Array(verticesUV.flatMap(([x, y]) => [x / w, y / h])),
          indices: new Uint32Array(triangles.flat()),
        });
      } else if (order.nineSlice) {
        const texture = find("textures", order.nineSlice);
        shown = new PIXI.NineSliceSprite({ texture, width: order.width, height: order.height });
      } else {
        shown = new PIXI.Sprite(find("textures", order.frame));
      }
      app.stage.addChild(shown).position.set(order.x, order.y);
    }
    app.render();
  },

  phaser({ format, descriptors, images, blockKind, orders, hasPivots, light, looseFiles, width, height, background }) {
    return new Promise((done) => {
      // Phaser takes the first kind that the GPU has, and then checks the file against it.
      const blocks = (textureURL, atlasURL) => ({ [blockKind]: { type: "KTX", textureURL, atlasURL } });
      function preload() {
        for (const name of looseFiles ?? []) this.load.image(name, [`${name}.png`, `${name}_n.png`]);
        descriptors.forEach((descriptor, page) => {
          if (format === "multiatlas") this.load.multiatlas(descriptor, descriptor);
          else if (format === "sparrow") this.load.atlasXML(descriptor, images[page], descriptor);
          else if (images[page].endsWith(".ktx")) this.load.texture(descriptor, blocks(images[page], descriptor));
          else this.load.atlas(descriptor, images[page], descriptor);
        });
      }
      function create() {
        if (light) this.lights.enable().addLight(light.x, light.y, light.radius, 0xffffff, 1, light.z);
        for (const { frame, nineSlice, x, y, ...size } of orders) {
          if (looseFiles) {
            this.add.image(x, y, frame).setOrigin(0).setLighting(true);
            continue;
          }
          const key = descriptors.find((key) => this.textures.get(key).has(frame ?? nineSlice));
          const shown = nineSlice
            ? this.add.nineslice(x, y, key, nineSlice, size.width, size.height)
            : this.add.image(x, y, key, frame);
          if (!hasPivots) shown.setOrigin(0);
          if (light) shown.setLighting(true);
        }
        this.game.events.once("postrender", () => {
          this.game.pause();
          done();
        });
      }
      new Phaser.Game({
        type: Phaser.WEBGL,
        width,
        height,
        backgroundColor: background,
        pixelArt: true,
        preserveDrawingBuffer: true,
        audio: { noAudio: true },
        scene: { preload, create },
      });
    });
  },

  async css({ descriptors, images, orders, background }) {
    document.body.style.background = background;
    // Most sites have this rule, and a trimmed sprite must survive it.
    document.head.innerHTML = "<style>* { box-sizing: border-box }</style>";
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: descriptors[0] });
    await new Promise((loaded) => document.head.appendChild(link).addEventListener("load", loaded));
    for (const { frame, x, y } of orders) {
      const element = document.body.appendChild(document.createElement("span"));
      element.className = frame.replaceAll(" ", "-");
      element.style = `position: absolute; left: ${x}px; top: ${y}px`;
    }
    await Promise.all(images.map((src) => Object.assign(new Image(), { src }).decode()));
  },
};
