/** What setting up and showing rely on in Foundry and PIXI, besides all that ../foundry.d.ts declares. */

interface FoundryDocument {
  isOwner: boolean;
  setFlag(scope: "mischia", key: string, value: unknown): Promise<unknown>;
}

interface Scene {
  regions: Collection<RegionDocument>;
  walls: Collection<WallDocument>;
  dimensions: { sceneRect: { x: number; y: number; width: number; height: number } };
  createEmbeddedDocuments(type: string, data: object[]): Promise<Loose[]>;
  updateEmbeddedDocuments(type: string, changes: object[]): Promise<unknown>;
  view(): Promise<unknown>;
}

interface RegionDocument extends FoundryDocument {
  polygons: { points: number[] }[];
  elevation: { bottom: number | null; top: number | null };
  behaviors: Collection<{ type: string; disabled: boolean; system: { difficulties?: { walk: number } } }>;
  visibility: number;
  /** Foundry 14, as are all `levels`. */
  hidden?: boolean;
  levels?: Set<string>;
}

interface DrawingDocument extends FoundryDocument {
  x: number;
  y: number;
  rotation: number;
  text?: string;
  shape: { type: string; width: number; height: number; points: number[] };
  levels?: Set<string>;
}

interface WallDocument {
  c: [number, number, number, number];
  move: number;
  door: number;
  ds: number;
  levels?: Set<string>;
}

interface Token {
  document: TokenDocument;
  visible: boolean;
  center: { x: number; y: number };
  w: number;
  h: number;
}

interface Combat {
  scene: Scene | null;
  activate(): Promise<unknown>;
  startCombat(): Promise<unknown>;
  nextTurn(): Promise<unknown>;
  previousTurn(): Promise<unknown>;
}

interface Actor {
  sheet?: ApplicationV2;
}

interface Activity {
  name: string;
}

interface ApplicationV2 {
  id: string;
  options: Record<string, Loose>;
  element: HTMLElement;
  rendered: boolean;
  bringToFront(): void;
}

interface CombatTracker extends ApplicationV2 {
  viewed: Combat | null;
  popout?: CombatTracker;
}

interface Game {
  version: string;
  system: { version: string };
  scenes: Collection<Scene> & { current?: Scene };
  actors: Collection<Actor>;
  clipboard: { copyPlainText(text: string): Promise<void> };
  settings: {
    storage: { get(scope: "world"): Collection<{ key: string }> };
    register(scope: "mischia", key: string, config: object): void;
    registerMenu(scope: "mischia", key: string, config: object): void;
    get(scope: string, key: string): Loose;
    set(scope: "mischia", key: string, value: unknown): Promise<unknown>;
  };
}

interface Config {
  canvasTextStyle: { fontFamily: string };
}

interface Constants {
  REGION_VISIBILITY: { LAYER: number; GAMEMASTER: number };
  WALL_DOOR_TYPES: { DOOR: number; SECRET: number };
  WALL_DOOR_STATES: { OPEN: number; LOCKED: number };
}

interface TokenLayer {
  zIndex: number;
  hud: { bind(token: Token): unknown };
  get(id: string): Token | undefined;
  undoHistory(): Promise<unknown>;
}

interface Canvas {
  ready: boolean;
  scene: Scene | null;
  level?: { id: string };
  dimensions: { size: number };
  interface: { children: { name?: string }[]; addChild(child: unknown): unknown };
  regions?: { controlled: { document: RegionDocument }[] };
  drawings?: { controlled: { document: DrawingDocument }[] };
}

interface Ui {
  combat?: CombatTracker;
  controls: { controls: Record<string, { tools: object } | undefined> };
}

interface ApplicationsApi {
  DialogV2: { confirm(options: { window: object; content: string }): Promise<boolean | null> };
}

interface Applications {
  instances: Map<string, ApplicationV2>;
}

interface Foundry {
  canvas: { containers: { PreciseText: new (text: string, style: object) => Loose } };
}

interface HooksApi {
  off(hook: string, listener: (...args: Loose[]) => unknown): void;
}

/** PIXI 7, which Foundry 13 and 14 draw with. */
declare const PIXI: Record<"Container" | "Graphics" | "TextStyle", new (options?: object) => Loose>;
declare function getDocumentClass(type: string): { create(data: object, options?: object): Promise<Loose> };
