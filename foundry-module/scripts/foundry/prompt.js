/** A small window that asks something, and never blocks the rest of the page. */
import { render } from "lit-html";
import "./prompt.css";

const TOP = 90;
const CASCADE = 48;

let open = 0;

export class Prompt extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["mischia-prompt"], position: { width: 380 } };

  /**
   * @param {string} title
   * @param {() => unknown} content A lit template, made afresh at each `render`.
   * @param {() => void} closed
   */
  constructor(title, content, closed) {
    super({ window: { title }, position: { top: TOP + CASCADE * open++ } });
    this.content = content;
    this.addEventListener("close", () => {
      open--;
      closed();
    });
    this.render({ force: true });
  }

  _renderHTML() {
    return this.content();
  }

  /**
   * @param {unknown} template
   * @param {HTMLElement} element
   */
  _replaceHTML(template, element) {
    render(template, element);
  }
}
