/** `canvas`: the scene that this client views, scaled to fit between the controls and the sidebar. */
import { Hooks } from "../core/hooks.js";
import { history, undoLastMove } from "../core/movement.js";
import { observers } from "../core/operations.js";
import { isV14, standin } from "../core/probe.js";
import { onRepaint, PIXI } from "./pixi.js";
import { Drawing, Region, Token, Wall } from "./placeables.js";

class Layer extends PIXI.Container {
  constructor(name, Placeable) {
    super();
    Object.assign(this, { name, Placeable, placeables: [] });
  }
  get active() {
    return canvas.activeLayer === this;
  }
  get controlled() {
    return this.placeables.filter((object) => object.controlled);
  }
  get(id) {
    return this.placeables.find((object) => object.id === id);
  }
  releaseAll() {
    for (const object of this.controlled) object.release();
  }

  /** Leaving a layer releases what was selected on it. */
  activate() {
    if (this.active) return;
    canvas.activeLayer.releaseAll();
    canvas.activeLayer = this;
    canvas.regions._sync();
    ui.controls.render();
  }

  _sync() {
    const all = canvas.scene?.[this.name].contents ?? [];
    const documents = all.filter((doc) => !canvas.level || doc.includedInLevel(canvas.level.id));
    for (const gone of this.placeables.filter((object) => !documents.includes(object.document))) {
      for (const user of game.users) user.targets.delete(gone);
      gone.destroy({ children: true });
    }
    const known = this.placeables;
    this.placeables = documents.map(
      (doc) =>
        known.find((object) => object.document === doc) ?? this.addChild(new this.Placeable(doc, this)),
    );
    for (const object of this.placeables.filter((one) => !known.includes(one)))
      Hooks.callAll(`draw${object.document.documentName}`, object);
    for (const object of this.placeables) object.refresh();
  }
}

class TokenLayer extends Layer {
  history = history;
  undoHistory = undoLastMove;

  get hud() {
    return canvas.hud.token;
  }
  get setTargets() {
    return isV14() || standin.switches.set_targets_in_13 ? this._setTargets : undefined;
  }

  _setTargets(ids, { mode = "replace" } = {}) {
    const chosen = new Set(ids);
    for (const token of this.placeables) {
      if (mode === "replace" || chosen.has(token.id))
        token._markTarget(game.user, chosen.has(token.id) && mode !== "release");
    }
  }
}

const LAYERS = { Region: "regions", Drawing: "drawings", Wall: "walls", Token: "tokens" };
const board = document.getElementById("board");

export const canvas = {
  ready: false,
  scene: null,
  stage: new PIXI.Container(),
  regions: new Layer("regions", Region),
  drawings: new Layer("drawings", Drawing),
  walls: new Layer("walls", Wall),
  tokens: new TokenLayer("tokens", Token),
  hud: { element: document.getElementById("hud") },
  app: { view: board },

  get dimensions() {
    return this.scene?.dimensions;
  },
  get grid() {
    return this.scene?.grid;
  },
  getLayerByEmbeddedName(type) {
    return this[LAYERS[type]];
  },
  clientCoordinatesFromCanvas({ x, y }) {
    return { x: this.stage.x + x * this.stage.scale.x, y: this.stage.y + y * this.stage.scale.y };
  },
  canvasCoordinatesFromClient({ x, y }) {
    return { x: (x - this.stage.x) / this.stage.scale.x, y: (y - this.stage.y) / this.stage.scale.y };
  },

  /** Viewing a scene or a level destroys whatever was drawn on the last one, a module's drawings too. */
  async draw(scene, level) {
    if (this.ready) Hooks.callAll("canvasTearDown", this);
    Object.assign(this, { ready: false, scene: null });
    const layers = Object.values(LAYERS).map((name) => this[name]);
    for (const layer of layers) {
      layer._sync();
      for (const child of layer.removeChildren()) child.destroy({ children: true });
      layer.parent?.removeChild(layer);
    }
    for (const child of this.stage.removeChildren()) child.destroy({ children: true });
    if (!scene) return;
    this.scene = scene;
    if (isV14()) this.level = scene.levels.get(level) ?? scene.levels.contents[0];
    this._fit(scene);
    this.primary = this.stage.addChild(new PIXI.Container());
    this.primary.addChild(new PIXI.Graphics()).beginFill(0x4b4a41).drawRect(0, 0, scene.width, scene.height);
    this.interface = this.stage.addChild(new PIXI.Container());
    this.controls = new PIXI.Container();
    [...layers, this.controls].forEach((layer, index) => {
      this.interface.addChild(layer).zIndex = index * 100;
    });
    for (const layer of layers) layer._sync();
    this.ready = true;
    Hooks.callAll("canvasReady", this);
    Hooks.callAll("canvasPan", this, { x: scene.width / 2, y: scene.height / 2, scale: this.stage.scale.x });
    if (game.ready) await ui.combat.render();
  },

  _fit({ width, height }) {
    const [left, top] = [100, 50];
    Object.assign(board, { width: innerWidth, height: innerHeight });
    const scale = Math.min((innerWidth - 420) / width, (innerHeight - 80) / height);
    this.stage.position.set(left, top);
    this.stage.scale.set(scale);
    Object.assign(this.hud.element.style, {
      left: `${left}px`,
      top: `${top}px`,
      width: `${width}px`,
      height: `${height}px`,
      transform: `scale(${scale})`,
    });
  },
};
canvas.activeLayer = canvas.tokens;

onRepaint(() => {
  const pen = board.getContext("2d");
  pen.clearRect(0, 0, board.width, board.height);
  canvas.stage.paint(pen);
});

observers.push((action, type, [doc]) => {
  if (type === "Scene" && action === "delete" && doc.isView) canvas.draw(game.scenes.active);
  else if (type in LAYERS && action !== "update") canvas[LAYERS[type]]._sync();
  else if (type in LAYERS || type === "ActiveEffect")
    queueMicrotask(() => (canvas[LAYERS[type]] ?? canvas.tokens)._sync());
});
