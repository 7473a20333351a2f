/** A Scene and what lies on it, tokens apart. */
import { Document } from "./document.js";
import { boundsOf, contains, outline } from "./geometry.js";
import { isV14 } from "./probe.js";

const DEFAULT_LEVEL = "defaultLevel0000";

export class Scene extends Document {
  static documentName = "Scene";
  static get embedded() {
    return {
      Token: "tokens",
      Region: "regions",
      Wall: "walls",
      Drawing: "drawings",
      MeasuredTemplate: "templates",
      Note: "notes",
      ...(isV14() && { Level: "levels" }),
    };
  }
  static defaults = {
    active: false,
    width: 2000,
    height: 1500,
    padding: 0,
    background: { src: null },
    grid: { type: 0, size: 100, distance: 5, units: "ft" },
  };

  /** In Foundry 14 a scene always has a level, which is four squares high unless it is changed. */
  constructor(data = {}, options = {}) {
    const ground = { _id: DEFAULT_LEVEL, elevation: { bottom: 0, top: 4 * (data.grid?.distance ?? 5) } };
    super(isV14() && !data.levels?.length ? { ...data, levels: [ground] } : data, options);
  }

  get isView() {
    return canvas.scene === this;
  }
  get dimensions() {
    const {
      width,
      height,
      grid: { size, distance },
    } = this;
    const rect = { x: 0, y: 0, width, height };
    return {
      width,
      height,
      size,
      distance,
      distancePixels: size / distance,
      rect,
      sceneRect: rect,
      sceneX: 0,
      sceneY: 0,
      sceneWidth: width,
      sceneHeight: height,
    };
  }
  view({ level } = {}) {
    return canvas.draw(this, level);
  }
}

export class Level extends Document {
  static documentName = "Level";
  static defaults = { name: "Level", elevation: { bottom: 0, top: 20 } };
}

export class CanvasDocument extends Document {
  /** The drawn object, which exists only while this client views the scene. */
  get object() {
    return this.parent?.isView
      ? (canvas.getLayerByEmbeddedName(this.documentName)?.get(this.id) ?? null)
      : null;
  }
  prepareData() {
    super.prepareData();
    if (!isV14()) return;
    if (this.documentName === "Token") this.level = this._source.level ??= DEFAULT_LEVEL;
    else this.levels = new Set(this._source.levels);
    this.includedInLevel = (id) =>
      this.levels ? !this.levels.size || this.levels.has(id) : this.level === id;
  }
}

export class RegionDocument extends CanvasDocument {
  static documentName = "Region";
  static embedded = { RegionBehavior: "behaviors" };
  static defaults = {
    name: "Region",
    color: "#4f8fd0",
    shapes: [],
    elevation: { bottom: null, top: null },
    locked: false,
  };

  prepareData() {
    super.prepareData();
    this.visibility ??= isV14() ? CONST.REGION_VISIBILITY.LAYER_UNLOCKED : CONST.REGION_VISIBILITY.LAYER;
    this.elevation.bottom ??= -Infinity;
    this.elevation.top ??= Infinity;
  }

  get polygons() {
    return this.shapes.map((shape) => ({ points: outline(shape) }));
  }
  get bounds() {
    return boundsOf(this.polygons.flatMap((polygon) => polygon.points));
  }
  get tokens() {
    return new Set(this.parent.tokens.filter((token) => token.testInsideRegion(this)));
  }

  /** Iterates over every node, depth first. A hole is a child of the shape that holds it. */
  get polygonTree() {
    const nodes = this.polygons.map((polygon, index) => ({
      polygon,
      points: polygon.points,
      isHole: Boolean(this.shapes[index].hole),
      children: [],
    }));
    const children = nodes.filter((node) => !node.isHole);
    for (const hole of nodes.filter((node) => node.isHole)) {
      children
        .find((node) => contains(node.points, { x: hole.points[0], y: hole.points[1] }))
        ?.children.push(hole);
    }
    return {
      children,
      testPoint: (point) => nodes.findLast((node) => contains(node.points, point))?.isHole === false,
      [Symbol.iterator]: () => children.flatMap((node) => [node, ...node.children]).values(),
    };
  }

  testPoint(point) {
    const { bottom, top, topInclusive = !isV14() } = this.elevation;
    const below = topInclusive ? point.elevation <= top : point.elevation < top;
    return point.elevation >= bottom && below && this.polygonTree.testPoint(point);
  }
}

export class RegionBehavior extends Document {
  static documentName = "RegionBehavior";
  static defaults = { disabled: false, system: {} };

  prepareData() {
    super.prepareData();
    if (this.type !== "dnd5e.difficultTerrain") return;
    for (const key of ["types", "ignoredDispositions"]) this.system[key] = new Set(this.system[key]);
  }
}

export class WallDocument extends CanvasDocument {
  static documentName = "Wall";
  static defaults = { move: 20, sight: 20, dir: 0, door: 0, ds: 0, threshold: { sight: null } };
  get isOpen() {
    return this.door > 0 && this.ds === CONST.WALL_DOOR_STATES.OPEN;
  }
}

export class DrawingDocument extends CanvasDocument {
  static documentName = "Drawing";
  static defaults = {
    x: 0,
    y: 0,
    rotation: 0,
    elevation: 0,
    text: "",
    hidden: false,
    shape: { type: "r", width: 0, height: 0, points: [] },
  };
}

export class NoteDocument extends CanvasDocument {
  static documentName = "Note";
  static defaults = { x: 0, y: 0, text: "" };
  /** A real one with no text falls back on the name of its page or journal. */
  get label() {
    return this.text || "Unknown";
  }
}

export class MeasuredTemplateDocument extends CanvasDocument {
  static documentName = "MeasuredTemplate";
}
