/**
 * What the board's user is in the middle of, and what each gesture does to it.
 *
 * @import { Answers, Ask, Refusal } from "#wire"
 * @import { Blow } from "./dealing.js"
 * @import { Forecast } from "./forecast.js"
 * @import { Entry, Event, Gear, Host, Scene, Step, Terms } from "./index.js"
 * @import { Picks, Spot, Tool } from "./tools.js"
 *
 * @typedef {{event: Event, terms: Terms, ask: Ask, chosen: string[]}} Asking
 * @typedef {{event: Event, terms: Terms, refusal: Refusal, forceable: boolean}} Refusing
 */
import { Adviser } from "./adviser.js";
import { blowsOf, Dealing } from "./dealing.js";
import { foresee, Latest } from "./forecast.js";
import { Picture } from "./picture.js";
import { Stage } from "./stage.js";
import { NO_PICKS, only, TOOLS, toggled, using } from "./tools.js";

export class Board {
  /** @type {string | null} */
  selected = null;
  /** @type {"act" | "how" | "arrange"} */
  tab = "act";
  /** @type {Tool | null} */
  tool = null;
  /** @type {Spot | null} */
  pointed = null;
  /** @type {Forecast | null} */
  forecast = null;
  /** @type {Asking | null} */
  asking = null;
  /** @type {Refusing | null} */
  refusing = null;
  /** @type {Dealing | null} */
  dealing = null;
  /** Whether the palette of conditions is open. */
  marking = false;
  busy = false;
  /** Whether the last click changed the fight, so that the second half of a double click must not. */
  committed = false;
  /** @type {string | undefined} The key of the blow that was last dealt. Any other of its entry comes next. */
  #settling;
  #previews = new Latest();
  /** The event of the row that a finger tapped last. */
  #pressed = "";

  /**
   * @param {HTMLElement} element
   * @param {Host} host
   * @param {Scene} scene
   */
  constructor(element, host, scene) {
    this.host = host;
    this.picture = new Picture(scene);
    this.adviser = new Adviser(host, () => {
      // A row that goes from under the pointer is never left, so its preview would stay.
      if (!this.tool && !this.adviser.move(this.forecast?.event)) this.#forgetPreview();
      this.draw();
    });
    this.stage = new Stage(element, this);
  }

  /** @returns {"gm" | "players"} */
  get part() {
    return this.picture.gm ? "gm" : "players";
  }

  draw() {
    this.stage.draw();
  }

  destroy() {
    this.stage.destroy();
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.picture.view;
    const last = this.picture.scene.log?.at(-1);
    const picture = new Picture(scene);
    const { turn, round } = picture.view;
    this.picture = picture;
    const newTurn = turn !== before.turn || round !== before.round;
    if (newTurn) this.adviser.forgetIfMet();
    const { dealing } = this;
    if (scene.paused || (newTurn && picture.gm)) this.#clear();
    if (!newTurn) this.dealing = dealing;
    const mine = picture.everyone.filter((id) => picture.gm || picture.face(id).mine);
    const lost = !this.selected || !picture.everyone.includes(this.selected);
    if (lost || (newTurn && turn && mine.includes(turn))) {
      this.#clear();
      this.#choose(turn && mine.includes(turn) ? turn : (mine[0] ?? null));
    } else this.#choose(this.selected);
    if (newTurn) this.tab = this.adviser.wishing ? "how" : "act";
    this.adviser.aim(this.tool?.gear);
    this.#followLog(last);
    if (!this.tool) this.#forgetPreview();
    this.stage.glide();
  }

  /**
   * Asks for the damage of what has just happened, or for the next that it left to deal.
   * An open form stays until its blow is settled.
   * @param {Entry | undefined} last The log's newest entry, as it was before.
   */
  #followLog(last) {
    const { log = [], paused } = this.picture.scene;
    /** @param {Entry | undefined} entry */
    const openIn = (entry) =>
      (entry && !entry.lapsed ? blowsOf(entry) : []).filter(({ deals, used }) => deals && !used);
    if (this.dealing) {
      const { blow } = this.dealing;
      const now = blow.key ? log.flatMap(openIn).find(({ key }) => key === blow.key) : blow;
      if (now && this.dealing.follow(now, (id) => this.picture.faces.has(id)))
        this.stage.focusSoon(this.dealing.filled.length ? "dealt" : "missed");
      if (now && blow.targets.length) return;
      this.dealing = null;
    }
    const begun = log.find((entry) => blowsOf(entry).some(({ key, used }) => used && key === this.#settling));
    if (begun) this.#settling = undefined;
    const [blow] = [...openIn(log.at(-1)?.step === last?.step ? undefined : log.at(-1)), ...openIn(begun)];
    if (blow && !paused && !this.tool && this.host.play) this.#deal(blow);
  }

  /** @param {Blow} blow */
  #deal(blow) {
    const targets = blow.targets.filter((id) => this.picture.faces.has(id));
    this.dealing = targets.length ? new Dealing({ ...blow, targets }) : null;
    this.stage.focusSoon("dealing");
  }

  /**
   * Opens the form for hit points.
   * @param {Blow} blow
   */
  deal(blow) {
    this.#clear();
    this.#deal(blow);
    this.draw();
  }

  /**
   * Plays a step of the table, such as a rest.
   * @param {Step} step
   * @param {Dealing} [dealing] The form that it comes from, which is told why if it is refused.
   * @returns Whether it was played.
   */
  async play(step, dealing) {
    if (this.busy) return false;
    this.busy = this.committed = true;
    this.draw();
    try {
      const reply = await this.host.play?.(step);
      if (dealing) dealing.fault = reply?.kind === "refused" ? reply.gm.reason : null;
      if (dealing?.fault) this.stage.focusSoon("dealing");
      return reply !== null && reply?.kind !== "refused";
    } finally {
      this.busy = false;
      this.draw();
    }
  }

  /**
   * The form stays, with all that was typed, unless its step is played.
   * @param {Dealing} dealing
   * @param {Step} step
   */
  async dealt(dealing, step) {
    this.#settling = dealing.blow.key;
    if ((await this.play(step, dealing)) && this.dealing === dealing) this.cancel();
  }

  /** @param {string | null} id */
  #choose(id) {
    if (id !== this.selected) this.marking = false;
    this.selected = id;
    this.adviser.follow(id && this.picture.mayAct(id) ? id : null);
  }

  /** @param {string} id */
  select(id) {
    if (!this.asking) this.#clear();
    this.#choose(id);
    this.draw();
  }

  /** @param {Board["tab"]} tab */
  open(tab) {
    this.tab = tab;
    this.draw();
  }

  #clear() {
    this.tool = this.pointed = this.asking = this.refusing = this.dealing = null;
    this.#forgetPreview();
  }

  #forgetPreview() {
    this.forecast = null;
    this.#pressed = "";
    this.#previews.drop();
  }

  cancel() {
    this.#clear();
    this.draw();
  }

  /** Whether a question or a refusal is open. Its event is not played yet, so Undo only closes it. */
  get interrupted() {
    return Boolean(this.asking || this.refusing);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.committed = true;
    return this.host.step?.(direction);
  }

  /** @param {"undo" | "redo"} way */
  retrace(way) {
    if (way === "undo" && this.interrupted) return this.cancel();
    if (this.picture.scene.paused || !this.picture.nextTo(way)) return;
    this.cancel();
    return this.host.retrace ? this.host.retrace(way) : this.send({ type: way });
  }

  /**
   * Picks a creature up. Under Arrange it is put down free of the rules.
   * @param {string} actor
   */
  lift(actor) {
    this.select(actor);
    this.take(TOOLS[this.tab === "arrange" ? "place" : "move"](this.picture, actor));
  }

  /**
   * Begins to choose who moves together, from the selected creature and this one.
   * @param {string} id
   */
  gather(id) {
    const { selected } = this;
    if (this.tool || this.asking || !selected || selected === id || !this.host.play)
      return this.choose({ creature: id });
    this.take({ ...TOOLS.together(this.picture, selected), picks: { at: [selected, id], zones: [] } });
  }

  /** @param {Tool} tool */
  take(tool) {
    this.#clear();
    this.tool = tool;
    this.adviser.aim(tool.gear);
    this.stage.focusSoon("map");
    this.draw();
  }

  /**
   * Begins to aim an item.
   * @param {string} actor
   * @param {Gear} gear
   */
  async wield(actor, gear) {
    const tool = await this.#readied(using(actor, gear));
    if (actor !== this.selected) return;
    this.take(tool);
    this.point(null);
  }

  /**
   * Casts the item in hand at another level, or with its user included. Its aim is kept.
   * @param {Gear} gear
   * @param {boolean | undefined} includeSelf
   */
  async recast(gear, includeSelf) {
    const { tool } = this;
    if (!tool?.actor) return;
    const next = await this.#readied(using(tool.actor, gear, includeSelf));
    if (this.tool?.gear?.id !== gear.id) return;
    this.tool = next.many ? { ...next, picks: tool.picks } : next;
    this.adviser.aim(gear);
    this.point(this.pointed);
  }

  /**
   * The service says whether an item takes no aim, one or several.
   * @param {Tool} tool
   */
  async #readied(tool) {
    const opening = await foresee(this.host, this.part, /** @type {Event} */ (tool.event(NO_PICKS)));
    tool.ready = opening.targets !== undefined || (opening.ask !== undefined && opening.ask.asks !== "aim");
    // A cone that could take every melee there may still be aimed at fewer.
    const most = tool.ready ? tool.gear && this.adviser.reach(tool.gear)?.melees : opening.ask?.most;
    if ((most ?? 1) > 1) Object.assign(tool, { kind: "use_many", many: true });
    else if (tool.ready) tool.kind = "use_here";
    return tool;
  }

  /** @param {Spot} spot */
  accepts({ creature }) {
    const { tool } = this;
    if (!creature) return Boolean(tool?.takes.includes("zone"));
    return Boolean(tool?.takes.includes("creature") && (!tool.among || tool.among.includes(creature)));
  }

  /**
   * The pointer or the focus has come to a creature or a zone, or has left them all.
   * @param {Spot | null} spot
   */
  point(spot) {
    const { tool } = this;
    if (!tool) return;
    this.#pressed = "";
    tool.offered = undefined;
    this.pointed = spot && this.accepts(spot) ? spot : null;
    const { aim } = this;
    this.preview(aim && tool.event(aim));
  }

  /** What the tool is aimed at: the picks so far, or else what is pointed at, or else nothing if it needs no aim. */
  get aim() {
    const { tool, pointed } = this;
    if (tool?.offered) return tool.offered;
    if (tool && tool.picks.at.length + tool.picks.zones.length > 0) return tool.picks;
    return pointed ? only(pointed) : tool?.ready ? NO_PICKS : null;
  }

  /**
   * Shows what an event would do; if it would be refused, also how it could be done.
   * @param {Event | null} event
   */
  preview(event) {
    if (this.interrupted) return;
    this.forecast = event && { event };
    this.draw();
    if (!event) return this.#previews.drop();
    this.#previews.take(this.#foresee(event), (forecast) => {
      this.forecast = forecast;
      this.draw();
    });
  }

  /** @param {Event} event */
  async #foresee(event) {
    const { tool, pointed } = this;
    const forecast = await foresee(this.host, this.part, this.#withRollReasons(event));
    forecast.event &&= event;
    if (forecast.refusal && tool?.actor && pointed) {
      const way = await this.adviser.askWay(tool.actor, tool.gear, pointed);
      if (way?.kind === "way" && way.moves.length) forecast.way = way;
    }
    return forecast;
  }

  /** @param {Event} event */
  #withRollReasons(event) {
    const { rollReasons } = this.adviser;
    const hindered = ["engage", "go", "drop"].includes(event.type) && Object.keys(rollReasons).length;
    return hindered ? { ...event, ...rollReasons } : event;
  }

  /**
   * A creature or a zone was clicked or tapped. A finger cannot hover, so its first tap only previews.
   * @param {Spot} spot
   */
  choose(spot) {
    const touch = this.stage.device === "touch";
    const { tool, pointed } = this;
    const choice = this.asking?.ask.choices?.find(({ id, creatures = [id], zone }) =>
      spot.creature ? creatures.includes(spot.creature) : zone === spot.zone,
    );
    if (choice) return this.flip(choice.id);
    if (!tool) return spot.creature ? this.select(spot.creature) : undefined;
    if (!this.accepts(spot)) return;
    if (tool.many) {
      tool.picks = { at: toggled(tool.picks.at, spot.creature), zones: toggled(tool.picks.zones, spot.zone) };
      return this.point(spot);
    }
    if (touch && (pointed?.creature !== spot.creature || pointed?.zone !== spot.zone))
      return this.point(spot);
    this.confirm(only(spot));
  }

  /**
   * A row of the panel was pressed. A finger's first tap only previews its event.
   * @param {Event | null} event
   * @param {() => unknown} act
   * @param {Picks} [picks] The aim that the row stands for.
   */
  press(event, act, picks) {
    const shown = JSON.stringify(event) === this.#pressed && this.forecast;
    if (this.stage.device !== "touch" || shown) return act();
    this.#pressed = JSON.stringify(event);
    if (this.tool && picks) this.tool.offered = picks;
    this.preview(event);
  }

  /** @param {Picks} picks */
  async confirm(picks) {
    const { tool } = this;
    if (tool?.next && picks.at.length) return this.take(tool.next(picks));
    if (!tool?.event(picks)) return this.cancel();
    const outOfReach = this.forecast?.way;
    await this.apply(tool, picks);
    if (!(this.refusing || outOfReach) || !tool.actor) return;
    const wish = {
      gear: tool.gear?.id,
      creature: picks.at[0],
      zone: picks.at.length ? undefined : picks.zones[0],
    };
    if (!wish.creature && !wish.zone) return;
    this.adviser.want(wish);
    this.open("how");
  }

  /**
   * @param {Tool} tool
   * @param {Picks} picks
   */
  async apply({ actor, gear, event }, picks) {
    if (gear && gear.id === this.adviser.wish.gear) this.adviser.want({});
    if (!(this.host.use && actor && gear)) return this.send(/** @type {Event} */ (event(picks)));
    this.cancel();
    await this.host.use(actor, gear, picks);
  }

  /**
   * @param {Event} plain
   * @param {Terms} [terms]
   */
  async send(plain, terms = {}) {
    if (this.busy) return;
    const event = this.#withRollReasons(plain);
    this.busy = true;
    this.committed = event.type !== "undo" && event.type !== "redo";
    this.#clear();
    this.draw();
    try {
      const reply = await this.host.send(event, terms);
      const ask = reply?.kind === "question" ? reply[this.part] : null;
      if (ask) {
        const chosen = (ask.choices ?? []).filter((choice) => choice.chosen).map((choice) => choice.id);
        this.asking = { event, terms, ask, chosen };
      } else if (reply?.kind === "refused") {
        const forceable = reply.forceable && this.picture.gm;
        this.refusing = { event, terms, refusal: reply[this.part], forceable };
      } else if (event !== plain) this.adviser.hinder({});
      if (this.interrupted) this.stage.focusSoon("prompt");
    } finally {
      this.busy = false;
      this.draw();
    }
  }

  /** @param {string} choice One of the open question's. */
  flip(choice) {
    const { asking } = this;
    if (asking) asking.chosen = toggled(asking.chosen, choice).slice(-(asking.ask.most ?? 1));
    this.draw();
  }

  /** @param {Answers[keyof Answers]} answer */
  answer(answer) {
    if (!this.asking) return;
    const { event, terms, ask } = this.asking;
    this.send(event, { ...terms, answers: { ...terms.answers, [ask.asks]: answer } });
  }
}
