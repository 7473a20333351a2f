/**
 * What the rest of the module may ask of other modules. `neighbours/` has the adapters that answer.
 *
 * @typedef {object} Neighbour
 * @property {string} id The other module's.
 * @property {() => void} [start] Called in `setup`.
 * @property {() => (string | false)[]} [conflicts] The codes of what it does against the rule, as it is set up now.
 * @property {"use" | "sheet"} [replaces] The part of dnd5e's items that it takes over, and that the self-check cannot then try.
 * @property {(config: RollConfig, message: RollMessage) => ChatMessage | undefined} [usageMessage] That of a roll which it makes.
 * @property {(config: RollConfig) => RollConfig["mischia"]} [furtherAim] That of a further attack from its own button on a card.
 * @property {(config: RollConfig) => boolean} [weighsRoll] It settles this roll's advantage or critical hit, and its adapter tells it ours.
 * @property {(token: TokenDocument) => {token: TokenDocument, grapples: boolean} | undefined} [carrierOf] It moves the two together itself.
 * @property {(actor: Actor) => boolean} [hasReacted]
 * @property {(actor: Actor) => unknown} [markReaction]
 * @property {(message: string) => Promise<unknown> | undefined} [diceStop] Waits for the dice of a message.
 */

/** @type {Neighbour[]} Those that are active. */
export const neighbours = [];

export const conflicts = () =>
  neighbours.flatMap((each) => each.conflicts?.() ?? []).filter((code) => code !== false);
