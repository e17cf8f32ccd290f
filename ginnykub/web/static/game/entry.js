// A turn that is being entered: the next one, a correction, or one that was missed.

import { ask } from "../api.js";
import { button, el, fill, link, name } from "../dom.js";
import { findingLine, Laying } from "../laying.js";
import { recall, remember } from "../memory.js";
import { dialog, guarded, showNotice } from "../messages.js";
import { editDetails, NO_DETAILS, summaryOf } from "./details.js";
import {
  anchorOf,
  inWords,
  overtakenMessage,
  stillWantedAsNext,
  stillWantedAt,
  turnEnteredAt,
} from "./half_entered.js";
import { ownRackLink } from "./own_rack.js";
import { ScoreBox } from "./score_box.js";
import { chooseScoresOnly, hasNoTiles, isScoresOnly } from "./scores_only.js";
import { boardAfter, tilesAfter } from "./sheet.js";
import { TypedAhead } from "./typed_ahead.js";

// The buttons that save a turn are disabled for this long after they appear or the turn changes,
// because a tap so soon was meant for whatever was there before.
const SETTLING = 700; // milliseconds
// For this long after another phone saves a turn, an identical turn may be a duplicate of it.
const JUST_NOW = 20000;
const HAS_KEYBOARD = matchMedia("(pointer: fine)").matches;

export class Entry {
  #live;
  #redraw;
  #details = NO_DETAILS;
  #original = ""; // the tiles and details before anything was entered
  #anchor = null;
  #judgedReceipt = null; // the receipt that the tiles were last judged on
  #otherTurnArrivedAt = -Infinity;
  #isSettling = false;
  #wasBegun = false;
  #timer = null;
  #editing = null;
  #overtaken = null; // the anchor and tiles of an entry whose turn another phone has taken
  #prefersScore = false; // whether to ask for the score alone although the board is known
  #ahead;
  #scoreBox = new ScoreBox({
    onType: (score) => this.#typeScore(score),
    onSave: () => {
      if (this.isTypingAhead) this.#typeScore(this.#ahead.score, true);
      else this.#enter(this.#kindWithoutTiles);
    },
  });
  mode = null; // "next", "correct" or "insert"; null while no turn is being entered
  number = 0;

  constructor(live, redraw) {
    this.#live = live;
    this.#redraw = redraw;
    this.#ahead = new TypedAhead(live.game);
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

  get #hasBoard() {
    return this.#live.game.turns[this.number - 2]?.board_known ?? true;
  }

  get isByScore() {
    return Boolean(this.mode) && (this.#prefersScore || !this.#hasBoard);
  }

  get canLay() {
    return Boolean(this.mode) && !this.isByScore && !this.#overtaken;
  }

  // Whether the next turn has been sent and not yet answered, so that the box is for the one after.
  get isTypingAhead() {
    const sent = this.#live.pending?.change;
    return this.mode === "next" && this.isByScore && sent?.do === "turn" && !sent.number;
  }

  // A swap or a pass that is being corrected stays one, unless it is given points.
  get #kindWithoutTiles() {
    const { kind, written_score } = this.#old ?? {};
    const hasNewPoints = ![null, 0, written_score].includes(this.#details.score);
    return ["swap", "pass"].includes(kind) && !hasNewPoints ? kind : "unknown";
  }

  // Start entering a turn, or stop if `mode` is null. Restore whatever was half entered for it.
  open(mode, number) {
    const { game, pending } = this.#live;
    if (game.finished && mode !== "next" && !pending) this.#dropUnsaved();
    const anchor = anchorOf(game, mode, number);
    const isSame = mode === this.mode && (mode === "next" || anchor.key === this.#anchor?.key);
    if (isSame && (!mode || this.#judgedReceipt === game.receipt || pending)) return;
    const hasMoved = !isSame || anchor.key !== this.#anchor.key;
    if (isSame && hasMoved) this.#otherTurnArrivedAt = performance.now();
    const current = isSame ? this.#state() : null;
    Object.assign(this, { mode, number });
    this.#anchor = anchor;
    this.#judgedReceipt = game.receipt;
    const saved = mode && this.#stillWanted(current ?? recall(this.#storageKey(mode === "next")));
    const goesOn = isSame && (!hasMoved || Boolean(saved));
    if (!goesOn) this.#closeDetails();
    this.laying.isActive = false;
    if (!mode) return;
    if (hasMoved) this.#settle();
    const { tiles, square, details } = saved ?? this.#untouched();
    if (pending && saved) this.#anchor = saved.anchor;
    if (pending) this.#judgedReceipt = null; // check again once the server has answered
    this.#details = details;
    this.#overtaken = saved?.isOvertaken ? { anchor: saved.anchor, tiles } : null;
    this.#original = JSON.stringify(this.#untouched());
    if (!goesOn) {
      const isUsual = isScoresOnly(game) || this.#old?.kind === "unknown";
      this.#prefersScore = isUsual && !tiles.length && !square;
    }
    this.#resume(tiles, square);
  }

  #resume(tiles = [], square = null) {
    const isFree = !this.#live.pending && !this.#overtaken && this.#details.score === null;
    if (this.mode === "next" && isFree) this.#takeTypedAhead();
    this.laying.isActive = this.canLay;
    this.laying.load(this.canLay ? tiles : [], this.canLay ? square : null);
  }

  #takeTypedAhead() {
    const typed = this.#ahead.takeFor(this.number, this.#seat);
    this.#details = { ...this.#details, score: typed?.score ?? null };
    if (!typed?.isDone) return;
    const entry = { ...this.#details, kind: "unknown", tiles: [] };
    queueMicrotask(() => this.#live.save({ do: "turn", entry })); // once this redraw has ended
  }

  // Tell the user about whatever they had entered for a turn that will now never come.
  #dropUnsaved() {
    const entered = recall(this.#storageKey(true));
    remember(this.#storageKey(true), null);
    const words = [entered && inWords(entered), ...this.#ahead.takeAll()].filter(Boolean);
    if (words.length)
      showNotice(`The game has ended, so your turn was not saved: ${words.join(", ")}.`);
  }

  // A refused score goes back into the box, in which the next one may be half typed. A dialog takes
  // the focus first, because further digits would otherwise be added to the refused score.
  interruptTyping(reason) {
    if (!this.isTypingAhead) return;
    showNotice();
    const player = name(this.#live.game.players[this.#seat]);
    const content = [
      el("p", reason),
      el("p", "Look at ", player, "'s turn again before you type the next score."),
    ];
    dialog(`Turn ${this.number} was not saved`, content, { yes: "OK" }, null);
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
    if (this.#overtaken) return { ...this.#overtaken, details: this.#details };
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

  showIn(panel) {
    if (this.isByScore) this.#scoreBox.showIn(panel, this.#scoreParts());
    else if (this.#overtaken) fill(panel, this.#title(), this.#overtakenChoices());
    else fill(panel, this.#title(), this.#tileParts());
  }

  #title() {
    if (this.isTypingAhead) {
      const scores = this.#ahead.doneScores.join(", ");
      return el("div.prompt", el("p", `Saving the last turn${scores && `, and then ${scores}`}…`));
    }
    if (this.#overtaken) return overtakenMessage(this.#state(), this.#live.game);
    const player = name(this.#live.game.players[this.#seat]);
    const doing = { next: "Turn", correct: "Correcting", insert: "New turn" };
    const cancel = () => {
      this.forget(false);
      location.replace(`#turn-${this.number}`);
    };
    const details = { kind: "quiet", key: "details", id: "details" };
    const summary = summaryOf(this.isByScore ? { ...this.#details, score: null } : this.#details);
    return el(
      "div.prompt",
      el("p", `${doing[this.mode]} ${this.number}: `, el("b", player)),
      button(summary || "Details", () => this.#editDetails(), details),
      this.mode !== "next" && button("Cancel", cancel, { kind: "quiet" }),
    );
  }

  #tileParts() {
    const { laying } = this;
    if (laying.isBegun) return [laying.status(), laying.buttons(), this.#confirmButtons()];
    const keyboardHelp = HAS_KEYBOARD
      ? " Then click cards or type them, as 7h. Enter confirms."
      : "";
    return [
      el(
        "div.prompt.wrapping",
        el("p.muted.hint", `Tap the square of the first tile.${keyboardHelp}`),
        this.mode === "next" && ownRackLink(this.#live.game, "quiet"),
      ),
      el("div.actions", this.#withoutTilesButton()),
      this.#otherActions(),
    ];
  }

  // Return a button that saves what has been entered with no tiles, or that stops asking for them.
  #withoutTilesButton() {
    const kind = this.#kindWithoutTiles;
    const { score } = this.#details;
    const save = (label) =>
      button(label, () => this.#enter(kind), { kind: "main", ...this.#onceSettled() });
    if (kind !== "unknown") return save("Save");
    if (score !== null) return save(`Save ${score} with no tiles`);
    const isAtStart = this.mode === "next" && hasNoTiles(this.#live.game);
    return isAtStart && button("Scores only", () => this.#askForScore(true));
  }

  #askForScore(isWanted) {
    if (this.mode === "next") chooseScoresOnly(this.#live.game.id, isWanted);
    this.#prefersScore = isWanted;
    this.#resume();
  }

  #confirmButtons() {
    const { draft, tiles } = this.laying;
    const isSaving = Boolean(this.#live.pending);
    const isLegal = draft && !draft.is_unfinished && !draft.findings.length && !draft.taken.length;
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
    // A score that is waiting in the box would be left out by a swap, a pass or the end.
    const isWaiting = this.mode === "next" && this.isByScore && this.#details.score !== null;
    const actions = [
      button("Swap", () => this.#enter("swap"), this.#onceSettled(!isWaiting)),
      button("Pass", () => this.#enter("pass"), this.#onceSettled(!isWaiting)),
    ];
    if (this.mode !== "next") return el("div.actions", actions);
    const undo = guarded(() => this.#live.confirm("Undo the last entry?", { do: "undo" }, "Undo"));
    return el(
      "div.actions",
      actions,
      button("Undo", undo, this.#onceSettled(this.#live.game.seq > 1)),
      button("End", () => location.assign("#end"), this.#onceSettled(!isWaiting)),
    );
  }

  #scoreParts() {
    const { game, path, pending } = this.#live;
    const isScored = this.#kindWithoutTiles === "unknown";
    const last = this.mode === "next" && game.turns.at(-1);
    const aside = el(
      "div.prompt",
      el("p.muted.hint", last && [`Last: ${last.counts} for `, name(last.player)]),
      this.#hasBoard
        ? button("Tap the tiles", () => this.#askForScore(false), { kind: "quiet" })
        : last && link("Check the board", `${path}/rebuild`, "quiet"),
    );
    aside.inert = Boolean(pending);
    return {
      above: this.#title(),
      below: this.#overtaken ? this.#overtakenChoices() : [this.#otherActions(), aside],
      score: this.isTypingAhead ? this.#ahead.score : this.#details.score,
      placeholder: this.isTypingAhead ? "Next score" : "Score",
      required: isScored,
      label: isScored ? "Save the score" : "Save",
      canSave: this.isTypingAhead || (!pending && !this.#overtaken),
    };
  }

  #typeScore(score, isDone = false) {
    if (this.isTypingAhead) {
      this.#ahead.set(score, { number: this.number, seat: this.#seat }, isDone);
      if (isDone) this.#redraw();
    } else {
      this.#details = { ...this.#details, score };
      this.laying.refresh();
    }
  }

  // Return the buttons that say what becomes of an entry that another phone has overtaken.
  #overtakenChoices() {
    const theirs = turnEnteredAt(this.#overtaken.anchor, this.#live.game);
    const goOnWith = (details) => {
      this.#overtaken = null;
      this.#details = details;
      this.#settle();
      this.#resume();
    };
    const moveToTheirs = () => {
      const { tiles } = this.#overtaken;
      const { rack, score } = this.#details;
      const correction = {
        anchor: anchorOf(this.#live.game, "correct", theirs.number),
        tiles: tiles.length ? tiles : Object.entries(theirs.laid),
        details: {
          ...this.#details,
          rack: rack.length ? rack : theirs.rack,
          score: score ?? theirs.written_score,
        },
      };
      remember(this.#storageKey(false), correction);
      goOnWith(NO_DETAILS);
      location.assign(`#correct-${theirs.number}`);
    };
    const keep = () => goOnWith({ ...this.#details, seat: null });
    return el(
      "div.actions",
      button("Discard it", () => goOnWith(NO_DETAILS), this.#onceSettled()),
      theirs && button(`Put it on turn ${theirs.number}`, moveToTheirs, this.#onceSettled()),
      !this.#overtaken.tiles.length &&
        button(`Use it for turn ${this.number}`, keep, this.#onceSettled()),
    );
  }

  async #editDetails() {
    const editing = Symbol("details");
    this.#editing = editing;
    const answer = await editDetails(this.#details, {
      players: this.#live.game.players,
      seat: this.#seat,
      mayLackTiles: this.canLay && !this.laying.tiles.length,
      onChange: (details) => {
        if (editing !== this.#editing) return;
        this.#details = details;
        this.#save();
      },
    });
    if (editing !== this.#editing) return;
    this.#editing = null;
    this.laying.refresh();
    if (answer === "unknown" && !this.#overtaken) await this.#enter("unknown");
  }

  // Close the dialog for the details, because it is for a turn that is no longer being entered.
  #closeDetails() {
    if (!this.#editing) return;
    this.#editing = null;
    for (const open of document.querySelectorAll("dialog")) open.close("");
  }

  #enter = guarded(async (kind) => {
    const live = this.#live;
    const { receipt } = live.game;
    const entry = { ...this.#details, kind, tiles: kind === "play" ? this.laying.tiles : [] };
    // A bare score that is corrected to a swap or a pass does not keep its points.
    if (this.isByScore && kind !== this.#kindWithoutTiles && kind !== "unknown") entry.score = null;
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
    if (kind === "unknown" && this.#hasBoard && !isScoresOnly(this.#live.game)) {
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
