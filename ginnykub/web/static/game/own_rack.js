// The panel in which a player keeps their own rack. It saves only what they tap, and asks the
// server what rack follows from that.

import { ask, Refusal } from "../api.js";
import { allCards, cardButton, tileRow } from "../cards.js";
import { button, el, fill, link, name } from "../dom.js";
import { dialog, showNotice } from "../messages.js";
import { ownRacks, saveOwnRack, seatOf, sendIfEnded } from "../own_racks.js";
import { tilesAfter } from "./sheet.js";

const PROMISE =
  "Your tiles are saved only on this phone, so nobody else can see them. " +
  "They are added to the game when this page is open at or after the end.";
const NO_STORAGE = "This browser cannot save anything, so it cannot keep your rack.";
const QUESTIONS = {
  swapped: (turn) => `Which tiles did you swap in turn ${turn}?`,
  wrong: (turn) => `Turn ${turn} used a tile that was not here. Which of these did you not have?`,
};

export const canKeepRack = (game) => game.kind === "table" && !game.void && game.to_move !== null;

export function ownRackLink(game, kind = "") {
  const label = ownRacks()[game.id] ? "My rack" : "Keep my rack";
  return canKeepRack(game) && link(label, "#rack", kind);
}

export class OwnRack {
  #live;
  #rack = null; // the server's latest answer
  #asked = ""; // the request that the latest answer is for, or will be for
  #selected = new Set(); // the places of the selected tiles in the row
  #skipped = ""; // the question that the player chose not to answer
  #isSending = false;
  // The buttons for the cards are made once, since drawing them again would lose a tap in progress.
  #cards = allCards((tile) => this.#tap("drew", [tile]), {
    corner: cardButton("*", (tile) => this.#tap("drew", [tile])),
  });
  #top = el("div.own-tiles");
  #panel = el("div.own-rack", this.#top, this.#cards);

  constructor(live) {
    this.#live = live;
  }

  get #saved() {
    return ownRacks()[this.#live.game.id];
  }

  // Show the panel inside an element, and bring it up to date.
  showIn(parent) {
    if (this.#panel.parentNode !== parent) fill(parent, this.#panel);
    this.#refresh();
  }

  async sendIfEnded() {
    if (this.#isSending) return;
    this.#isSending = true;
    try {
      const done = await sendIfEnded(this.#live.game);
      if (done) showNotice(done);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const retry = button("Try now", () => this.sendIfEnded());
      showNotice(`Your racks are not added yet. ${error.message}`, retry);
    } finally {
      this.#isSending = false;
    }
  }

  #save(rack) {
    if (!saveOwnRack(this.#live.game.id, rack)) showNotice(NO_STORAGE);
    this.#selected.clear();
    this.#refresh();
  }

  // Save a tap. `after` is the key of the player's latest turn.
  #tap(kind, tiles, after = this.#latestTurn()) {
    const saved = this.#saved;
    this.#save({ ...saved, taps: [...saved.taps, { kind, tiles, after }] });
  }

  #latestTurn() {
    const { game } = this.#live;
    const seat = seatOf(this.#saved, game);
    return game.turns.findLast((turn) => turn.seat === seat)?.key ?? 0;
  }

  async #refresh() {
    const { game, path } = this.#live;
    const saved = this.#saved;
    this.#cards.hidden = !saved;
    if (!saved) {
      this.#rack = null;
      this.#asked = "";
      fill(this.#top, this.#introduction());
      return;
    }
    const body = { receipt: game.receipt, seat: seatOf(saved, game), taps: saved.taps };
    const asked = JSON.stringify(body);
    if (asked === this.#asked) return;
    this.#asked = asked;
    try {
      const { rack } = await ask(`/drafts${path}/rack`, body);
      if (asked !== this.#asked) return;
      const before = this.#row().join();
      this.#rack = rack;
      if (this.#row().join() !== before) this.#selected.clear();
      this.#draw();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (asked !== this.#asked) return;
      this.#asked = "";
      this.#draw(error);
    }
  }

  #introduction() {
    const { players } = this.#live.game;
    const choose = (player, seat) =>
      button(name(player), () => this.#save({ seat, player, taps: [] }), { key: player });
    return [
      el("h2", "Keep my rack"),
      el("p", "Tap each tile that you draw, and the review can judge all your turns."),
      el("p.muted", PROMISE),
      el("p", el("b", "Which player are you?")),
      el("div.chips", players.map(choose)),
      el("div.actions", link("Cancel", "#")),
    ];
  }

  // Return the question that takes the place of the rack, if there is one.
  #question() {
    const question = this.#rack?.question;
    const isOpen = question?.kind in QUESTIONS && JSON.stringify(question) !== this.#skipped;
    return isOpen ? question : null;
  }

  #row() {
    if (!this.#rack) return [];
    return this.#question()?.tiles ?? [...this.#rack.tiles, ...this.#rack.early];
  }

  #draw(error = null) {
    const { game } = this.#live;
    const onBoard = game.players.length === 2 ? Object.values(tilesAfter(game, Infinity)) : [];
    for (const card of this.#cards.querySelectorAll(".key"))
      card.classList.toggle("unlikely", onBoard.includes(card.dataset.tile));
    const tile = (text, at) => {
      const toggle = () => {
        if (!this.#selected.delete(at)) this.#selected.add(at);
        this.#draw();
      };
      return cardButton(text, toggle, { key: `own-${at}`, "aria-pressed": this.#selected.has(at) });
    };
    const gaps = this.#question() || !this.#rack ? 0 : this.#rack.to_tap;
    const player = name(game.players[seatOf(this.#saved, game)]);
    fill(
      this.#top,
      el(
        "div.prompt",
        el("p", el("b", player, "'s rack")),
        button("About", () => this.#about(), { kind: "quiet" }),
        link("Board", "#", "quiet"),
      ),
      el("p.hint", { role: "status" }, error ? this.#trouble(error) : this.#advice()),
      el(
        "div.rack",
        { role: "group", "aria-label": "Your tiles" },
        this.#row().map(tile),
        Array.from({ length: gaps }, () => el("span.gap")),
      ),
      el("div.actions", this.#actions()),
    );
  }

  #trouble(error) {
    const isOffline = error.code === "no-answer";
    return isOffline ? "Not connected. Go on tapping, and the rack will catch up." : error.message;
  }

  #advice() {
    const { question, to_tap, early, impossible } = this.#rack;
    if (this.#question()) return QUESTIONS[question.kind](question.turn);
    const count = to_tap === 1 ? "the tile" : `the ${to_tap} tiles`;
    if (impossible.length && to_tap)
      return [
        tileRow(impossible),
        ` is already on the board or on your rack. Tap ${count} that you drew.`,
      ];
    if (early.length) return [tileRow(early), " will count as drawn after your turn."];
    if (to_tap) return `Tap ${count} that you drew.`;
    if (question?.kind === "held")
      return `If you had one of the new tiles in turn ${question.turn} already, tap it in this row.`;
    return "To remove or swap a tile, tap it in this row.";
  }

  #actions() {
    const row = this.#row();
    const chosen = row.filter((_, at) => this.#selected.has(at));
    const act = (label, kind, tiles = chosen) =>
      button(label, () => this.#tap(kind, tiles, this.#rack.after), { disabled: !tiles.length });
    const question = this.#question();
    if (question) {
      const skip = () => {
        this.#skipped = JSON.stringify(question);
        this.#selected.clear();
        this.#draw();
      };
      const answers =
        question.kind === "swapped"
          ? [act("All", "swapped", row), act("Swapped", "swapped")]
          : act("Remove", "wrong");
      return [button("Not sure", skip), answers];
    }
    if (!chosen.length) {
      const { taps } = this.#saved;
      const undo = () => this.#save({ ...this.#saved, taps: taps.slice(0, -1) });
      return button("Undo my last tap", undo, { disabled: !taps.length });
    }
    const late = this.#rack.question?.kind === "held" && this.#rack.question;
    const mayBeLate = late && chosen.length === 1 && late.tiles.includes(chosen[0]);
    return [
      act("Remove", "removed"),
      act("Swapping", "swapping"),
      mayBeLate && act(`Had in turn ${late.turn}`, "held"),
    ];
  }

  async #about() {
    const content = [
      el("p", PROMISE),
      el("p", "You may skip turns. To start again, tap the tiles that the row lacks."),
      el("p.muted", "If you stop, this phone forgets all your tiles in this game."),
    ];
    const choices = { stop: "Stop and forget", close: "Go on" };
    if ((await dialog("Keeping your rack", content, choices, null)) === "stop") this.#save(null);
  }
}
