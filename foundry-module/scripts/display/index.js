/** All that Mischia shows in Foundry: in the chat, on the canvas, in the tracker, and in windows. */
import "./styles/index.css";
import { on } from "../foundry/notices.js";
import { registerCanvas } from "./canvas/index.js";
import { registerCards } from "./cards.js";
import { registerControls } from "./controls.js";
import { registerDragLabel } from "./drag-label.js";
import { registerHudMoves } from "./hud-moves.js";
import { registerInvitation } from "./rooms/invitation.js";
import { registerTracker } from "./tracker.js";
import { ConnectionWindow } from "./windows/connection.js";
import { showOverride } from "./windows/override.js";

const registerMenu = () =>
  game.settings.registerMenu("mischia", "service", {
    name: "MISCHIA.connection.name",
    label: "MISCHIA.connection.label",
    hint: "MISCHIA.connection.hint",
    icon: "fa-solid fa-plug",
    type: ConnectionWindow,
    restricted: true,
  });

/** Call each of these in `init`. */
export const DISPLAYS = [
  registerMenu,
  registerCanvas,
  registerTracker,
  registerInvitation,
  registerControls,
  registerCards,
  registerDragLabel,
  registerHudMoves,
  () => on("renderItemSheet5e", showOverride),
];
