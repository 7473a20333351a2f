/** Probes of Foundry's documents, on a scene that nobody is viewing. */

import { announce, hear } from "../foundry/channel.js";
import { makeZones } from "../settings/drawing.js";
import { stairsOf, zonesOf } from "../settings/zones.js";
import { pinsOn } from "../table/features.js";
import { createTemplates, moveTemplate, templateId, templateKinOf } from "../table/templates.js";
import { centreOf, placeOf } from "../table/tokens.js";
import { writeInitiatives } from "../writer/apply.js";
import { eventually, expect, heard, listening } from "./probing.js";
import { SCRATCH } from "./scratch.js";

/** @type {import("./probing.js").Probes} */
export const DOCUMENTS = {
  async "Users#activeGM"() {
    expect("isActiveGM", game.user.isActiveGM, game.users.activeGM === game.user);
  },

  async "game.socket names the sender"() {
    const others = game.users.filter((user) => user.active && !user.isSelf);
    if (!others.length) return "it needs a second user online";
    /** @type {Set<User>} */
    const answered = new Set();
    hear("probed", (_, sender) => answered.add(sender));
    announce("probe");
    await eventually("another user's answer", () => others.some((user) => answered.has(user)));
  },

  async "client settings stay out of the world"() {
    const stored = game.settings.storage.get("world");
    expect(
      "the connection is in the world",
      stored.some(({ key }) => key === "mischia.connection"),
      false,
    );
  },

  async "flags merge, and null clears one"({ scene }) {
    await scene.setFlag("mischia", "probe", { kept: 1, cleared: 2, list: [1, 2] });
    await scene.update({ "flags.mischia.probe": { cleared: null, list: [3] } });
    const { kept, cleared, list } = scene.flags.mischia.probe;
    expect("the flag", [kept, cleared, list], [1, null, [3]]);
  },

  async "Region#polygons, elevation and behaviors"({ scene }) {
    const box = (/** @type {number} */ from, /** @type {number} */ side) => ({
      type: "rectangle",
      ...{ x: from, y: from, width: side, height: side },
    });
    for (const type of ["dnd5e.difficultTerrain", "modifyMovementCost"]) {
      const system = type.startsWith("dnd5e") ? {} : { difficulties: { walk: 2 } };
      const shapes = [box(500, 400), { ...box(600, 100), hole: true }];
      const data = { name: type, shapes, elevation: { bottom: 0 }, behaviors: [{ type, system }] };
      const regions = await scene.createEmbeddedDocuments("Region", [data]);
      await makeZones(scene, { regions, drawings: [] });
      const { shape, bottom, top, difficult } = zonesOf(scene).find(({ id }) => id === regions[0].id) ?? {};
      expect(
        `rings, bottom, top and ${type}`,
        [shape?.length, bottom, top, difficult],
        [2, 0, undefined, true],
      );
    }
  },

  async "a new Region has no ceiling, so that flyers stay in its zone"({ scene }) {
    const shapes = [{ type: "rectangle", x: 0, y: 900, width: 100, height: 100 }];
    const [{ elevation }] = await scene.createEmbeddedDocuments("Region", [{ name: SCRATCH.name, shapes }]);
    expect("its top", Number.isFinite(elevation.top) ? elevation.top : "none", "none");
  },

  async "a template of each shape is placed under its own id, and hidden"({ scene, combat }) {
    const [event, label] = [foundry.utils.randomID(), { name: SCRATCH.name, dnd5e: {} }];
    for (const [index, shape] of /** @type {const} */ (["circle", "square", "cone", "line"]).entries()) {
      /** @type {import("#wire").PlacedTemplate} */
      const template = { shape, at: [500, 500], size: 200, direction: 90, angle: 60, width: 100 };
      const placing = { id: templateId(event, index), event, label, template };
      await createTemplates(combat, scene, [placing]);
      await moveTemplate(scene, { ...placing, template: { ...template, hidden: true } });
      const placed = templateKinOf(scene).get(placing.id);
      expect(`the ${shape} is there, and hidden`, placed?._source.hidden, true);
      await placed?.delete();
    }
  },

  async "a journal pin has a place and a label"({ scene }) {
    await scene.createEmbeddedDocuments("Note", [{ x: 200, y: 300, text: "Well" }]);
    expect("the landmark", pinsOn(scene), [{ at: [200, 300], name: "Well" }]);
  },

  async "in Foundry 14, a token is on one of its scene's levels, and stairs can be read"({ scene, caster }) {
    if (!scene.levels) return;
    const levels = [placeOf(caster).level ?? ""];
    expect("the token's level exists", scene.levels.has(levels[0]), true);
    const shapes = [{ type: "rectangle", x: 900, y: 900, width: 100, height: 100 }];
    const behaviors = [{ type: "changeLevel" }];
    await scene.createEmbeddedDocuments("Region", [{ name: SCRATCH.name, shapes, levels, behaviors }]);
    expect("the stairs' levels", stairsOf(scene)[0]?.levels, levels);
  },

  async "a Drawing becomes a Region"({ scene }) {
    const shape = { type: "r", width: 400, height: 200 };
    const data = { x: 0, y: 600, rotation: 90, shape, text: "Drawn", author: game.user.id };
    await makeZones(scene, { regions: [], drawings: await scene.createEmbeddedDocuments("Drawing", [data]) });
    const ring = zonesOf(scene).find(({ name }) => name === "Drawn")?.shape?.[0] ?? [];
    expect("its coordinates", [...new Set(ring)].sort(), [100, 300, 500, 900]);
  },

  async "Wall#c, move, sight, door and ds; Scene#dimensions"({ scene }) {
    const [door, ds] = [CONST.WALL_DOOR_TYPES.DOOR, CONST.WALL_DOOR_STATES.LOCKED];
    const [wall] = await scene.createEmbeddedDocuments("Wall", [{ c: [400, 0, 400, 300], door, ds }]);
    expect("the wall", [wall.c, wall.move > 0, wall.door, wall.ds], [[400, 0, 400, 300], true, 1, 2]);
    expect("sight, direction, distance", [wall.sight > 0, wall.dir, scene.grid.distance], [true, 0, 5]);
    expect("the scene's width", scene.dimensions.sceneRect.width, 1000);
  },

  async "an unlinked token has its own actor"({ actor, caster, foe }) {
    expect("linked and unlinked", [caster.actor === actor, Boolean(foe.actor)], [true, true]);
    expect("OWNER", foe.actor.testUserPermission(game.user, "OWNER"));
  },

  async "TokenDocument#move displaces through a wall; moveToken"({ caster }) {
    /** @type {number[]} */
    const stored = [];
    const watch = { moveToken: () => stored.push(placeOf(caster).x) };
    const [, { origin, passed, pending, method }, , user] = await listening(watch, () =>
      heard("moveToken", () => caster.move([{ ...placeOf(caster), x: 513, action: "displace" }])),
    );
    const { action } = passed.waypoints.at(-1);
    expect("the movement", [origin.x, action, pending.waypoints, method], [100, "displace", [], "api"]);
    expect("the mover, and the place stored by then", [user === game.user, stored.at(-1)], [true, 513]);
    expect("the centre", centreOf(caster, placeOf(caster)), [563, 150]);
  },

  async "Combat#_onStartRound, _onStartTurn"({ combat }) {
    if (!game.user.isActiveGM) return "Foundry calls them only for the active GM";
    /** @type {string[]} */
    const calls = [];
    for (const name of ["_onStartRound", "_onStartTurn"]) {
      expect(name, typeof combat[name], "function");
      combat[name] = async () => {
        calls.push(name);
        await new Promise((resume) => setTimeout(resume));
        calls.push("awaited");
      };
    }
    await combat.startCombat();
    await eventually("both are called", () => calls.length >= 4);
    expect("their order", calls, ["_onStartRound", "awaited", "_onStartTurn", "awaited"]);
  },

  async "combatTurn and turnEvents hand over the turn"({ combat }) {
    if (!combat.started) await combat.startCombat();
    const [first, second] = combat.turns;
    /** @type {(initiative: number, restart: boolean) => unknown} */
    const write = (initiative, restart) => {
      const initiatives = [{ creature: second.tokenId, initiative, applied: 1 }];
      return writeInitiatives(combat, /** @type {Loose} */ ({ initiatives, restart }));
    };
    let events = 0;
    await listening({ combatTurnChange: () => void events++ }, async () => {
      await write(21, false);
      await eventually("the turn stays with its combatant", () => combat.combatant === first);
      await write(22, true);
      await eventually("the turn goes to the new leader", () => combat.combatant === second);
    });
    expect("turn events", events, 0);
    expect("Combat#settings", typeof combat.settings, "object");
  },

  async "combatRound carries a new order into the round's own update"({ combat }) {
    if (!combat.started) await combat.startCombat();
    const [{ round }, last] = [combat, combat.turns.at(-1)];
    const order = { combatants: [{ _id: last.id, initiative: 50 }], turn: 0 };
    const add = (/** @type {Loose[]} */ ...[, update]) => void Object.assign(update, order);
    const [, , current] = await listening({ combatRound: add }, () =>
      heard("combatTurnChange", () => combat.nextRound()),
    );
    expect("the round and its leader", [current.round, current.combatantId], [round + 1, last.id]);
  },

  async "Combat#turns is in order by the time that a change is heard of"({ combat }) {
    const last = combat.turns.at(-1);
    /** @type {Promise<unknown> | undefined} */
    let leader;
    const updateCombatant = () => {
      leader = Promise.resolve().then(() => combat.turns[0].id);
    };
    await listening({ updateCombatant }, () => last.update({ initiative: 60 }));
    expect("the first", await leader, last.id);
  },

  async "tokens that move together are heard of at once, with one operation"({ scene, caster, foe }) {
    /** @type {Set<object>} */
    const operations = new Set();
    let [calls, atOnce] = [0, 0];
    const moveToken = (/** @type {Loose[]} */ ...[, , operation]) => {
      operations.add(operation);
      if (!calls++) queueMicrotask(() => (atOnce = calls));
    };
    const shift = (/** @type {number} */ by) =>
      scene.updateEmbeddedDocuments(
        "Token",
        [caster, foe].map((each) => ({ _id: each.id, y: placeOf(each).y + by })),
      );
    await listening({ moveToken }, () => heard("moveToken", () => shift(10)));
    await shift(-10);
    expect("operations, and tokens heard of at once", [operations.size, atOnce], [1, 2]);
  },

  async "TokenDocument#clearMovementHistory"({ caster }) {
    await caster.clearMovementHistory();
    expect("the history", caster.movementHistory, []);
  },

  async "a GM posts a roll as a player"() {
    const player = game.users.find((user) => !user.isGM);
    if (!player) return "it needs a player in the world";
    const rolls = [(await new Roll("1d20").evaluate({ allowInteractive: false })).toJSON()];
    const made = await ChatMessage.create({
      author: player.id,
      rolls,
      flags: SCRATCH.flags,
      whisper: [game.user.id],
    });
    expect("its author", made.author?.id, player.id);
  },

  async "an initiative roll is told from an edit"({ combat }) {
    const [combatant] = combat.turns;
    const appliedAfter = async (/** @type {() => unknown} */ change) => {
      // No roll gives this initiative, so each one is a change.
      await combatant.update({ initiative: 99, flags: { mischia: { applied: 2 } } });
      await listening({ preCreateChatMessage: () => false }, change);
      return combatant.flags.mischia.applied;
    };
    expect("after an edit", await appliedAfter(() => combatant.update({ initiative: 98 })), 2);
    expect("after the combat's roll", await appliedAfter(() => combat.rollInitiative([combatant.id])), null);
    expect("after the combatant's roll", await appliedAfter(() => combatant.rollInitiative()), null);
  },

  async "ChatMessage keeps its id and its Roll, and is rendered"({ caster }) {
    const roll = await new Roll("1d20").evaluate({ allowInteractive: false });
    const _id = foundry.utils.randomID();
    const speaker = ChatMessage.getSpeaker({ token: caster });
    const data = { _id, speaker, flags: SCRATCH.flags, whisper: [game.user.id], rolls: [roll.toJSON()] };
    const create = () => ChatMessage.create(data, { keepId: true });
    const [, element] = await heard("dnd5e.renderChatMessage", () => heard("renderChatMessageHTML", create));
    expect("an element", element instanceof HTMLElement);
    expect("the roll", game.messages.get(_id)?.rolls[0].total, roll.total);
  },
};
