// One stored game: following it as it changes, and saving changes to it exactly once.

import { ask, Refusal } from "./api.js";
import { button, byId } from "./dom.js";
import { recall, remember } from "./memory.js";
import { askName, knownName, tell } from "./messages.js";
import { askToStore } from "./preview.js";

const SILENCE = 12000; // milliseconds, in which the server would have sent two beats
const RETRY = 2000;
const SHUT_OUT = ["no-link", "no-seat"];
const NOT_SAVED = "Not saved yet: the server did not answer. This phone keeps trying.";

export const peopleOf = (game) => game.players.filter((_, seat) => !game.bots[seat]);

// It sends a "change" event with each newer game, and "connect" whenever the line is back.
export class LiveGame extends EventTarget {
  #pendingKey;
  #source = null;
  #watchdog = null;
  #retry = null;
  #isSending = false;

  // A seat follows and changes its game through an `api` of its own.
  constructor(game, api = null) {
    super();
    this.game = game;
    this.path = `/games/${encodeURIComponent(game.id)}`;
    this.api = api ?? this.path;
    this.#pendingKey = `pending:${game.id}${game.own ? `:${game.own.seat}` : ""}`;
    // A change whose fate is not known. It keeps its receipt, so the server can tell a repeat.
    this.pending = recall(this.#pendingKey);
    this.onSaved = () => {};
    this.onShutOut = (error) => tell(error.message);
  }

  // A turn keeps its key when an earlier one is put in or taken out.
  turnWithKey(key) {
    return this.game.turns.find((turn) => turn.key === key);
  }

  follow() {
    const wake = () => (document.hidden ? this.#hangUp() : this.#connect());
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    addEventListener("pagehide", () => this.#hangUp());
    this.#connect();
    if (this.pending) this.#send();
  }

  // Whether it was stored. If there is no answer it is sent again, and `onSaved` says when.
  async save(change, receipt = this.game.receipt, { why = "", by = knownName() } = {}) {
    if (this.pending) return false;
    this.#setPending({ change, receipt, why, by });
    return this.#send();
  }

  // Shows what a change would do, and saves it if the person agrees.
  async confirm(title, change, yes = "Save", receipt = this.game.receipt, by = undefined) {
    const proposal = await ask(`${this.path}/proposals`, { change, receipt });
    if (!proposal.choices[0].lines.length) {
      tell("That changes nothing.");
      return false;
    }
    const agreed = await askToStore(title, change, proposal, yes);
    return Boolean(agreed) && this.save(agreed.change, receipt, { why: agreed.why, by });
  }

  async #send() {
    if (this.#isSending || !this.pending) return false;
    clearTimeout(this.#retry);
    this.#isSending = true;
    const { change } = this.pending;
    try {
      const answer = await this.#signedPost();
      if (answer) this.#saved(change, answer);
      return Boolean(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await this.#refused(error);
      return false;
    } finally {
      this.#isSending = false;
    }
  }

  async #signedPost() {
    try {
      return await ask(`${this.api}/changes`, this.pending);
    } catch (error) {
      if (error.code !== "name-needed") throw error;
      const by = await askName(peopleOf(this.game));
      this.#setPending(by ? { ...this.pending, by } : null);
      return by ? this.#signedPost() : null;
    }
  }

  #saved(change, { game }) {
    tell();
    if (game.seq > this.game.seq) this.game = game;
    this.pending = null;
    remember(this.#pendingKey, null);
    this.onSaved(change);
    this.#announce();
  }

  async #refused(error) {
    if (error.code === "no-answer") {
      tell(
        NOT_SAVED,
        button("Try now", () => this.#send()),
      );
      this.#retry = setTimeout(() => this.#send(), RETRY);
      return;
    }
    tell(error.message);
    // It is sent again once the new link has been opened.
    if (SHUT_OUT.includes(error.code)) return this.onShutOut(error);
    if (error.code === "moved-on") this.game = await ask(this.api).catch(() => this.game);
    this.#setPending(null);
  }

  #setPending(pending) {
    this.pending = pending;
    remember(this.#pendingKey, pending);
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }

  #connect() {
    this.#hangUp();
    const source = new EventSource(`/api${this.api}/live`);
    this.#source = source;
    this.#expect(SILENCE);
    source.onopen = () => this.dispatchEvent(new Event("connect"));
    source.addEventListener("beat", () => this.#heard());
    source.addEventListener("game", (event) => {
      const game = JSON.parse(event.data);
      this.#heard();
      if (game.seq <= this.game.seq) return;
      this.game = game;
      this.#announce();
    });
    source.onerror = () => {
      source.close();
      byId("offline").hidden = false;
      this.#expect(RETRY);
      ask(this.api).catch((error) => {
        if (!SHUT_OUT.includes(error.code)) return;
        byId("offline").hidden = true;
        this.onShutOut(error);
      });
    };
  }

  #heard() {
    byId("offline").hidden = true;
    this.#expect(SILENCE);
  }

  #expect(milliseconds) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => {
      byId("offline").hidden = false;
      this.#connect();
    }, milliseconds);
  }

  // A browser allows one host only a few connections, so a hidden page gives its own up.
  #hangUp() {
    clearTimeout(this.#watchdog);
    this.#source?.close();
  }
}
