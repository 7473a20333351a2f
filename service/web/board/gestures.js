/**
 * Mouse, finger and keys on the map. An element stands for a spot by `data-creature` or `data-zone`.
 * @import { Board } from "./board.js"
 * @import { Spot } from "./tools.js"
 */
import { only } from "./tools.js";

const DRAG_PIXELS = 7;
const EDGE_PIXELS = 36;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {EventTarget | null} target
 * @returns {Spot | null}
 */
function spotOf(target) {
  const element = /** @type {Element | null} */ (target);
  if (!element?.closest(".mb-map") || element.closest("[data-own-click]")) return null;
  const found = /** @type {HTMLElement | null} */ (element.closest("[data-creature], [data-zone]"));
  if (!found) return null;
  const { creature, zone } = found.dataset;
  return creature ? { creature } : { zone };
}

/**
 * @param {HTMLElement} root
 * @param {Board} board
 * @param {AbortSignal} signal
 */
export function listen(root, board, signal) {
  let dragged = false;
  /** @param {Spot | null} spot */
  const point = (spot) => {
    if (spot?.creature !== board.pointed?.creature || spot?.zone !== board.pointed?.zone) board.point(spot);
  };
  /**
   * @template {keyof HTMLElementEventMap} K
   * @param {K} type
   * @param {(event: HTMLElementEventMap[K]) => void} listener
   */
  const on = (type, listener) => root.addEventListener(type, listener, { signal });

  /** @param {MouseEvent} event */
  const once = (event) => {
    const second = board.committed && event.detail > 0 && event.detail % 2 === 0;
    board.committed = false;
    if (!second) return;
    event.stopPropagation();
    event.preventDefault();
  };
  root.addEventListener("click", once, { signal, capture: true });

  on("pointerdown", (event) => {
    dragged = false;
    board.stage.device = event.pointerType;
    const token = /** @type {Element} */ (event.target).closest(".mb-map .mb-token");
    const actor = spotOf(token)?.creature;
    if (!token || !actor || event.button || board.tool || board.asking || !board.picture.mayAct(actor))
      return;
    drag(root, event, token, signal, {
      start() {
        dragged = true;
        board.lift(actor);
      },
      over: point,
      drop: (spot) => (spot ? board.confirm(only(spot)) : board.cancel()),
    });
  });
  on(
    "pointerover",
    (event) => event.pointerType !== "touch" && !event.buttons && point(spotOf(event.target)),
  );
  on(
    "focusin",
    (event) => board.stage.device === "keyboard" && spotOf(event.target) && point(spotOf(event.target)),
  );
  on("click", (event) => {
    const spot = spotOf(event.target);
    if (!spot || dragged) return;
    if (event.shiftKey && spot.creature) board.gather(spot.creature);
    else board.choose(spot);
  });
  on("keydown", (event) => {
    dragged = false;
    board.stage.device = "keyboard";
    const target = /** @type {HTMLElement} */ (event.target);
    const actor = spotOf(target)?.creature;
    const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (event.key === "Escape" && (board.tool || board.asking || board.refusing || board.dealing))
      board.cancel();
    else if (Object.hasOwn(ARROWS, event.key) && spotOf(target))
      following(root, target, ARROWS[event.key])?.focus();
    else if (event.key === "m" && plain && actor && !board.tool && board.picture.mayAct(actor)) {
      board.lift(actor);
    } else {
      // Foundry has its own uses for these keys, and would take them from the focused control.
      if (["Tab", " ", "Enter"].includes(event.key)) event.stopPropagation();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  });
}

/**
 * Follows a pressed token until it is let go.
 * @param {HTMLElement} root
 * @param {PointerEvent} press
 * @param {Element} token
 * @param {AbortSignal} closed
 * @param {{start: () => void, over: (spot: Spot | null) => void, drop: (spot: Spot | null) => void}} then
 */
function drag(root, press, token, closed, then) {
  const page = root.ownerDocument;
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, closed]);
  /** @type {HTMLElement | undefined} */
  let ghost;
  /** @param {PointerEvent} event */
  const under = (event) => {
    const element = page.elementFromPoint(event.clientX, event.clientY);
    return root.contains(element) ? spotOf(element) : null;
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (!ghost) {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < DRAG_PIXELS) return;
      ghost = /** @type {HTMLElement} */ (token.querySelector(".mb-portrait")?.cloneNode(true));
      ghost.classList.add("mb-ghost");
      root.append(ghost);
      then.start();
    }
    const box = root.getBoundingClientRect();
    const scale = box.width / root.offsetWidth;
    ghost.style.left = `${(event.clientX - box.left) / scale}px`;
    ghost.style.top = `${(event.clientY - box.top) / scale}px`;
    scrollNearEdge(/** @type {Element} */ (root.querySelector(".mb-map")), event.clientY);
    then.over(under(event));
  };
  /** @param {PointerEvent} event */
  const end = (event) => {
    if (event.pointerId !== press.pointerId) return;
    stop.abort();
    ghost?.remove();
    if (ghost) then.drop(event.type === "pointerup" ? under(event) : null);
  };
  page.addEventListener("pointermove", move, { signal });
  page.addEventListener("pointerup", end, { signal });
  page.addEventListener("pointercancel", end, { signal });
}

/**
 * @param {Element} map
 * @param {number} y
 */
function scrollNearEdge(map, y) {
  const { top, bottom } = map.getBoundingClientRect();
  map.scrollTop += (Math.max(0, y - bottom + EDGE_PIXELS) - Math.max(0, top + EDGE_PIXELS - y)) / 2;
}

/**
 * Where an arrow leads. Going up never leaves a zone without stopping at its name.
 * @param {HTMLElement} root
 * @param {HTMLElement} from
 * @param {[number, number]} direction
 */
function following(root, from, direction) {
  const next = nearest(root, from, direction);
  const inside = from.matches(".mb-zone-name") ? from.closest("[data-zone]")?.parentElement : from;
  const zone = inside?.closest("[data-zone]");
  const name = /** @type {HTMLElement | null | undefined} */ (zone?.querySelector(".mb-zone-name"));
  return direction[1] < 0 && name && !(next && zone?.contains(next)) ? name : next;
}

/**
 * The next creature or zone in a direction.
 * @param {HTMLElement} root
 * @param {HTMLElement} from
 * @param {[number, number]} direction
 */
function nearest(root, from, [dx, dy]) {
  /** @param {Element} element */
  const centre = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x0, y0] = centre(from);
  const stops = /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(".mb-token, .mb-zone-name"));
  return [...stops]
    .map((element) => {
      const [x, y] = centre(element);
      const [ahead, aside] = [(x - x0) * dx + (y - y0) * dy, Math.abs((x - x0) * dy + (y - y0) * dx)];
      return { element, ahead, far: ahead + 2 * aside };
    })
    .filter(({ ahead }) => ahead > 4)
    .sort((a, b) => a.far - b.far)[0]?.element;
}
