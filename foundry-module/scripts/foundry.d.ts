/**
 * Each part of Foundry and dnd5e that the module relies on. We wrote it from their public
 * documentation and dnd5e's source: it proves nothing about them, and is the self-check's list.
 */

/** Data whose shape a game system or a module decides. */
// biome-ignore lint/suspicious/noExplicitAny: its shape is not ours to declare
type Loose = any;

interface Collection<T> extends Iterable<T> {
  size: number;
  contents: T[];
  get(id: string): T | undefined;
  has(id: string): boolean;
  find(test: (entry: T) => unknown): T | undefined;
  filter(test: (entry: T) => unknown): T[];
  some(test: (entry: T) => unknown): boolean;
  map<U>(change: (entry: T) => U): U[];
}

interface FoundryDocument {
  id: string;
  uuid: string;
  name: string;
  flags: Record<string, Loose>;
  _source: Record<string, Loose>;
  update(changes: object, options?: object): Promise<unknown>;
  delete(): Promise<unknown>;
  toObject(): Record<string, Loose>;
  isOwner: boolean;
  setFlag(scope: "mischia", key: string, value: unknown): Promise<unknown>;
}

// Foundry

interface User extends FoundryDocument {
  active: boolean;
  isGM: boolean;
  isSelf: boolean;
  isActiveGM: boolean;
  targets: Set<Token>;
  color?: { toString(): string };
  can(permission: string): boolean;
}

interface Scene extends FoundryDocument {
  grid: { size: number; distance: number; units: string };
  /** Foundry 14. */
  levels?: Collection<{ elevation?: { bottom: number | null } }>;
  tokens: Collection<TokenDocument>;
  regions: Collection<RegionDocument>;
  /** Foundry 13. */
  templates: Collection<FoundryDocument>;
  walls: Collection<WallDocument>;
  notes: Collection<{ x: number; y: number; label: string; levels?: Set<string> }>;
  dimensions: { sceneRect: { x: number; y: number; width: number; height: number } };
  createEmbeddedDocuments(type: string, data: object[], options?: object): Promise<Loose[]>;
  updateEmbeddedDocuments(type: string, changes: object[]): Promise<unknown>;
  view(): Promise<unknown>;
}

interface Token {
  id: string;
  setTarget(targeted: boolean, options: { releaseOthers: boolean }): void;
  control(options: { releaseOthers: boolean }): boolean;
  document: TokenDocument;
  /** It is the copy that follows the pointer during a drag. */
  isPreview: boolean;
  visible: boolean;
  center: { x: number; y: number };
  w: number;
  h: number;
}

interface TokenDocument extends FoundryDocument {
  parent: Scene;
  actor: Actor | null;
  object: Token | null;
  hidden: boolean;
  disposition: number;
  elevation: number;
  movementAction: string;
  texture: { src: string };
  getCenterPoint(place?: object): { x: number; y: number };
  move(waypoints: object[], options?: object): Promise<boolean>;
  movementHistory?: unknown[];
  clearMovementHistory(): Promise<void>;
  /** dnd5e 6, as is `plummet`. */
  updateFalling?(): Promise<void>;
  plummet?(): Promise<void>;
}

/** The second argument of the hook `moveToken`. */
interface Movement {
  method: string;
  origin: { x: number; y: number; elevation: number; width: number; height: number; level?: string };
  passed: { waypoints: { action: string }[] };
  pending: { waypoints: unknown[] };
}

interface Combatant extends FoundryDocument {
  parent: Combat;
  tokenId: string | null;
  token: TokenDocument | null;
  actor: Actor | null;
  initiative: number | null;
  hidden: boolean;
  isDefeated: boolean;
  rollInitiative(): Promise<unknown>;
}

interface Combat extends FoundryDocument {
  active: boolean;
  started: boolean;
  round: number;
  turn: number | null;
  turns: Combatant[];
  combatant: Combatant | undefined;
  combatants: Collection<Combatant>;
  settings: { skipDefeated: boolean };
  updateEmbeddedDocuments(
    type: "Combatant",
    changes: object[],
    options?: { combatTurn?: number; turnEvents?: boolean },
  ): Promise<unknown>;
  rollInitiative(ids: string | string[]): Promise<unknown>;
  _onStartRound(): Promise<void>;
  _onStartTurn(combatant: Combatant, context: { skipped: boolean }): Promise<void>;
  scene: Scene | null;
  activate(): Promise<unknown>;
  startCombat(): Promise<unknown>;
  nextRound(): Promise<unknown>;
  nextTurn(): Promise<unknown>;
  previousTurn(): Promise<unknown>;
}

interface MessageData {
  flags?: Record<string, Loose>;
  system?: Loose;
  "flags.dnd5e.originatingMessage"?: string;
  "system.origin"?: string;
}

interface ChatMessage extends FoundryDocument {
  type: string;
  getAssociatedActivity(): Activity | undefined;
  system: Loose;
  author: User | null;
  speaker: { token?: string };
  whisper: string[];
  rolls: Roll[];
  isAuthor: boolean;
  isRoll: boolean;
  isContentVisible: boolean;
}

interface Roll {
  total: number;
  isSuccess?: boolean;
  evaluate(options?: { allowInteractive: boolean }): Promise<Roll>;
  toJSON(): object;
}

interface Notice {
  id: number;
}

interface ApplicationV2 extends EventTarget {
  render(options?: { force?: boolean }): Promise<unknown>;
  close(options?: { closeKey?: boolean }): Promise<unknown>;
  id: string;
  options: Record<string, Loose>;
  element: HTMLElement;
  rendered: boolean;
  bringToFront(): void;
}

interface RegionDocument extends FoundryDocument {
  parent: Scene;
  shapes: { points?: number[] }[];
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
  parent: Scene;
  move: number;
  /** One of `CONST.WALL_SENSE_TYPES`, which Foundry 14 calls `EDGE_SENSE_TYPES`. */
  sight: number;
  /** 0 unless it works from one side only. */
  dir: number;
  threshold?: { sight: number | null };
  door: number;
  ds: number;
  levels?: Set<string>;
}

interface CombatTracker extends ApplicationV2 {
  viewed: Combat | null;
  popout?: CombatTracker;
}

// dnd5e

interface Actor extends FoundryDocument {
  documentName: "Actor";
  type: string;
  img: string;
  system: Loose;
  token: TokenDocument | null;
  prototypeToken?: { disposition: number };
  hasPlayerOwner: boolean;
  statuses: Set<string>;
  items: Collection<Item>;
  effects: Collection<ActiveEffect>;
  appliedEffects: ActiveEffect[];
  classes?: Record<string, Item>;
  concentration?: { effects: Set<ActiveEffect>; items: Set<Item> };
  getRollData(): object;
  getActiveTokens(linked: true, asDocuments: true): TokenDocument[];
  testUserPermission(user: User, level: "OWNER"): boolean;
  toggleStatusEffect(
    status: string,
    options: { active: boolean },
  ): Promise<ActiveEffect | boolean | undefined>;
  rollSavingThrow(config: object, dialog: object, message: object): Promise<unknown>;
  endConcentration(effect: string): Promise<unknown>;
  sheet?: ApplicationV2;
}

interface EffectChange {
  key: string;
  value: unknown;
  mode?: number;
  type?: string;
}

interface ActiveEffect extends FoundryDocument {
  parent: Actor | Item;
  origin: string | null;
  active: boolean;
  statuses: Set<string>;
  changes: EffectChange[];
  /** `origin` is dnd5e 6's. */
  system?: { changes?: EffectChange[]; origin?: Record<string, string | null> };
}

interface Item extends FoundryDocument {
  documentName: "Item";
  type: string;
  actor: Actor | null;
  system: Record<string, Loose> & { activities?: Collection<Activity> };
  _stats?: { compendiumSource: string | null };
  advancement?: { byId: Record<string, { level?: number; value?: { added?: Record<string, Loose> } }> };
  areEffectsSuppressed: boolean;
  getRollData(): { item: { level?: number } };
  clone(changes: object, options: { keepId: boolean }): Item;
}

interface Activity {
  id: string;
  uuid: string;
  type: string;
  item: Item;
  actor: Actor | null;
  canUse: boolean;
  isRider: boolean;
  sort?: number;
  range: Record<string, Loose>;
  target: Record<string, Loose>;
  duration: Record<string, Loose>;
  consumption?: { spellSlot: boolean };
  attack?: { type?: { value: string } };
  activation?: { type?: string };
  _source: Partial<Pick<Activity, "attack" | "name">>;
  save?: { ability: Set<string>; dc: { value: number }; bonus?: string };
  teleport?: { override: boolean; value: number; units: string };
  damage?: { parts?: unknown[] };
  cachedSpell?: Item;
  activity?: { id: string };
  getRollData(): { item: { level?: number } };
  getUsageToken?(): TokenDocument | undefined;
  use(usage?: UsageConfig, dialog?: object, message?: object): Promise<unknown>;
  consume(usage: UsageConfig, message: object): Promise<unknown>;
  refund(deltas: Deltas): Promise<unknown>;
  rollAttack?(config: object, dialog: object, message: object): Promise<unknown>;
  rollDamage(config: object, dialog: object, message: object): Promise<unknown>;
  name: string;
}

interface Delta {
  keyPath: string;
  delta: number;
}

/** What a use consumed: its card's `system.deltas`. */
interface Deltas {
  actor?: Delta[];
  item?: Record<string, Delta[]>;
  created?: string[];
  deleted?: { _id: string }[];
}

interface UsageConfig {
  create?: false | { measuredTemplate?: boolean };
  spell?: { slot: string };
  scaling?: number | false;
  cause?: object;
  consume?: false;
  concentration?: { begin: boolean; end?: string };
  subsequentActions?: boolean;
  /** False leaves the use alone. */
  mischia?: import("./actions/use.js").Steer | false;
  workflow?: Workflow;
  midiOptions?: {
    targetsToUse?: Set<Token>;
    workflowOptions?: Record<string, unknown>;
    proceedChecks?: Record<string, boolean>;
  };
}

/** The first argument of the hooks `dnd5e.preRollAttack` and `dnd5e.preRollDamage`. */
interface RollConfig {
  subject?: Activity;
  workflow?: Workflow;
  event?: { target?: Element };
  target?: number | null;
  advantage?: boolean;
  disadvantage?: boolean;
  isCritical?: boolean;
  attackMode?: string;
  ability?: string;
  rolls?: { options?: object; parts?: string[]; data?: Record<string, unknown> }[];
  midiOptions?: { itemCardUuid?: string };
  /** `card` gives the reasons of a further attack. */
  mischia?: import("./chat/aim.js").Aim & { combat: string; card?: string };
}

/** Their third argument. */
interface RollMessage {
  create?: boolean;
  data: MessageData;
}

/** One of a message's targets: dnd5e 5 has `uuid`, and dnd5e 6 `actor` and `token`. */
interface Target {
  name: string;
  img: string;
  ac: number | null;
  uuid?: string;
  actor?: string;
  token?: string;
}

// Other modules

/** Midi-QOL's. */
interface Workflow {
  activity: Activity;
  chatCard?: ChatMessage;
  targets: Set<Token>;
  failedSaves: Set<Token>;
  token?: Token;
  preSelectedTargets?: Set<Token | TokenDocument>;
  expectedTemplateCount: number;
  /** Setting it adds to `templateUuids`. */
  templateUuid: string;
  templateUuids?: string[];
  workflowOptions?: Record<string, unknown>;
  hitTargets?: Set<Token>;
  attackRollModifierTracker?: Record<
    "advantage" | "disadvantage",
    { add(source: string, label: string): void }
  > & {
    critical: { force(source: string, label: string): void };
  };
  setTargets(targets: Set<Token>): void;
}

declare var MidiQOL:
  | undefined
  | {
      configSettings?(): { optionalRulesEnabled?: boolean; optionalRules?: Record<string, Loose> };
      hasUsedReaction?(actor: Actor): boolean;
      setReactionUsed?(actor: Actor): Promise<unknown>;
    };
declare const libWrapper: {
  register(module: "mischia", path: string, wrapper: (...args: Loose[]) => unknown, type: "MIXED"): void;
  ignore_conflicts(module: "mischia", others: string[], path: string): void;
};

// Globals

declare const game: {
  user: User;
  users: Collection<User> & { activeGM: User | null };
  combat: Combat | null;
  combats: Collection<Combat>;
  messages: Collection<ChatMessage>;
  modules: Collection<{ id: string; active: boolean; version: string }>;
  release: { generation: number };
  i18n: { lang: string; format(key: string, data?: object): string };
  socket: {
    on(channel: string, listener: (message: Loose, senderId: string) => void): void;
    emit(channel: string, message: object): void;
  };
  version: string;
  system: { version: string };
  scenes: Collection<Scene> & { current?: Scene };
  actors: Collection<Actor>;
  dice3d?: { waitFor3DAnimationByMessageID(id: string): Promise<unknown> };
  clipboard: { copyPlainText(text: string): Promise<void> };
  settings: {
    storage: { get(scope: "world"): Collection<{ key: string }> };
    register(scope: "mischia", key: string, config: object): void;
    registerMenu(scope: "mischia", key: string, config: object): void;
    get(scope: string, key: string): Loose;
    set(scope: "mischia", key: string, value: unknown): Promise<unknown>;
  };
};
declare const CONFIG: {
  Combat: { documentClass: { prototype: Combat } };
  Combatant: { documentClass: { prototype: Combatant } };
  Token: { movement: { actions: Record<string, { teleport: boolean } | undefined> } };
  DND5E: { activityTypes: Record<string, { documentClass: { prototype: Activity } }> };
  canvasTextStyle: { fontFamily: string };
};
declare const CONST: {
  TOKEN_DISPOSITIONS: { FRIENDLY: number; NEUTRAL: number };
  REGION_VISIBILITY: { LAYER: number; GAMEMASTER: number; ALWAYS: number };
  WALL_DOOR_TYPES: { DOOR: number; SECRET: number };
  WALL_DOOR_STATES: { OPEN: number; LOCKED: number };
};
declare const canvas: {
  tokens?: {
    controlled: Token[];
    history: unknown[];
    zIndex: number;
    hud: { bind(token: Token): unknown };
    get(id: string): Token | undefined;
    undoHistory(): Promise<unknown>;
  };
  clientCoordinatesFromCanvas(point: { x: number; y: number }): { x: number; y: number };
  canvasCoordinatesFromClient(point: { x: number; y: number }): { x: number; y: number };
  app: { view: HTMLCanvasElement };
  ready: boolean;
  scene: Scene | null;
  level?: { id: string };
  dimensions: { size: number };
  interface: { children: { name?: string }[]; addChild(child: unknown): unknown };
  regions?: { active: boolean; controlled: { document: RegionDocument }[] };
  drawings?: { controlled: { document: DrawingDocument }[] };
};
declare const ui: {
  notifications: Record<"info" | "warn" | "error", (html: string, options?: object) => Notice> & {
    remove(notice: Notice): void;
  };
  combat?: CombatTracker;
  combatDock?: { portraits: { combatant: Combatant; element: HTMLElement }[] };
  controls: { element?: HTMLElement; controls: Record<string, { tools: object } | undefined> };
};
declare const foundry: {
  utils: {
    randomID(): string;
    escapeHTML(text: string): string;
    getProperty(object: object, path: string): Loose;
    setProperty(object: object, path: string, value: unknown): void;
  };
  applications: {
    api: {
      ApplicationV2: new (options?: object) => ApplicationV2;
      DialogV2: { confirm(options: { window: object; content: string }): Promise<boolean | null> };
    };
    instances: Map<string, ApplicationV2>;
  };
  canvas: { containers: { PreciseText: new (text: string, style: object) => Loose } };
};
declare const Hooks: {
  on(hook: string, listener: (...args: Loose[]) => unknown): number;
  once(hook: string, listener: (...args: Loose[]) => unknown): number;
  callAll(hook: string, ...args: unknown[]): boolean;
  off(hook: string, listener: (...args: Loose[]) => unknown): void;
};
declare const Roll: {
  new (formula: string): Roll;
  replaceFormulaData(formula: string, data: object, options: { missing: string }): string;
};
declare const ChatMessage: {
  create(data: object, options?: object): Promise<ChatMessage>;
  getSpeaker(of: { token?: TokenDocument | null; actor?: Actor | null; alias?: string }): object;
};
declare const dnd5e: {
  settings: { rulesVersion: "modern" | "legacy" };
  utils: { simplifyBonus(formula: unknown, rollData: object): number };
};
declare function fromUuidSync(uuid: string, options?: { strict?: boolean }): Loose;
/** PIXI 7, which Foundry 13 and 14 draw with. */
declare const PIXI: Record<
  "Container" | "Graphics" | "Polygon" | "TextStyle",
  new (
    options?: object,
  ) => Loose
>;
declare function getDocumentClass(type: string): {
  new (data: object, context: object): Loose;
  create(data: object, options?: object): Promise<Loose>;
};
