/** Undo and Redo, as the tracker and the scene controls offer them to the GM. */
import { act } from "../actions/act.js";
import { OFFERS_CHANGED, showsOffer } from "../actions/opportunity-prompt.js";
import { notify } from "../foundry/notices.js";
import { t } from "../foundry/words.js";
import { namesIn, wording } from "../table/names.js";
import { FIGHT_CHANGES, gmViewOf } from "./fights.js";

export const HISTORY_CHANGES = [...FIGHT_CHANGES, OFFERS_CHANGED];

/**
 * A button's text, which names the step that it would take.
 * @param {Combat | null} combat
 * @param {"undo" | "redo"} way
 */
export function historyButton(combat, way) {
  const label = combat && gmViewOf(combat)?.[way]?.label;
  const withdraws = way === "undo" && combat && showsOffer(combat);
  const step = withdraws ? t("board.not_played_yet") : label && wording(namesIn(combat)).note(label);
  return {
    text: step ? t(`board.${way}_step`, { step }) : t(`board.${way}`),
    disabled: !step,
    press: () => (combat ? act(combat, { type: way }) : notify("warn", t("controls.no_fight"))),
  };
}
