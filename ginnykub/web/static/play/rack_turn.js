// A turn made from a rack: tap a square and then a tile, or the other way round, or drag.

import { ask } from "../api.js";
import { cardButton } from "../cards.js";
import { button, el, fill } from "../dom.js";
import { tilesAfter } from "../game/sheet.js";
import { Laying } from "../laying.js";
import { recall, remember } from "../memory.js";
import { dialog } from "../messages.js";
import { RANKS, SUITS } from "../shared/tiles.js";
import { startDragging } from "./dragging.js";
import { whyNot } from "./misfits.js";
import { asHeld, Rack, without } from "./rack.js";

const ANY_JOKER = Object.keys(SUITS).flatMap((suit) => RANKS.map((rank) => `*${rank}${suit}`));

export class RackTurn {
  #picked = null; // the index on the rack of a tile that is waiting for its square
  // Whether the player chooses a tile before its square. No square is then chosen for them, as their
  // own tap on that square would take the tile off again.
  #isTileFirst = recall("tile-first", false);
  #isNamingJoker = false;
  #position;
  #onChange;

  // `position()` returns the `game`, and the `number` and `seat` of the turn that is being made.
  constructor(position, onChange) {
    this.#position = position;
    this.#onChange = onChange;
    this.rack = new Rack(`rack:${position().game.id}:${position().seat}`);
    this.laying = new Laying({
      isFixed: (square) => square in this.#oldTiles,
      judge: (tiles, square) => this.#judge(tiles, square),
      onChange,
    });
  }

  get isLegal() {
    const { draft, tiles } = this.laying;
    return Boolean(tiles.length && draft && !draft.findings.length && !draft.taken.length);
  }

  load(tiles) {
    this.#picked = null;
    this.#isNamingJoker = false;
    this.laying.load(tiles);
  }

  tap(square) {
    const tile = this.rack.tiles[this.#picked];
    const isEmpty = !(square in { ...this.#oldTiles, ...Object.fromEntries(this.laying.tiles) });
    this.#isNamingJoker = false;
    if (tile || isEmpty) {
      this.#isTileFirst = Boolean(tile);
      remember("tile-first", this.#isTileFirst);
    }
    if (!(tile && square === this.laying.square)) this.laying.tap(square);
    if (tile && this.laying.square === square) this.#lay(tile);
  }

  // Return the rack's buttons or, after a joker is put down, those of the cards that it could name.
  buttons() {
    if (this.#isNamingJoker) return this.#jokerButtons();
    let laid = this.laying.tiles.map(([, tile]) => asHeld(tile));
    const buttons = this.rack.tiles.map((tile, at) => {
      if (laid.includes(tile)) {
        laid = without(laid, [tile]);
        return el("span.gap", { "data-at": at });
      }
      return cardButton(tile, () => this.#pick(at), {
        kind: this.#isFaded(tile) ? "key.unlikely" : "key",
        key: `rack-${at}`,
        "data-at": at,
        "aria-pressed": at === this.#picked,
        onpointerdown: (event) => startDragging(event, tile, (target) => this.#drop(at, target)),
      });
    });
    return el("div.rack", { role: "group", "aria-label": "Your rack" }, buttons);
  }

  status() {
    const { draft, square } = this.laying;
    if (this.#picked !== null) return this.laying.status("Now tap its square.");
    const faded = this.rack.tiles.some((tile) => this.#isFaded(tile));
    const prompt = `Tap the tile for ${square}.${faded ? " The faded ones make no run or meld there." : ""}`;
    return this.laying.status((draft?.square && whyNot(draft, this.#oldTiles, {})) || prompt);
  }

  sortButton() {
    const sort = () => {
      this.#picked = null;
      this.rack.sort();
      this.#onChange();
    };
    return button(`Sort by ${this.rack.nextOrder}`, sort, { kind: "quiet", key: "sort" });
  }

  // Return a row with the buttons for taking back and clearing, followed by those in `last`.
  actions(last) {
    const clear = button("Clear", () => this.load([]), { kind: "narrow" });
    return el("div.actions", this.laying.backButton(), clear, last);
  }

  // Ask which tiles to swap. Return them, or null if the player cancels.
  async chooseSwap(suggested = []) {
    const { tiles } = this.rack;
    const chosen = new Set();
    for (const tile of suggested)
      chosen.add(tiles.findIndex((t, at) => t === tile && !chosen.has(at)));
    const row = el("div.rack.choosing", { role: "group", "aria-label": "Tiles to swap" });
    const draw = () => {
      const buttons = tiles.map((tile, at) =>
        cardButton(tile, () => draw(chosen.delete(at) || chosen.add(at)), {
          key: at,
          "aria-pressed": chosen.has(at),
        }),
      );
      fill(row, buttons);
      const swapThese = row.closest("form")?.querySelector('[value="some"]');
      if (swapThese) swapThese.disabled = !chosen.size;
    };
    const content = [el("p.muted", "Tap the tiles that go back into the box."), row];
    const answered = dialog("Swap which tiles?", content, { all: "Swap all", some: "Swap these" });
    draw();
    const answer = await answered;
    if (!answer) return null;
    return tiles.filter((_, at) => answer === "all" || chosen.has(at));
  }

  get #oldTiles() {
    const { game, number } = this.#position();
    return tilesAfter(game, number - 1);
  }

  #isFaded(tile) {
    const { draft, square } = this.laying;
    if (!(square && draft)) return false;
    return !(tile === "*" ? draft.jokers.length : draft.cards.includes(tile));
  }

  #draftOf(tiles, square) {
    const { game, number, seat } = this.#position();
    const entry = { tiles, seat, rack: this.rack.tiles };
    return ask(`/drafts/games/${game.id}`, { receipt: game.receipt, number, entry, square });
  }

  async #judge(tiles, square) {
    const draft = await this.#draftOf(tiles, square);
    // Once every line has three tiles, the referee's findings say what is wrong.
    const misfit = draft.is_unfinished ? await this.#misfitOfLast(tiles) : null;
    return { ...draft, misfit, square: this.#isTileFirst ? square : draft.square };
  }

  async #misfitOfLast(tiles) {
    const [earlier, [square, tile]] = [tiles.slice(0, -1), tiles.at(-1)];
    const draft = await this.#draftOf(earlier, square);
    const words = whyNot(draft, this.#oldTiles, Object.fromEntries(earlier), tile);
    return words && { square, words };
  }

  #pick(at) {
    if (!this.laying.isActive) return;
    const lift = () => {
      this.#picked = at === this.#picked ? null : at;
      this.#onChange();
    };
    if (this.#isTileFirst) return lift();
    // Wait for the server's answer about the previous tile, because that gives this one its square.
    this.laying.whenAnswered(() => (this.laying.square ? this.#lay(this.rack.tiles[at]) : lift()));
  }

  #drop(at, target) {
    const slot = target?.closest(".rack [data-at]");
    const square = target?.closest('.square[data-tile=""]')?.dataset.square;
    this.#picked = null;
    if (slot) this.rack.move(at, Number(slot.dataset.at));
    if (square && this.laying.isActive) {
      this.#picked = at;
      this.tap(square);
    }
    this.#onChange();
  }

  #lay(tile) {
    this.#picked = null;
    if (tile !== "*") return this.laying.lay(tile);
    this.laying.whenAnswered(() => {
      const names = this.laying.draft?.jokers ?? [];
      if (names.length === 1) return this.laying.lay(names[0]);
      this.#isNamingJoker = true;
      this.#onChange();
    });
  }

  #jokerButtons() {
    const offered = this.laying.draft?.jokers ?? [];
    const done = (tile) => {
      this.#isNamingJoker = false;
      if (tile) this.laying.lay(tile);
      else this.#onChange();
    };
    const buttons = (offered.length ? offered : ANY_JOKER).map((tile) => cardButton(tile, done));
    return el(
      "div.offers",
      el(
        "div.likely",
        { role: "group", "aria-label": "The card that the joker stands for" },
        buttons,
      ),
      el(
        "div.further",
        button("Not the joker", () => done(null), { kind: "word-key" }),
      ),
    );
  }
}
