// A turn that is being entered: the next one, a correction, or one that was missed.

import { ask } from "../api.js";
import { button, el, link, name, numberIn, numberInput } from "../dom.js";
import { findingLine, Laying } from "../laying.js";
import { recall, remember } from "../memory.js";
import { dialog, guarded } from "../messages.js";
import { editDetails, NO_DETAILS, summaryOf } from "./details.js";
import { anchorOf, stillWantedAsNext, stillWantedAt } from "./half_entered.js";
import { ownRackLink } from "./own_rack.js";
import { boardAfter, tilesAfter } from "./sheet.js";

// The buttons that save a turn are disabled for this long after they appear or the turn changes,
// because a tap so soon was meant for whatever was there before.
const SETTLING = 700; // milliseconds
// For this long after another phone saves a turn, an identical turn may be a duplicate of it.
const JUST_NOW = 20000;
const HAS_KEYBOARD = matchMedia("(pointer: fine)").matches;

export class Entry {
  #live;
  #details = NO_DETAILS;
  #original = ""; // the tiles and details before anything was entered
  #anchor = null;
  #judgedReceipt = null; // the receipt that the tiles were last judged on
  #otherTurnArrivedAt = -Infinity;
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
        this.#save();
        redraw();
      },
    });
    this.laying.isActive = false;
  }

  // The browser saves one half-entered next turn and one correction for each game.
  #storageKey(isNext) {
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

  // Start entering a turn, or stop if `mode` is null. Restore whatever was half entered for it.
  open(mode, number) {
    const { game, pending } = this.#live;
    const anchor = anchorOf(game, mode, number);
    const isSame = mode === this.mode && (mode === "next" || anchor.key === this.#anchor?.key);
    if (isSame && (!mode || this.#judgedReceipt === game.receipt || pending)) return;
    const hasMoved = !isSame || anchor.key !== this.#anchor.key;
    if (isSame && hasMoved) this.#otherTurnArrivedAt = performance.now();
    if (hasMoved) this.#closeDetails();
    const current = isSame ? this.#state() : null;
    Object.assign(this, { mode, number });
    this.#anchor = anchor;
    this.#judgedReceipt = game.receipt;
    this.laying.isActive = Boolean(mode) && this.hasBoard;
    if (!mode) return;
    if (hasMoved) this.#settle();
    const saved = this.#stillWanted(current ?? recall(this.#storageKey(mode === "next")));
    const { tiles, square, details } = saved ?? this.#untouched();
    if (pending && saved) this.#anchor = saved.anchor;
    if (pending) this.#judgedReceipt = null; // check again once the server has answered
    this.#details = details;
    this.#original = JSON.stringify(this.#untouched());
    this.laying.load(this.hasBoard ? tiles : [], this.hasBoard ? square : null);
  }

  // Forget what was entered, once it has been stored or cancelled.
  forget(isNext) {
    remember(this.#storageKey(isNext), null);
    this.mode = null;
    this.laying.tiles = [];
    this.laying.square = null;
  }

  #untouched() {
    const old = this.#old;
    const details = old ? { ...NO_DETAILS, rack: old.rack, score: old.written_score } : NO_DETAILS;
    return { tiles: Object.entries(old?.laid ?? {}), details };
  }

  #stillWanted(saved) {
    if (!saved || this.#live.pending) return saved;
    if (this.mode === "next") return stillWantedAsNext(saved, this.#live.game);
    return stillWantedAt(saved, this.#anchor);
  }

  // Return what has been entered, for saving in the browser, or null if nothing has changed.
  #state() {
    const entered = { tiles: this.laying.tiles, details: this.#details };
    const isChosen = this.mode === "next" && this.laying.square;
    if (!isChosen && JSON.stringify(entered) === this.#original) return null;
    return { ...entered, square: this.laying.square, anchor: this.#anchor };
  }

  #save() {
    if (!this.mode || this.#live.pending) return;
    remember(this.#storageKey(this.mode === "next"), this.#state());
  }

  #settle() {
    this.#isSettling = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#isSettling = false;
      // The buttons are updated in place, since redrawing the panel would lose a tap in progress.
      for (const key of document.querySelectorAll("[data-settling=true]")) key.disabled = false;
    }, SETTLING);
  }

  // Return the properties of a button that saves a turn, which is disabled while settling.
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
      button(summaryOf(this.#details) || "Details", () => this.#editDetails(), details),
      this.mode !== "next" && button("Cancel", cancel, { kind: "quiet" }),
    );
    if (!this.hasBoard) return [title, this.#scoreOnly()];
    if (laying.isBegun) return [title, laying.status(), laying.buttons(), this.#confirmButtons()];
    const keyboardHelp = HAS_KEYBOARD
      ? " Then click cards or type them, as 7h. Enter confirms."
      : "";
    return [
      title,
      el(
        "div.prompt.wrapping",
        el("p.muted.hint", `Tap the square of the first tile.${keyboardHelp}`),
        this.mode === "next" && ownRackLink(this.#live.game, "quiet"),
      ),
      this.#otherActions(),
    ];
  }

  #confirmButtons() {
    const { draft, tiles } = this.laying;
    const isSaving = Boolean(this.#live.pending);
    const isLegal = draft && !draft.is_unfinished && !draft.findings.length;
    const label = isLegal && tiles.length ? `Confirm ${draft.score}` : "Confirm";
    const confirm = button(isSaving ? "Saving…" : label, () => this.#enter("play"), {
      kind: isLegal ? "main" : "",
      key: "confirm",
      id: "confirm",
      ...this.#onceSettled(tiles.length && draft && !draft.taken.length),
    });
    const clear = button("Clear", () => this.laying.load([]), { kind: "narrow" });
    return el("div.actions", this.laying.backButton(), clear, confirm);
  }

  #otherActions() {
    const actions = [
      button("Swap", () => this.#enter("swap"), this.#onceSettled()),
      button("Pass", () => this.#enter("pass"), this.#onceSettled()),
    ];
    if (this.mode !== "next") return el("div.actions", actions);
    const undo = guarded(() => this.#live.confirm("Undo the last entry?", { do: "undo" }, "Undo"));
    return el(
      "div.actions",
      actions,
      button("Undo", undo, this.#onceSettled(this.#live.game.seq > 1)),
      button("End", () => location.assign("#end"), this.#onceSettled()),
    );
  }

  // Return the form for a bare score, which is all that can be recorded once the board is unknown.
  #scoreOnly() {
    const input = numberInput(this.#details.score, { required: true, "aria-label": "Score" });
    Object.assign(input, { placeholder: "Score" }).dataset.key = "score";
    input.oninput = () => {
      this.#details = { ...this.#details, score: numberIn(input) };
      this.#save();
    };
    const save = el("button.main", { disabled: Boolean(this.#live.pending) }, "Save the score");
    const onsubmit = (event) => this.#enter("unknown", event);
    const rebuild = this.mode === "next" && link("Check the board", `${this.#live.path}/rebuild`);
    return [rebuild, el("form.actions", { onsubmit }, input, save), this.#otherActions()];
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
        this.#save();
      },
    });
    if (editing !== this.#editing) return;
    this.#editing = null;
    this.laying.refresh();
    if (answer === "unknown") await this.#enter("unknown");
  }

  // Close the dialog for the details, because it is for a turn that is no longer being entered.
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
    } else if (await this.#confirmIfDoubtful(kind)) {
      await live.save({ do: "turn", entry }, receipt);
    }
  });

  async #confirmIfDoubtful(kind) {
    const findings = kind === "play" ? this.laying.draft.findings : [];
    const { turns, players } = this.#live.game;
    const last = turns.at(-1);
    const isAlike =
      last?.kind === kind && (kind !== "unknown" || last.score === this.#details.score);
    if (isAlike && kind !== "play" && performance.now() - this.#otherTurnArrivedAt < JUST_NOW) {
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
