// Laying tiles on a board, one tap at a time. The server says what fits, and what it scores.

import { Refusal } from "./api.js";
import { allCards, cardKey, isTyping, onCardTyped } from "./cards.js";
import { button, byId, el } from "./dom.js";
import { tell } from "./messages.js";

const MOST_OFFERED = 14; // two rows of keys; with more, all the cards are shown

export class Laying {
  tiles = []; // [square, tile], in the order of laying
  square = null; // where the next one goes
  draft = null; // what the server says of them; null while that is not known
  isActive = true;
  #isJoker = false;
  #showsAll = false;
  #isOffline = false;
  #asked = 0;
  #answered = Promise.resolve();
  #typing = Promise.resolve();
  #hooks;

  // `judge(tiles, square)` asks the server. `isFixed(square)` is true of an old tile's square.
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

  // Keys come faster than answers, and each must wait to be told its square.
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

  // A tap on a tile of this turn takes it off, and one on the chosen square lets go of that.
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
    this.#asked += 1;
    if (this.isBegun) this.#answered = this.#ask(this.#asked);
    this.#hooks.onChange();
  }

  async #ask(asked) {
    try {
      const draft = await this.#hooks.judge(this.tiles, this.square);
      if (asked !== this.#asked) return;
      if (this.#isOffline) tell();
      this.#isOffline = false;
      this.draft = draft;
      this.square = draft.square;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asked !== this.#asked) return;
      this.#isOffline = this.#showsAll = true;
      tell(
        `${error.message} Your tiles are kept.`,
        button("Try again", () => this.refresh()),
      );
    }
    this.#hooks.onChange();
  }

  // What a board needs to show these tiles over the old ones.
  over(oldTiles) {
    const marks = Object.fromEntries(this.tiles.map(([square]) => [square, "draft"]));
    const draft = this.draft;
    const faults = draft && !draft.is_unfinished ? draft.findings.flatMap((f) => f.squares) : [];
    for (const square of [...faults, ...(draft?.taken ?? [])]) marks[square] = "fault";
    const tiles = { ...Object.fromEntries(this.tiles), ...oldTiles };
    return { tiles, marks, selected: this.square };
  }

  // The score with its working, or what is still wanted.
  status(firstWords = `Which tile is on ${this.square}?`) {
    const draft = this.draft;
    const line = (...parts) => el("div.status", { role: "status" }, parts);
    if (draft?.taken.length) {
      return line(el("p.finding", `${draft.taken[0]} has a tile now. Tap it to take yours back.`));
    }
    if (!this.tiles.length) return line(el("p.muted", firstWords));
    if (!draft) return line();
    if (draft.is_unfinished) return line(el("p.muted", "A line needs three tiles. Which is next?"));
    return line(
      el("b.points", { "data-score": draft.score }, draft.score),
      el("div", draft.findings.map(findingLine), workingLines(draft.working)),
    );
  }

  // The cards for the chosen square. The joker and any other card are one tap further.
  keys() {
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
    const keys = el(
      "div.likely",
      group,
      offered.map((tile) => cardKey(tile, lay)),
    );
    return el("div.offers", keys, el("div.further", joker, other));
  }

  backKey() {
    const label = this.tiles.length ? "Take back the last tile" : "Let go of the square";
    return button("⌫", () => this.takeBack(), { kind: "narrow", "aria-label": label });
  }

  // On the board, Enter is a tap until there is something to confirm.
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
