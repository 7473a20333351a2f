/**
 * The board's place in the document: drawing, measuring, motion and focus.
 * @import { Board } from "./board.js"
 * @import { Box } from "./layout.js"
 */
import { render } from "lit-html";
import { setLanguage } from "../words.js";
import { listen } from "./gestures.js";
import { boardView } from "./views/board.js";
import { linksView } from "./views/links.js";

const FOCUS = {
  map: ".mb-map [tabindex='0']",
  prompt: ".mb-prompt [data-first]",
  dealing: ".mb-dealing [name=amount]",
  dealt: ".mb-dealing [data-look=main]",
  missed: ".mb-dealing [data-first]",
};

/** From the largest portraits to the smallest: see `--size` in styles/. */
const DENSITIES = ["roomy", "usual", "tight", "packed", "least"];

const NARROW_PIXELS = 560;

export class Stage {
  width = 0;
  /** What the last gesture was made with: "mouse", "pen", "touch" or "keyboard". */
  device = "mouse";
  #fitted = { to: "", density: 0 };
  /** @type {keyof typeof FOCUS | null} */
  #focus = null;
  /** @type {HTMLElement | undefined} The place in the order that was last scrolled to. */
  #turn;
  /** @type {HTMLElement | undefined} The newest entry of the log. */
  #news;
  /** @type {unknown} What the panel was last about. */
  #subject;
  #board;
  #resizes;
  #stop = new AbortController();

  /**
   * @param {HTMLElement} element
   * @param {Board} board
   */
  constructor(element, board) {
    this.#board = board;
    this.root = element.appendChild(element.ownerDocument.createElement("div"));
    this.root.className = "mischia-ui mischia-board";
    this.#resizes = new ResizeObserver(() => this.draw(true));
    this.#resizes.observe(this.root);
    listen(this.root, board, this.#stop.signal);
  }

  /** Whether the log is out of sight, as on a phone: see styles/. */
  get narrow() {
    return this.root.offsetWidth < NARROW_PIXELS;
  }

  destroy() {
    this.#stop.abort();
    this.#resizes.disconnect();
    this.root.remove();
  }

  /** @param {keyof typeof FOCUS} where */
  focusSoon(where) {
    // Under a finger, a field that takes the focus would cover the board with a keyboard.
    const unwanted =
      (where === "map" && this.device !== "keyboard") || (where === "dealing" && this.device === "touch");
    if (!unwanted) this.#focus = where;
  }

  /** @param {boolean} [refit] */
  draw(refit = false) {
    if (this.#stop.signal.aborted) return;
    const { root } = this;
    const { scene } = this.#board.picture;
    const hadFocus = root.contains(root.ownerDocument.activeElement);
    root.dataset.theme = scene.theme ?? "auto";
    setLanguage(root, scene.language);
    root.ariaBusy = String(this.#board.busy);
    render(boardView(this.#board), root);
    const width = /** @type {HTMLElement} */ (root.querySelector(".mb-map")).offsetWidth;
    if (width !== this.width) {
      this.width = width;
      render(boardView(this.#board), root);
    }
    if (refit) this.#fit();
    const { dealing, selected, tool } = this.#board;
    const subject = dealing?.blow ?? tool?.gear?.id ?? selected;
    if (subject !== this.#subject) for (const part of this.#all(".mb-side, .mb-panel")) part.scrollTop = 0;
    this.#subject = subject;
    const links = root.querySelector("svg.mb-links");
    if (links instanceof SVGElement) render(linksView(this.#board, this.#zoneBoxes()), links);
    const lost = hadFocus && !root.contains(root.ownerDocument.activeElement);
    const where = this.#focus ?? (lost ? "map" : null);
    this.#focus = null;
    if (where) this.#all(FOCUS[where])[0]?.focus({ preventScroll: this.device !== "keyboard" });
  }

  /** Shrinks the portraits until the map fits. They grow again only with another window size or other creatures. */
  #fit() {
    const { picture, asking, refusing } = this.#board;
    if (asking || refusing) return;
    const [map] = this.#all(".mb-map");
    const to = [this.width, this.root.offsetHeight, picture.everyone.length, picture.zones.size].join();
    let density = to === this.#fitted.to ? this.#fitted.density : 0;
    for (; ; density++) {
      this.root.dataset.density = DENSITIES[density];
      const height = this.#all(".mb-map > *").reduce((sum, part) => sum + part.offsetHeight, 0);
      if (height <= map.clientHeight + 1 || density === DENSITIES.length - 1) break;
    }
    this.#fitted = { to, density };
  }

  /** Draws, and lets creatures glide from where they were. */
  glide() {
    const tokens = () => this.#all(".mb-map .mb-token");
    const before = new Map(tokens().map((token) => [token.dataset.creature, token.getBoundingClientRect()]));
    this.draw(true);
    const turn = this.#all(".mb-order [aria-current='true']")[0];
    if (turn !== this.#turn) {
      this.#turn = turn;
      const list = turn?.closest("ol");
      list?.scrollTo({ left: turn.offsetLeft - (list.clientWidth - turn.offsetWidth) / 4 });
      this.#all(".mb-token[data-turn]")[0]?.scrollIntoView({ block: "nearest" });
    }
    const [news] = this.#all(".mb-log li");
    if (news !== this.#news) this.#all(".mb-log")[0]?.scrollTo({ top: 0 });
    this.#news = news;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const token of tokens()) {
      const [from, to] = [before.get(token.dataset.creature), token.getBoundingClientRect()];
      if (!from || (from.x === to.x && from.y === to.y)) continue;
      const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
      token.animate({ translate }, { duration: 320, easing: "ease-out" });
    }
  }

  /** @param {string} selector */
  #all(selector) {
    return [.../** @type {NodeListOf<HTMLElement>} */ (this.root.querySelectorAll(selector))];
  }

  /** @returns {Map<string, Box>} */
  #zoneBoxes() {
    return new Map(
      this.#all(".mb-plan > .mb-zone").map(
        ({ dataset, offsetLeft, offsetTop, offsetWidth, offsetHeight }) => [
          String(dataset.zone),
          {
            left: offsetLeft,
            top: offsetTop,
            right: offsetLeft + offsetWidth,
            bottom: offsetTop + offsetHeight,
          },
        ],
      ),
    );
  }
}
