// Shows other turns and lines of play on a board, in place of the turn that was really played.

import { button, el, fill } from "./elements.js";

export class Variations {
  #chips;
  #words;
  #onChange;
  #offered = [];
  #shown = null;
  #step = 0;

  // `chips` is the element for the buttons that choose a variation. `words.own` labels the button
  // for the real turn, and `words.warning` is the caption for any variation.
  constructor(chips, words, onChange) {
    this.#chips = chips;
    this.#words = words;
    this.#onChange = onChange;
  }

  get isOpen() {
    return Boolean(this.#shown);
  }

  // Offer a variation for each button in `root` that has a `data-line`. The variation that is open
  // stays open if it is one of them.
  offer(root, onShow = () => {}) {
    const sources = [...(root?.querySelectorAll("[data-line]") ?? [])];
    this.#offered = sources.map(({ dataset: { chip, title, line } }) => ({ chip, title, line }));
    this.#shown = this.#offered.find((each) => this.#isShown(each)) ?? null;
    for (const [at, source] of sources.entries()) {
      source.onclick = () => {
        this.#open(this.#offered[at]);
        onShow();
      };
    }
    this.#drawChips();
  }

  openFirst() {
    this.#open(this.#offered[0] ?? null);
  }

  close() {
    this.#shown = null;
    this.#drawChips();
  }

  // Return the tiles and highlights of the open variation, given the tiles before the real turn.
  over(oldTiles) {
    const steps = this.#steps.slice(0, this.#step + 1);
    const highlights = {};
    for (const step of steps) {
      const highlight = step === steps.at(-1) ? "other" : "earlier";
      for (const square of Object.keys(step.tiles)) highlights[square] = highlight;
    }
    return { tiles: Object.assign({}, oldTiles, ...steps.map((step) => step.tiles)), highlights };
  }

  caption() {
    const steps = this.#steps;
    const { words, score, tiles } = steps[this.#step];
    const where = steps.length > 1 ? ` ${this.#step + 1}/${steps.length}` : "";
    const points = Object.keys(tiles).length ? `${score} for ` : "";
    const stepper = (sign, label, to) =>
      button(sign, () => this.#open(this.#shown, to), {
        kind: "quiet",
        "aria-label": label,
        disabled: !steps[to],
      });
    return [
      el(
        "p",
        el("b", this.#words.warning),
        el("small", `${this.#shown.title}${where}: ${points}${words}`),
      ),
      steps.length > 1 && [
        stepper("‹", "Back in this line", this.#step - 1),
        stepper("›", "On in this line", this.#step + 1),
      ],
      button("×", () => this.#open(null), { kind: "quiet", "aria-label": "Close this option" }),
    ];
  }

  get #steps() {
    return JSON.parse(this.#shown.line);
  }

  #isShown(variation) {
    return variation?.line === this.#shown?.line && variation?.chip === this.#shown?.chip;
  }

  #open(variation, step = 0) {
    this.#shown = variation;
    this.#step = step;
    this.#drawChips();
    this.#onChange();
  }

  #drawChips() {
    const chip = (label, variation) =>
      button(label, () => this.#open(variation), { "aria-pressed": this.#isShown(variation) });
    const others = this.#offered.map((each) => chip(each.chip, each));
    fill(this.#chips, others.length > 0 && [chip(this.#words.own, null), others]);
    const pressed = this.#chips.querySelector('[aria-pressed="true"]');
    const end = (each) => each.getBoundingClientRect().right;
    if (pressed) this.#chips.scrollLeft += Math.max(0, end(pressed) - end(this.#chips));
  }
}
