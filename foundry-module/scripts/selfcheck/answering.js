/** The one part of the self-check that every tab loads: it answers the check of another tab. */
import { announce, hear } from "../foundry/channel.js";

export const answerProbes = () => hear("probe", () => announce("probed"));
