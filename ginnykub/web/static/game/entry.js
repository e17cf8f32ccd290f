// A turn that is being entered: the next one, a correction, or one that was missed.

import { ask } from "../api.js";
import { button, el, link, name, numberIn, numberInput } from "../dom.js";
import { findingLine, Laying } from "../laying.js";
import { recall, remember } from "../memory.js";
import { dialog, guarded } from "../messages.js";
import { editDetails, inBrief, NO_DETAILS } from "./details.js";
import { anchorOf, stillWantedAsNext, stillWantedAt } from "./half_entered.js";
import { boardAfter, tilesAfter } from "./sheet.js";

// When Swap and Pass appear, or are for a new turn, a tap was meant for what was there before.
const SETTLING = 700; // milliseconds
// For so long after another phone's turn, the same again may be a second person entering it.
const JUST_NOW = 20000;
const HAS_KEYS = matchMedia("(pointer: fine)").matches;

export class Entry {
  #live;
  #details = NO_DETAILS;
  #asItWas = ""; // the tiles and details before anything was entered
  #anchor = null;
  #seen = null; // the receipt that the tiles were last judged on
  #theirsAt = -Infinity;
  #isSettling = false;
  #wasBegun = false;
  #timer = null;
  #editing = null;
  mode = null; // "next", "correct" or "insert"; null while no turn is being entered
  number = 0;

  constructor(live, redraw) {
    this.#live = live;
    this.laying = new Laying({
      isFixed: (square) => square in tilesAfter(live.game, this.number - 1),
      judge: (tiles, square) =>
        ask(`/drafts${live.path}`, {
          receipt: live.game.receipt,
          number: this.number,
          entry: { ...this.#details, seat: this.#seat, tiles },
          square,
        }),
      onChange: () => {
        if (this.#wasBegun && !this.laying.isBegun) this.#settle();
        this.#wasBegun = this.laying.isBegun;
        this.#keep();
        redraw();
      },
    });
    this.laying.isActive = false;
  }

  // One next turn and one correction are kept for each game.
  #storeFor(isNext) {
    return `${isNext ? "entry" : "correction"}:${this.#live.game.id}`;
  }

  get #old() {
    return this.mode === "correct" ? this.#live.game.turns[this.number - 1] : null;
  }

  get #seat() {
    const { players, turns } = this.#live.game;
    if (this.#details.seat !== null) return this.#details.seat;
    if (this.#old) return this.#old.seat;
    const before = turns[this.number - 2];
    if (before) return (before.seat + 1) % players.length;
    return this.mode === "next" ? 0 : (turns[0].seat + players.length - 1) % players.length;
  }

  get hasBoard() {
    return this.#live.game.turns[this.number - 2]?.board_known ?? true;
  }

  // Takes up whatever was left half entered in that place.
  open(mode, number) {
    const { game, pending } = this.#live;
    const anchor = anchorOf(game, mode, number);
    const isSame = mode === this.mode && (mode === "next" || anchor.key === this.#anchor?.key);
    if (isSame && (!mode || this.#seen === game.receipt || pending)) return;
    const hasMoved = !isSame || anchor.key !== this.#anchor.key;
    if (isSame && hasMoved) this.#theirsAt = performance.now();
    if (hasMoved) this.#closeDetails();
    const inHand = isSame ? this.#state() : null;
    Object.assign(this, { mode, number });
    this.#anchor = anchor;
    this.#seen = game.receipt;
    this.laying.isActive = Boolean(mode) && this.hasBoard;
    if (!mode) return;
    if (hasMoved) this.#settle();
    const kept = this.#stillWanted(inHand ?? recall(this.#storeFor(mode === "next")));
    const { tiles, square, details } = kept ?? this.#untouched();
    if (pending && kept) this.#anchor = kept.anchor;
    if (pending) this.#seen = null; // it is looked at again once the server has answered
    this.#details = details;
    this.#asItWas = JSON.stringify(this.#untouched());
    this.laying.load(this.hasBoard ? tiles : [], this.hasBoard ? square : null);
  }

  // Forgets what was entered, once it is stored or cancelled.
  forget(isNext) {
    remember(this.#storeFor(isNext), null);
    this.mode = null;
    this.laying.tiles = [];
    this.laying.square = null;
  }

  #untouched() {
    const old = this.#old;
    const details = old ? { ...NO_DETAILS, rack: old.rack, score: old.written_score } : NO_DETAILS;
    return { tiles: Object.entries(old?.laid ?? {}), details };
  }

  #stillWanted(kept) {
    if (!kept || this.#live.pending) return kept;
    if (this.mode === "next") return stillWantedAsNext(kept, this.#live.game);
    return stillWantedAt(kept, this.#anchor);
  }

  // Null if nothing has been entered or changed.
  #state() {
    const entered = { tiles: this.laying.tiles, details: this.#details };
    const isChosen = this.mode === "next" && this.laying.square;
    if (!isChosen && JSON.stringify(entered) === this.#asItWas) return null;
    return { ...entered, square: this.laying.square, anchor: this.#anchor };
  }

  #keep() {
    if (!this.mode || this.#live.pending) return;
    remember(this.#storeFor(this.mode === "next"), this.#state());
  }

  #settle() {
    this.#isSettling = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#isSettling = false;
      // In place, since drawing the panel again would drop a tap that is under way.
      for (const key of document.querySelectorAll("[data-settling=true]")) key.disabled = false;
    }, SETTLING);
  }

  // The properties of a button that would save something.
  #onceSettled(isReady = true) {
    const canSave = Boolean(isReady) && !this.#live.pending;
    return { disabled: !canSave || this.#isSettling, "data-settling": canSave && this.#isSettling };
  }

  board() {
    const before = boardAfter(this.#live.game, this.number - 1);
    return this.laying.isBegun ? { ...before, ...this.laying.over(before.tiles) } : before;
  }

  panel() {
    const { laying } = this;
    const player = name(this.#live.game.players[this.#seat]);
    const doing = { next: "Turn", correct: "Correcting", insert: "New turn" };
    const cancel = () => {
      this.forget(false);
      location.replace(`#turn-${this.number}`);
    };
    const details = { kind: "quiet", key: "details", id: "details" };
    const title = el(
      "div.prompt",
      el("p", `${doing[this.mode]} ${this.number}: `, el("b", player)),
      button(inBrief(this.#details) || "Details", () => this.#editDetails(), details),
      this.mode !== "next" && button("Cancel", cancel, { kind: "quiet" }),
    );
    if (!this.hasBoard) return [title, this.#scoreOnly()];
    if (laying.isBegun) return [title, laying.status(), laying.keys(), this.#confirming()];
    const keys = HAS_KEYS ? " Then click cards or type them, as 7h. Enter confirms." : "";
    return [
      title,
      el("p.muted.hint", `Tap the square of the first tile.${keys}`),
      this.#otherDeeds(),
    ];
  }

  #confirming() {
    const { draft, tiles } = this.laying;
    const isSaving = Boolean(this.#live.pending);
    const isSound = draft && !draft.is_unfinished && !draft.findings.length;
    const label = isSound && tiles.length ? `Confirm ${draft.score}` : "Confirm";
    const confirm = button(isSaving ? "Saving…" : label, () => this.#enter("play"), {
      kind: isSound ? "main" : "",
      key: "confirm",
      id: "confirm",
      ...this.#onceSettled(tiles.length && draft && !draft.taken.length),
    });
    const clear = button("Clear", () => this.laying.load([]), { kind: "narrow" });
    return el("div.actions", this.laying.backKey(), clear, confirm);
  }

  #otherDeeds() {
    const deeds = [
      button("Swap", () => this.#enter("swap"), this.#onceSettled()),
      button("Pass", () => this.#enter("pass"), this.#onceSettled()),
    ];
    if (this.mode !== "next") return el("div.actions", deeds);
    const undo = guarded(() => this.#live.confirm("Undo the last entry?", { do: "undo" }, "Undo"));
    return el(
      "div.actions",
      deeds,
      button("Undo", undo, this.#onceSettled(this.#live.game.seq > 1)),
      button("End", () => location.assign("#end"), this.#onceSettled()),
    );
  }

  // Once a turn's tiles are not known, only scores can be kept.
  #scoreOnly() {
    const input = numberInput(this.#details.score, { required: true, "aria-label": "Score" });
    Object.assign(input, { placeholder: "Score" }).dataset.key = "score";
    input.oninput = () => {
      this.#details = { ...this.#details, score: numberIn(input) };
      this.#keep();
    };
    const save = el("button.main", { disabled: Boolean(this.#live.pending) }, "Save the score");
    const onsubmit = (event) => this.#enter("unknown", event);
    const rebuild = this.mode === "next" && link("Check the board", `${this.#live.path}/rebuild`);
    return [rebuild, el("form.actions", { onsubmit }, input, save), this.#otherDeeds()];
  }

  async #editDetails() {
    const editing = Symbol("details");
    this.#editing = editing;
    const answer = await editDetails(this.#details, {
      players: this.#live.game.players,
      seat: this.#seat,
      mayLackTiles: this.hasBoard && !this.laying.tiles.length,
      onChange: (details) => {
        if (editing !== this.#editing) return;
        this.#details = details;
        this.#keep();
      },
    });
    if (editing !== this.#editing) return;
    this.#editing = null;
    this.laying.refresh();
    if (answer === "unknown") await this.#enter("unknown");
  }

  // They were for a turn that is no longer the one being entered.
  #closeDetails() {
    if (!this.#editing) return;
    this.#editing = null;
    for (const open of document.querySelectorAll("dialog")) open.close("");
  }

  #enter(kind, event = null) {
    event?.preventDefault();
    return this.#entering(kind);
  }

  #entering = guarded(async (kind) => {
    const live = this.#live;
    const { receipt } = live.game;
    const entry = { ...this.#details, kind, tiles: kind === "play" ? this.laying.tiles : [] };
    if (this.mode !== "next") {
      const change = { do: "turn", entry, number: this.number, insert: this.mode === "insert" };
      await live.confirm(`${change.insert ? "Put in" : "Correct"} turn ${this.number}?`, change);
    } else if (await this.#isMeant(kind)) {
      await live.save({ do: "turn", entry }, receipt);
    }
  });

  async #isMeant(kind) {
    const findings = kind === "play" ? this.laying.draft.findings : [];
    const { turns, players } = this.#live.game;
    const last = turns.at(-1);
    const isAlike =
      last?.kind === kind && (kind !== "unknown" || last.score === this.#details.score);
    if (isAlike && kind !== "play" && performance.now() - this.#theirsAt < JUST_NOW) {
      const text = `${last.player}'s turn ${last.number} has just been saved from another phone, and it is the same.`;
      const title = `Did ${players[this.#seat]} do that too?`;
      return dialog(title, el("p", text), { yes: "Yes, save it" }, "No");
    }
    if (kind === "unknown" && this.hasBoard) {
      const text =
        "From here on only scores can be kept, until this turn is corrected or the game is rebuilt from its final board.";
      return dialog("Keep only the score?", el("p", text), { yes: "Keep the score" });
    }
    if (!findings.length) return true;
    const after = el(
      "p.muted",
      "It counts what the rules give, unless a dispute decides otherwise.",
    );
    const content = [findings.map(findingLine), after];
    return dialog("Save it as it stands?", content, { yes: "Save it" }, "Go back");
  }
}
