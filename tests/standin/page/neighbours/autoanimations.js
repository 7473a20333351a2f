/** Automated Animations' double. `standin.animations` lists what it has played. */
import { isDnd6, isV14, standin } from "../core/probe.js";

const SHAPES = {
  circle: "circle",
  cone: "cone",
  ray: "line",
  line: "line",
  rect: "square",
  rectangle: "square",
};
/** The real one waits half a second. */
const WAIT_MS = 50;

const isArea = ({ target }) => target.template.type in CONFIG.DND5E.areaTargetTypes;

/**
 * `on_templates` are the items whose animation needs a template, and `removes` those of them that then delete it.
 * One that has none takes the scene's newest.
 */
export function install({ on_templates = [], removes = [] }) {
  standin.animations = [];

  async function play(activity, templateData) {
    const { item } = activity;
    const data = { item, activity, templateData, targets: [...game.user.targets] };
    const menu = on_templates.includes(item.name) ? "templatefx" : "ontoken";
    Hooks.callAll("AutomatedAnimations-WorkflowStart", data, { menu });
    if (data.stopWorkflow) return;
    const played = { item: item.name, targets: data.targets.map(({ name }) => name).sort() };
    if (menu === "ontoken") return standin.animations.push(played);
    await new Promise((resume) => setTimeout(resume, WAIT_MS));
    const template = data.templateData ?? canvas.scene[isV14() ? "regions" : "templates"].contents.at(-1);
    if (!template) return;
    standin.animations.push({ ...played, on: SHAPES[template.t ?? template.shapes[0].type] ?? "nothing" });
    if (removes.includes(item.name)) await template.delete();
  }

  Hooks.on("dnd5e.postUseActivity", (activity) => {
    if (!isArea(activity) && !activity.damage?.parts?.length) standin.busy(play(activity));
  });
  Hooks.on("dnd5e.rollDamageV2", (_rolls, { subject }) => {
    if (!isArea(subject)) standin.busy(play(subject));
  });
  Hooks.on(isV14() ? "createRegion" : "createMeasuredTemplate", (template, _options, user) => {
    const activity = fromUuidSync(template.flags.dnd5e?.[isDnd6() ? "activity" : "origin"]);
    if (activity && user === game.user.id) standin.busy(play(activity, template));
  });
}
