// A turn that is being entered: the next one, a correction, or one that was missed.

import { ask } from "../api.js";
import { pickRack, tileRow } from "../cards.js";
import { button, el, field, fill, link, name, numberIn, numberInput } from "../dom.js";
import { findingLine, Laying } from "../laying.js";
import { recall, remember } from "../memory.js";
import { dialog, guarded, tell } from "../messages.js";
import { boardAfter, tilesAfter } from "./sheet.js";

const NO_DETAILS = { seat: null, rack: [], score: null, note: "" };
// When Swap and Pass appear, or are for a new turn, a tap was meant for what was there before.
const SETTLING = 700; // milliseconds

const sameTiles = (tiles, laid) =>
  tiles.length === Object.keys(laid).length && tiles.every(([at, tile]) => laid[at] === tile);

export class Entry {
  #live;
  #redraw;
  #details = NO_DETAILS;
  #seen = null; // the game that the draft was last judged on
  #isSettling = false;
  #wasBegun = false;
  #timer = null;
  mode = null; // "next", "correct" or "insert"; null while no turn is being entered
  number = 0;

  constructor(live, redraw) {
    this.#live = live;
    this.#redraw = redraw;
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

  get #key() {
    const place = this.mode === "next" ? "" : `:${this.mode}-${this.number}`;
    return `entry:${this.#live.game.id}${place}`;
  }

  get #old() {
    return this.mode === "correct" ? this.#live.game.turns[this.number - 1] : null;
  }

  get #seat() {
    const { players, turns, to_move } = this.#live.game;
    if (this.#details.seat !== null) return this.#details.seat;
    if (this.mode === "next") return to_move;
    if (this.#old) return this.#old.seat;
    const before = turns[this.number - 2];
    return (before ? before.seat + 1 : turns[0].seat + players.length - 1) % players.length;
  }

  get hasBoard() {
    return this.#live.game.turns[this.number - 2]?.board_known ?? true;
  }

  // Takes up whatever was left half entered in that place.
  open(mode, number) {
    const game = this.#live.game;
    const isSame = mode === this.mode && (mode === "next" || number === this.number);
    if (isSame && (!mode || this.#seen === game.receipt || this.#live.pending)) return;
    const hasMovedOn = isSame && number !== this.number;
    Object.assign(this, { mode, number });
    this.#seen = game.receipt;
    this.laying.isActive = Boolean(mode) && this.hasBoard;
    if (!mode) return;
    if (hasMovedOn || !isSame) this.#settle();
    const kept = this.#stillWanted(recall(this.#key) ?? (isSame ? this.#state() : null));
    const old = this.#old;
    const { tiles, square, details } = kept ?? {
      tiles: Object.entries(old?.laid ?? {}),
      details: old ? { ...NO_DETAILS, rack: old.rack, score: old.written_score } : NO_DETAILS,
    };
    this.#details = details;
    this.laying.load(this.hasBoard ? tiles : [], this.hasBoard ? square : null);
  }

  // Forgets what was entered for a change, now that it is stored.
  forget(change) {
    const mode = change.insert ? "insert" : "correct";
    const place = change.number ? `:${mode}-${change.number}` : "";
    remember(`entry:${this.#live.game.id}${place}`, null);
    this.mode = null;
    this.laying.tiles = [];
    this.laying.square = null;
    this.#settle();
  }

  // If someone else has entered the turn meanwhile, these tiles must not pass for the next one.
  #stillWanted(kept) {
    if (!kept || this.mode !== "next" || kept.number === this.number) return kept;
    if (this.#live.pending) return kept;
    const theirs = this.#live.game.turns[kept.number - 1];
    if (!kept.tiles.length) return null;
    if (theirs && sameTiles(kept.tiles, theirs.laid)) {
      const hasMore = JSON.stringify(kept.details) !== JSON.stringify(NO_DETAILS);
      const more = hasMore ? " Open it on the sheet to check the details." : "";
      tell(`Turn ${kept.number} has been saved from another phone, with the same tiles.${more}`);
      return null;
    }
    const what = theirs ? `Someone else entered turn ${kept.number}` : "A turn was taken back";
    tell(`${what}. Your tiles are still here, now as turn ${this.number}. Check them first.`);
    return { ...kept, details: { ...kept.details, seat: null } };
  }

  #state() {
    const { tiles, square } = this.laying;
    return { number: this.number, tiles, square, details: this.#details };
  }

  #keep() {
    if (!this.mode || this.#live.pending) return;
    const old = this.#old;
    const isBlank = !this.laying.isBegun && this.#details === NO_DETAILS;
    const isAsItWas = old && sameTiles(this.laying.tiles, old.laid);
    remember(this.#key, isBlank || isAsItWas ? null : this.#state());
  }

  #settle() {
    this.#isSettling = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#isSettling = false;
      this.#redraw();
    }, SETTLING);
  }

  board() {
    const before = boardAfter(this.#live.game, this.number - 1);
    return this.laying.isBegun ? { ...before, ...this.laying.over(before.tiles) } : before;
  }

  panel() {
    const { laying } = this;
    const player = name(this.#live.game.players[this.#seat]);
    const doing = { next: "Turn", correct: "Correcting turn", insert: "A missed turn, before" };
    const cancel = this.mode !== "next" && link("Cancel", `#turn-${this.number}`, "quiet");
    const title = el(
      "div.prompt",
      el("p", `${doing[this.mode]} ${this.number}: `, el("b", player)),
    );
    title.append(this.#detailsKey(), cancel || "");
    if (!this.hasBoard) return [title, this.#scoreOnly()];
    if (laying.isBegun) return [title, laying.status(), laying.keys(), this.#confirming()];
    return [title, el("p.muted.hint", "Tap the square of the first tile."), this.#otherDeeds()];
  }

  #confirming() {
    const { draft, tiles } = this.laying;
    const isSaving = Boolean(this.#live.pending);
    const isReady = tiles.length && draft && !draft.taken.length && !isSaving && !this.#isSettling;
    const isSound = draft && !draft.is_unfinished && !draft.findings.length;
    const label = isSound && tiles.length ? `Confirm ${draft.score}` : "Confirm";
    const confirm = button(isSaving ? "Saving…" : label, () => this.#enter("play"), {
      kind: isSound ? "main" : "",
      key: "confirm",
      id: "confirm",
      disabled: !isReady,
    });
    const clear = button("Clear", () => this.laying.load([]), { kind: "narrow" });
    return el("div.actions", this.laying.backKey(), clear, confirm);
  }

  #otherDeeds() {
    const disabled = this.#isSettling || Boolean(this.#live.pending);
    const deeds = [
      button("Swap", () => this.#enter("swap"), { disabled }),
      button("Pass", () => this.#enter("pass"), { disabled }),
    ];
    if (this.mode !== "next") return el("div.actions", deeds);
    const undo = guarded(() => this.#live.confirm("Undo the last entry?", { do: "undo" }, "Undo"));
    const canUndo = !disabled && this.#live.game.seq > 1;
    const end = button("End", () => location.assign("#end"), { disabled });
    return el("div.actions", deeds, button("Undo", undo, { disabled: !canUndo }), end);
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
    return [el("form.actions", { onsubmit }, input, save), this.#otherDeeds()];
  }

  #detailsKey() {
    const { rack, score, note } = this.#details;
    const given = [score !== null && `called ${score}`, rack.length && "rack", note && "note"];
    const label = given.filter(Boolean).join(", ") || "Details";
    return button(label, () => this.#editDetails(), {
      kind: "quiet",
      key: "details",
      id: "details",
    });
  }

  async #editDetails() {
    const { players } = this.#live.game;
    let { rack } = this.#details;
    const options = players.map(
      (player, seat) => new Option(player, seat, false, seat === this.#seat),
    );
    const seat = el("select", options);
    const score = numberInput(this.#details.score, { autofocus: true });
    const note = el("input", { value: this.#details.note, maxLength: 2000 });
    const shown = () => (rack.length ? tileRow(rack) : "Choose its tiles");
    const rackKey = button(shown(), null, { key: "rack", id: "rack" });
    rackKey.onclick = async () => {
      rack = (await pickRack("The rack, after drawing", rack)) ?? rack;
      fill(rackKey, shown());
    };
    const content = [
      field("The score that was called", score),
      el("div.field", el("span", "The rack, or part of it"), rackKey),
      field("A note", note),
      field("Played by", seat),
    ];
    const tilesMissed = this.hasBoard && !this.laying.tiles.length;
    if (tilesMissed) content.push(button("I missed the tiles: keep only the score", onlyScore));
    function onlyScore() {
      score.required = true;
      if (score.reportValidity()) score.closest("dialog").close("unknown");
    }
    const answer = await dialog("Details, all optional", content, { yes: "Done" });
    if (!answer) return;
    const chosen = Number(seat.value) === this.#seat ? this.#details.seat : Number(seat.value);
    this.#details = { seat: chosen, rack, score: numberIn(score), note: note.value };
    this.laying.refresh();
    if (answer === "unknown") await this.#enter("unknown");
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
