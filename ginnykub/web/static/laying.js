// Laying tiles on a board, one tap at a time. The server says what fits, and what it scores.

import { Refusal } from "./api.js";
import { allCards, cardButton, isTyping, onCardTyped } from "./cards.js";
import { button, byId, el } from "./dom.js";
import { showNotice } from "./messages.js";

const MOST_OFFERED = 14; // two rows of buttons; if more cards fit, all the cards are shown

export class Laying {
  tiles = []; // [square, tile], in the order of laying
  square = null; // the square for the next tile
  draft = null; // the server's verdict on these tiles, or null until it arrives
  isActive = true;
  #isJoker = false;
  #showsAll = false;
  #isOffline = false;
  #latestRequest = 0;
  #answered = Promise.resolve();
  #typing = Promise.resolve();
  #hooks;

  // `hooks.judge(tiles, square)` asks the server for a draft, to which it may add a `misfit`: the
  // `square` of a tile that does not fit, and the `words` that say why. `hooks.isFixed(square)` says
  // whether a square has a tile from an earlier turn, and `hooks.onChange()` redraws the screen.
  constructor(hooks) {
    this.#hooks = hooks;
    onCardTyped((tile) => this.whenAnswered(() => this.isActive && this.lay(tile)));
    document.addEventListener("keydown", (event) => {
      if (!this.isActive || isTyping(event)) return;
      if (event.key === "Backspace") this.takeBack();
      if (event.key === "Escape") this.load(this.tiles);
    });
    document.addEventListener("keydown", (event) => this.#confirmOnEnter(event), true);
  }

  // Run `act` once the server has answered for the previous tile. A person types faster than the
  // server answers, and it is the answer that gives the next tile its square.
  whenAnswered(act) {
    this.#typing = this.#typing.then(() => this.#answered).then(act);
  }

  get isBegun() {
    return Boolean(this.tiles.length || this.square);
  }

  load(tiles, square = null) {
    this.tiles = tiles;
    this.square = square;
    this.refresh();
  }

  // Handle a tap on a square. A tap on one of this turn's tiles takes it off, and a tap on the
  // chosen square deselects it unless tiles have been laid.
  tap(square) {
    const others = this.tiles.filter(([at]) => at !== square);
    const isOld = this.#hooks.isFixed(square);
    if (isOld && others.length === this.tiles.length) return;
    if (square === this.square && others.length) return;
    this.load(others, isOld || square === this.square ? null : square);
  }

  lay(tile) {
    if (this.square) this.load([...this.tiles, [this.square, tile]]);
  }

  takeBack() {
    this.load(this.tiles.slice(0, -1), this.tiles.at(-1)?.[0] ?? null);
  }

  refresh() {
    this.draft = null;
    this.#isJoker = this.#showsAll = false;
    this.#latestRequest += 1;
    if (this.isBegun) this.#answered = this.#ask(this.#latestRequest);
    this.#hooks.onChange();
  }

  async #ask(request) {
    try {
      const draft = await this.#hooks.judge(this.tiles, this.square);
      if (request !== this.#latestRequest) return;
      if (this.#isOffline) showNotice();
      this.#isOffline = false;
      this.draft = draft;
      this.square = draft.square;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (request !== this.#latestRequest) return;
      this.#isOffline = this.#showsAll = true;
      showNotice(
        `${error.message} Your tiles are kept.`,
        button("Try again", () => this.refresh()),
      );
    }
    this.#hooks.onChange();
  }

  // Return the tiles, highlights and selected square that show this turn on top of `oldTiles`.
  over(oldTiles) {
    const highlights = Object.fromEntries(this.tiles.map(([square]) => [square, "draft"]));
    const draft = this.draft;
    const faults = draft && !draft.is_unfinished ? draft.findings.flatMap((f) => f.squares) : [];
    for (const square of [...faults, ...(draft?.taken ?? [])]) highlights[square] = "fault";
    if (draft?.misfit) highlights[draft.misfit.square] = "fault";
    const tiles = { ...Object.fromEntries(this.tiles), ...oldTiles };
    return { tiles, highlights, selected: this.square };
  }

  // Return an element with the turn's score and working, or with what the turn still needs.
  status(prompt = `Which tile is on ${this.square}?`) {
    const draft = this.draft;
    const line = (...parts) => el("div.status", { role: "status" }, parts);
    if (draft?.taken.length) {
      return line(el("p.finding", `${draft.taken[0]} has a tile now. Tap it to take yours back.`));
    }
    if (!this.tiles.length) return line(el("p.muted", prompt));
    if (!draft) return line();
    if (draft.misfit) return line(el("p.finding", draft.misfit.words));
    if (draft.is_unfinished) return line(el("p.muted", "A line needs three tiles. Which is next?"));
    return line(
      el("b.points", { "data-score": draft.score }, draft.score),
      el("div", draft.findings.map(findingLine), workingLines(draft.working)),
    );
  }

  // Return buttons for the cards that fit the chosen square. Jokers and the other cards take one
  // more tap.
  buttons() {
    const draft = this.draft;
    const offered = (this.#isJoker ? draft?.jokers : draft?.cards) ?? [];
    const lay = (tile) => this.lay(tile);
    if (!this.square || !(draft || this.#showsAll)) {
      return el("div.offers", draft && el("p.muted", "Tap a square to lay another tile."));
    }
    const joker = this.#toggle("Joker", this.#isJoker, () => {
      this.#isJoker = !this.#isJoker;
    });
    const isOpen = offered.length > MOST_OFFERED || !draft?.jokers.length;
    if (this.#showsAll || isOpen) {
      const isLikely = (tile) => !draft?.jokers.length || offered.includes(tile);
      return allCards(lay, { prefix: this.#isJoker ? "*" : "", isLikely, corner: joker });
    }
    const other = this.#toggle("Other", false, () => {
      this.#showsAll = true;
    });
    const group = { role: "group", "aria-label": `Cards for ${this.square}` };
    const buttons = el(
      "div.likely",
      group,
      offered.map((tile) => cardButton(tile, lay)),
    );
    return el("div.offers", buttons, el("div.further", joker, other));
  }

  backButton() {
    const label = this.tiles.length ? "Take back the last tile" : "Let go of the square";
    return button("⌫", () => this.takeBack(), { kind: "narrow", "aria-label": label });
  }

  // Confirm the turn when Enter is pressed. Until a tile is laid, Enter chooses a square instead.
  #confirmOnEnter(event) {
    const isIdle = event.target.matches('body, .square:is(.draft, [aria-selected="true"])');
    if (event.key !== "Enter" || !isIdle || !this.tiles.length || !byId("confirm")) return;
    event.stopPropagation();
    event.preventDefault();
    this.whenAnswered(() => byId("confirm")?.click());
  }

  #toggle(label, isOn, change) {
    const onclick = () => {
      change();
      this.#hooks.onChange();
    };
    return button(label, onclick, { kind: "word-key", "aria-pressed": isOn });
  }
}

export const findingLine = (finding) =>
  el("p.finding", finding.message, " ", el("span.tag", finding.basis));

export const workingLines = (working, inFull = false) =>
  working.map((each) =>
    el(
      "p.working",
      el("span.muted", each.line),
      " ",
      each.sum,
      inFull && el("small", each.bonuses),
    ),
  );
