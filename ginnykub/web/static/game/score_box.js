// The panel in which a turn is entered as its score alone.

import { el, fill, numberIn, numberInput } from "../dom.js";

// The box stays in the page from one turn to the next, and its buttons never take the focus,
// because a phone would otherwise close its keyboard.
export class ScoreBox {
  #input = numberInput(null, { "aria-label": "Score" });
  #save = el("button.main");
  #above = el("div");
  #below = el("div.score-box");
  #root;

  constructor({ onType, onSave }) {
    this.#input.oninput = () => onType(numberIn(this.#input));
    const onsubmit = (event) => {
      event.preventDefault();
      this.#input.focus();
      onSave();
    };
    const onmousedown = (event) => {
      if (event.target.closest("button")) event.preventDefault();
    };
    const form = el("form.actions", { onsubmit }, this.#input, this.#save);
    this.#root = el("div.score-box", { onmousedown }, this.#above, form, this.#below);
  }

  showIn(panel, { above, below, score, placeholder, required, label, canSave }) {
    fill(this.#above, above);
    fill(this.#below, below);
    const isPutIn = numberIn(this.#input) !== score || !this.#root.isConnected;
    if (isPutIn) this.#input.value = score ?? "";
    Object.assign(this.#input, { placeholder, required });
    Object.assign(this.#save, { textContent: label, disabled: !canSave });
    if (!this.#root.isConnected) {
      fill(panel, this.#root);
      this.#input.focus();
    }
    // Typing replaces a score that the page has put in the box, and is not added to it.
    if (isPutIn && score !== null) this.#input.select();
  }
}
