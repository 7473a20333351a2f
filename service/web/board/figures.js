/**
 * The numbers that the table rolls an item by.
 * @import { Translate } from "../words.js"
 *
 * @typedef {object} Figures See host/members.py.
 * @property {number | null} [to_hit]
 * @property {number | null} [dc]
 * @property {string | null} [save]
 * @property {string} [damage]
 * @property {number} [darts]
 * @property {string} [healing]
 * @property {string} [temp_hp]
 * @property {string} [max_hp]
 * @property {string} [pool]
 */
import { DAMAGE_TYPES, signed } from "../words.js";

/**
 * "+5 · 1d8+3 slashing", "DC 15 Dex · 8d6 fire", "3 × 1d4+1 force", "heals 2d8+4"
 * @param {Translate} t
 * @param {Figures} item
 */
export function figures(t, { to_hit, dc, save, damage, darts = 1, healing, temp_hp, max_hp, pool }) {
  const resisted = [typeof dc === "number" && t("board.dc", { dc }), save && t(`ability.${save}`)];
  const worded = damage?.replace(/\p{L}+/gu, (word) =>
    DAMAGE_TYPES.includes(word) ? t(`page.damage.${word}`) : word,
  );
  return [
    typeof to_hit === "number" && signed(to_hit),
    resisted.filter(Boolean).join(" "),
    worded && (darts > 1 ? `${darts} × ${worded}` : worded),
    healing && t("board.heals", { dice: healing }),
    temp_hp && t("board.gives_temporary", { dice: temp_hp }),
    max_hp && t("board.raises_maximum", { dice: max_hp }),
    pool && t("board.affects_pool", { dice: pool }),
  ]
    .filter(Boolean)
    .join(" · ");
}
