/** @import { Board } from "../board.js" */
import { html, nothing } from "lit-html";
import { dealingView } from "./dealing.js";
import { logView } from "./log.js";
import { mapView } from "./map.js";
import { orderView } from "./order.js";
import { panelView } from "./panel.js";
import { promptView } from "./prompt.js";

/** @param {Board} board */
export function boardView(board) {
  const { picture, selected, dealing } = board;
  const acts = picture.gm || picture.scene.creatures.some((face) => face.mine);
  return html`<div class="mb-frame" ?data-watching=${!acts}
      ?data-paused=${picture.scene.paused} ?data-aiming=${board.tool}>
    ${orderView(board)}
    ${mapView(board)}
    ${acts ? promptView(board) : nothing}
    <aside class="mb-side">
      ${dealing ? dealingView(board, dealing) : acts && selected ? panelView(board, selected) : nothing}
      ${picture.scene.log ? logView(board, picture.scene.log) : nothing}
    </aside>
  </div>`;
}
