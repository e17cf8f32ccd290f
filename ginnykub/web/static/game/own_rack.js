// The panel in which a player keeps their own rack. It saves only what they tap, and asks the
// server what rack follows from that.

import { ask, Refusal } from "../api.js";
import { allCards, cardButton, tileRow } from "../cards.js";
import { button, el, fill, link, name } from "../dom.js";
import { dialog, guarded, showNotice } from "../messages.js";
import {
  ADD_RACKS,
  addRacks,
  canAddRacks,
  movedTo,
  ownRacks,
  requestFor,
  saveOwnRack,
  seatOf,
} from "../own_racks.js";
import { tilesAfter } from "./sheet.js";

const PROMISE =
  "Your tiles are saved only on this phone, so nobody else can see them. " +
  "After the game you can add them to it.";
const BEFORE_ADDING =
  "Everyone can see your racks once they are added. " +
  "Wait until the game is really over and the last racks are entered.";
const DRAWN_LATER = "I drew this after the turn";
const NO_STORAGE = "This browser cannot save anything, so it cannot keep your rack.";
const QUESTIONS = {
  swapped: (turn) => `Which tiles did you swap in turn ${turn}?`,
  wrong: (turn) =>
    `Turn ${turn} used a tile that was not here. Which of these did you not have then?`,
};

export const canKeepRack = (game) =>
  canAddRacks(game) || (game.kind === "table" && !game.void && game.to_move !== null);

export function ownRackLink(game, kind = "") {
  const label = ownRacks()[game.id] ? "My rack" : "Keep my rack";
  return canKeepRack(game) && link(label, "#rack", kind);
}

export class OwnRack {
  #live;
  #rack = null; // the server's latest answer
  #asked = ""; // the request that the latest answer is for, or will be for
  #selected = new Set(); // the places of the selected tiles in the row
  // The buttons for the cards are made once, since drawing them again would lose a tap in progress.
  #cards = allCards((tile) => this.#update("drew", [tile]), {
    corner: cardButton("*", (tile) => this.#update("drew", [tile])),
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

  #save(rack) {
    if (!saveOwnRack(this.#live.game.id, rack)) showNotice(NO_STORAGE);
    this.#selected.clear();
    this.#refresh();
  }

  // Save a tap. New taps have not been added to the game, even if the earlier ones were.
  #tap(tap) {
    const saved = this.#saved;
    this.#save({ ...saved, taps: [...saved.taps, tap], isSent: false });
  }

  // Save a tap that says what is happening now. `after` is the key of the player's latest turn.
  #update(kind, tiles, after = this.#latestTurn()) {
    const seen = Math.max(0, ...this.#live.game.turns.map((turn) => turn.key));
    this.#tap({ kind, tiles, after, seen });
  }

  #latestTurn() {
    const { game } = this.#live;
    const seat = seatOf(this.#saved, game);
    return game.turns.findLast((turn) => turn.seat === seat)?.key ?? 0;
  }

  async #refresh() {
    const { game, path } = this.#live;
    const saved = this.#saved;
    this.#cards.hidden = !saved || canAddRacks(game);
    if (this.#cards.hidden) {
      this.#rack = null;
      this.#asked = "";
      fill(this.#top, saved ? this.#offer() : this.#introduction());
      return;
    }
    const body = { receipt: game.receipt, ...requestFor(saved, game) };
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

  // Return the panel for a game that has ended. Racks are added from here, and only on request.
  #offer() {
    const add = guarded(async () => {
      showNotice(await addRacks(this.#live.game));
      location.replace("#");
    });
    return [
      this.#title(),
      el("p", BEFORE_ADDING),
      this.#saved.isSent && el("p.muted", "You have added them. Do so again if that was undone."),
      el("div.actions", button(ADD_RACKS, add, { kind: "main" })),
      el(
        "div.actions",
        button("Change player", () => this.#reseat()),
      ),
    ];
  }

  #title() {
    const { game } = this.#live;
    return el(
      "div.prompt",
      el("p", el("b", name(game.players[seatOf(this.#saved, game)]), "'s rack")),
      button("About", () => this.#about(), { kind: "quiet" }),
      link("Board", "#", "quiet"),
    );
  }

  // Return the question that takes the place of the rack, if there is one.
  #question() {
    const question = this.#rack?.question;
    const isOpen = question?.kind in QUESTIONS && JSON.stringify(question) !== this.#saved.skipped;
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
    fill(
      this.#top,
      this.#title(),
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
    const { question, tiles, to_tap, early, impossible } = this.#rack;
    if (this.#question()) {
      const rest = [...tiles, ...early]; // these are not in the row while it shows the question
      const also = rest.length > 0 && [" You also hold ", tileRow(rest)];
      return [QUESTIONS[question.kind](question.turn), also];
    }
    const count = to_tap === 1 ? "the tile" : `the ${to_tap} tiles`;
    if (impossible.length && to_tap)
      return [
        tileRow(impossible),
        ` is already on the board or on your rack. Tap ${count} that you drew.`,
      ];
    if (to_tap) return `Tap ${count} that you drew.`;
    if (early.length) return [tileRow(early), " will count as drawn after your turn."];
    if (question?.kind === "held")
      return `If you had one of the new tiles in turn ${question.turn} already, tap it in this row.`;
    return "To remove or swap a tile, tap it in this row.";
  }

  #actions() {
    const row = this.#row();
    const chosen = row.filter((_, at) => this.#selected.has(at));
    const { after, kept, latest_turn } = this.#rack ?? {};
    const answer = (label, kind, tiles = chosen) =>
      button(label, () => this.#tap({ kind, tiles, after }), { disabled: !tiles.length });
    const update = (label, kind) => button(label, () => this.#update(kind, chosen, after));
    const question = this.#question();
    if (question) {
      const skip = () => {
        this.#save({ ...this.#saved, skipped: JSON.stringify(question) });
        this.#draw();
      };
      const answers =
        question.kind === "swapped"
          ? [answer("All", "swapped", row), answer("Swapped", "swapped")]
          : [answer(DRAWN_LATER, "later"), answer("Remove", "wrong")];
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
      update("Remove", "removed"),
      update("Swapping", "swapping"),
      mayBeLate
        ? answer(`Had in turn ${late.turn}`, "held")
        : chosen.every((tile) => kept.includes(tile)) &&
          answer(`Drew after turn ${latest_turn}`, "later"),
    ];
  }

  async #about() {
    const content = [
      el("p", PROMISE),
      el("p", "You may skip turns. To start again, tap the tiles that the row lacks."),
      el("p.muted", "If you stop, this phone forgets all your tiles in this game."),
    ];
    const choices = { stop: "Stop and forget", reseat: "Change player", close: "Go on" };
    const choice = await dialog("Keeping your rack", content, choices, null);
    if (choice === "stop") this.#save(null);
    if (choice === "reseat") await this.#reseat();
  }

  async #reseat() {
    const { game } = this.#live;
    const choices = Object.fromEntries(game.players.map((player, seat) => [seat, name(player)]));
    const seat = await dialog("Which player are you?", el("p", "Your taps are kept."), choices);
    if (seat) this.#save(movedTo(this.#saved, this.#live.game, Number(seat)));
  }
}
