/** The drawn objects of the viewed scene. */
import { outline } from "../core/geometry.js";
import { Hooks } from "../core/hooks.js";
import { send } from "../core/socket.js";
import { PIXI } from "./pixi.js";

export const TEXT_STYLE = new PIXI.TextStyle({
  fill: "#ffffff",
  fontSize: 26,
  stroke: "#111111",
  strokeThickness: 5,
});
const SELECTED = 0xff9829;

class Placeable extends PIXI.Container {
  controlled = false;

  constructor(document, layer) {
    super();
    Object.assign(this, { document, layer });
    this.art = this.addChild(new PIXI.Graphics());
    this.label = this.addChild(new PIXI.Text("", TEXT_STYLE));
  }
  get id() {
    return this.document.id;
  }
  get isOwner() {
    return this.document.isOwner;
  }

  refresh() {
    this._draw(this.art.clear());
    Hooks.callAll(`refresh${this.document.documentName}`, this, {
      refreshPosition: true,
      refreshVisibility: true,
    });
  }

  _setControlled(controlled) {
    if (this.controlled === controlled) return;
    this.controlled = controlled;
    this.refresh();
    Hooks.callAll(`control${this.document.documentName}`, this, controlled);
  }
  control({ releaseOthers = true } = {}) {
    if (!this.isOwner) return false;
    for (const other of releaseOthers ? this.layer.controlled : []) if (other !== this) other.release();
    this._setControlled(true);
    return true;
  }
  release() {
    this._setControlled(false);
  }
}

export class Token extends Placeable {
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
  get combatant() {
    return this.document.combatant;
  }
  get w() {
    return this.document.getSize().width;
  }
  get h() {
    return this.document.getSize().height;
  }
  get center() {
    return this.document.getCenterPoint();
  }
  get bounds() {
    return { x: this.x, y: this.y, width: this.w, height: this.h };
  }
  get isVisible() {
    return game.user.isGM || !this.document.hidden;
  }
  get isTargeted() {
    return game.user.targets.has(this);
  }

  /** A drag moves a copy, which has the token's id and the same hooks. */
  previewCopy() {
    const copy = new Token(this.document.clone({}, { keepId: true }), this.layer);
    return this.layer.addChild(Object.assign(copy, { isPreview: true }));
  }

  _markTarget(user, targeted) {
    if (user.targets.has(this) === targeted) return;
    user.targets[targeted ? "add" : "delete"](this);
    if (user.isSelf) send("targets", { ids: user.targets.ids });
    this.refresh();
    Hooks.callAll("targetToken", user, this, targeted);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    for (const other of releaseOthers ? [...game.user.targets] : [])
      if (other !== this) other._markTarget(game.user, false);
    this._markTarget(game.user, targeted);
  }

  _draw(art) {
    const { w, h, document } = this;
    this.position.set(document.x, document.y);
    Object.assign(this, {
      visible: this.isVisible,
      alpha: document.hidden || document.hasStatusEffect("dead") ? 0.45 : 1,
    });
    art.lineStyle(5, 0xd9d2bd).beginFill({ 1: 0x2f6f9f, 0: 0x9a8a35 }[document.disposition] ?? 0x93342e);
    art.drawEllipse(w / 2, h / 2, w / 2 - 8, h / 2 - 8).endFill();
    if (this.controlled) art.lineStyle(4, SELECTED).drawRoundedRect(0, 0, w, h, 8);
    for (const [x, y] of this.isTargeted
      ? [
          [0, 0],
          [w, 0],
          [0, h],
          [w, h],
        ]
      : []) {
      art
        .lineStyle(0)
        .beginFill(0xffe14d)
        .drawPolygon(x, y, Math.abs(x - 24), y, x, Math.abs(y - 24))
        .endFill();
    }
    this.label.text = this.name;
    this.label.anchor.set(0.5, 0);
    this.label.position.set(w / 2, h);
  }
}

export class Region extends Placeable {
  _draw(art) {
    const { visibility, hidden, color, polygons, bounds, name } = this.document;
    const { ALWAYS, GAMEMASTER } = CONST.REGION_VISIBILITY;
    this.visible =
      (visibility === ALWAYS && (game.user.isGM || !hidden)) ||
      (game.user.isGM && (visibility === GAMEMASTER || this.layer.active));
    for (const polygon of polygons)
      art
        .lineStyle(5, this.controlled ? SELECTED : color)
        .beginFill(color, 0.15)
        .drawPolygon(polygon);
    this.label.text = name;
    this.label.position.set(bounds.x + 16, bounds.y + 16);
  }
}

export class Drawing extends Placeable {
  _draw(art) {
    const { x, y, shape, text, hidden } = this.document;
    const [radiusX, radiusY] = [shape.width / 2, shape.height / 2];
    const ellipse = { type: "ellipse", x: radiusX, y: radiusY, radiusX, radiusY };
    this.position.set(x, y);
    this.visible = game.user.isGM || !hidden;
    const points =
      { r: outline({ ...shape, type: "rectangle", x: 0, y: 0 }), e: outline(ellipse) }[shape.type] ??
      shape.points;
    art.lineStyle(5, this.controlled ? SELECTED : 0xdddddd).drawPolygon(points);
    this.label.text = text;
  }
}

export class Wall extends Placeable {
  _draw(art) {
    const { c, door, isOpen } = this.document;
    art
      .lineStyle(12, door ? 0xa5703a : 0x15130f, isOpen ? 0.35 : 1)
      .moveTo(c[0], c[1])
      .lineTo(c[2], c[3]);
  }
}
