/**
 * One event from start to finish, on the writer. It rolls the d20, offers the opportunity attacks and tells
 * of a refusal. Any other question goes back to whoever is acting.
 * @import { Refused } from "#wire"
 * @import { Extras, Submission, Reply } from "./queue.js"
 * @import { Usage } from "../chat/cards.js"
 */
import { isRequest } from "#web/words.js";
import { postRefusal, refusalPost } from "../chat/posts.js";
import { announce, hearGM } from "../foundry/channel.js";
import { notify } from "../foundry/notices.js";
import { t } from "../foundry/words.js";
import { namesIn, wording } from "../table/names.js";
import { offerAttacks } from "./opportunity.js";
import { resolve } from "./queue.js";

/**
 * @param {Combat} combat
 * @param {Submission} submission
 * @param {User} user Who is acting.
 * @param {Extras & {usage?: Usage, approach?: boolean}} [extras] `usage` is how to use the item again, should the GM
 *   allow it. With `approach`, a refusal that offers to engage is left to the caller.
 * @returns {Promise<Reply | null>}
 */
export async function exchange(combat, submission, user, extras = {}) {
  const reply = await resolve(combat, submission, extras);
  if (reply?.kind === "refused" && !(extras.approach && (user.isGM ? reply.gm : reply.players).approach))
    await refuse(combat, submission, reply, user, extras.usage);
  if (reply?.kind !== "question") return reply;

  const again = (/** @type {Submission["answers"]} */ answer, more = {}) =>
    exchange(combat, { ...submission, answers: { ...submission.answers, ...answer } }, user, {
      ...extras,
      ...more,
    });
  if (reply.gm.asks === "roll") {
    const roll = await new Roll("1d20").evaluate({ allowInteractive: false });
    return again({ roll: roll.total }, { rolled: { roll, user } });
  }
  const attacks = reply.gm.asks === "attacks" && (await offerAttacks(combat, reply));
  return attacks ? again({ attacks }) : reply;
}

/**
 * @param {Combat} combat
 * @param {Submission} submission
 * @param {Refused} reply
 * @param {User} user
 * @param {Usage} [usage]
 */
async function refuse(combat, submission, reply, user, usage) {
  const { reason, hints } = user.isGM ? reply.gm : reply.players;
  const fromCard = reply.code === "nothing_to_undo" && "of" in submission.event;
  const notes = fromCard ? [{ code: "cannot_take_back" }] : [reason, ...hints];
  announce("refusal", { user: user.id, combat: combat.id, notes });
  if (reply.forceable) await postRefusal(refusalPost(combat, submission, reply.gm, user, usage));
}

hearGM("refusal", ({ user, combat, notes }) => {
  const fight = user === game.user.id && game.combats.get(combat);
  if (!fight) return;
  const { note } = wording(namesIn(fight));
  if (isRequest(notes[0])) notify("info", `${note(notes[0])} ${t("play.gm_asked")}`);
  else notify("warn", notes.map(note).join(" "));
});
