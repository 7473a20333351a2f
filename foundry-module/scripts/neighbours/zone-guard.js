/** Modules and macros often take the scene's newest Region for a spell's template, and delete it. */
import { notify } from "../foundry/notices.js";
import { t } from "../foundry/words.js";
import { sceneOf } from "../settings/switches.js";
import { isZone } from "../settings/zones.js";
import { liveCombats } from "../table/creatures.js";

/** During a fight, a zone is deleted only by one who is on the layer that shows it. */
export function guardZones() {
  Hooks.on("preDeleteRegion", (/** @type {RegionDocument} */ region) => {
    const fought = liveCombats().some((combat) => sceneOf(combat) === region.parent);
    if (!fought || !isZone(region) || canvas.regions?.active) return true;
    notify("warn", t("play.zone_kept", { name: region.name }));
    return false;
  });
}
