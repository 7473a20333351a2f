import { isV14 } from "./probe.js";

export const constants = () => ({
  ACTIVE_EFFECT_MODES: { CUSTOM: 0, MULTIPLY: 1, ADD: 2, DOWNGRADE: 3, UPGRADE: 4, OVERRIDE: 5 },
  CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
  DICE_ROLL_MODES: { PUBLIC: "publicroll", PRIVATE: "gmroll", BLIND: "blindroll", SELF: "selfroll" },
  DOCUMENT_OWNERSHIP_LEVELS: { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 },
  GRID_TYPES: { GRIDLESS: 0, SQUARE: 1 },
  KEYBINDING_PRECEDENCE: { PRIORITY: 0, NORMAL: 1, DEFERRED: 2 },
  REGION_VISIBILITY: {
    LAYER: 0,
    GAMEMASTER: 1,
    ALWAYS: 2,
    ...(isV14() && { OBSERVER: 3, LAYER_UNLOCKED: 4 }),
  },
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  USER_ROLES: { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 },
  WALL_DIRECTIONS: { BOTH: 0, LEFT: 1, RIGHT: 2 },
  WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 },
  WALL_DOOR_TYPES: { NONE: 0, DOOR: 1, SECRET: 2 },
  WALL_MOVEMENT_TYPES: { NONE: 0, NORMAL: 20 },
});

export const MOVEMENT_ACTIONS = {
  ...Object.fromEntries(
    ["walk", "fly", "swim", "burrow", "crawl", "climb", "jump"].map((name) => [
      name,
      { teleport: false, walls: "move" },
    ]),
  ),
  blink: { teleport: true, walls: "move" },
  displace: { teleport: true, walls: null },
};
