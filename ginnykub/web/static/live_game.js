// One stored game: following it as it changes, and saving changes to it exactly once.

import { ask, Refusal } from "./api.js";
import { button, byId, whenRestored } from "./dom.js";
import { recall, remember } from "./memory.js";
import { askName, knownName, showNotice } from "./messages.js";
import { askToStore } from "./preview.js";

const LONGEST_SILENCE = 12000; // milliseconds, in which the server would have sent two heartbeats
const RETRY_DELAY = 2000;
const SHUT_OUT = ["no-link", "no-seat"];
const NOT_SAVED = "Not saved yet: the server did not answer. This phone keeps trying.";

export const peopleOf = (game) => game.players.filter((_, seat) => !game.bots[seat]);

// Dispatches a "change" event for each newer state of the game, and a "connect" event whenever the
// connection to the server opens for the first time or after a break.
export class LiveGame extends EventTarget {
  #pendingKey;
  #source = null;
  #holdsStream = false;
  #wasCutOff = true;
  #watchdog = null;
  #retry = null;
  #isSending = false;

  // `api` is the path through which the game is read and changed. A seat has its own path.
  constructor(game, api = null) {
    super();
    this.game = game;
    this.path = `/games/${encodeURIComponent(game.id)}`;
    this.api = api ?? this.path;
    this.#pendingKey = `pending:${game.id}${game.own ? `:${game.own.seat}` : ""}`;
    // This is a change that the server has not yet answered. It keeps the receipt that it was made
    // on, so that the server can recognise it if it is sent again.
    this.pending = recall(this.#pendingKey);
    this.onSaved = () => {};
    this.onRefused = () => {};
    this.onShutOut = (error) => showNotice(error.message);
  }

  // Find a turn by its key, which stays the same when an earlier turn is put in or taken out.
  turnWithKey(key) {
    return this.game.turns.find((turn) => turn.key === key);
  }

  // A browser allows only six connections to a server, so just one of its tabs keeps a stream open:
  // the one that was last brought forward. Other visible tabs connect briefly every few seconds,
  // and hidden ones not at all.
  follow() {
    const tabs = new BroadcastChannel("ginnykub:stream");
    const wake = () => {
      this.#holdsStream = !document.hidden;
      this.#wasCutOff = true;
      if (this.#holdsStream) tabs.postMessage("taken");
      this.#connect();
    };
    tabs.onmessage = () => {
      if (this.#holdsStream) this.#lookAgainSoon();
      this.#holdsStream = false;
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("focus", () => this.#holdsStream || wake());
    addEventListener("pagehide", () => this.#disconnect());
    whenRestored(wake);
    wake();
    if (this.pending) this.#send();
  }

  // Send a change, and return whether it was stored. If the server does not answer, this returns
  // false and goes on retrying, and `onSaved` is called once the change is stored.
  async save(change, receipt = this.game.receipt, { why = "", by = knownName() } = {}) {
    if (this.pending) return false;
    this.#setPending({ change, receipt, why, by });
    return this.#send();
  }

  // Show what a change would do, and save it if the user agrees. Return whether it was stored.
  async confirm(title, change, yes = "Save", receipt = this.game.receipt, by = undefined) {
    const proposal = await ask(`${this.path}/proposals`, { change, receipt });
    if (!proposal.choices[0].lines.length) {
      showNotice("That changes nothing.");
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
      const answer = await this.#postWithName();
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

  async #postWithName() {
    try {
      return await ask(`${this.api}/changes`, this.pending);
    } catch (error) {
      if (error.code !== "name-needed") throw error;
      const by = await askName(peopleOf(this.game));
      this.#setPending(by ? { ...this.pending, by } : null);
      return by ? this.#postWithName() : null;
    }
  }

  #saved(change, { game }) {
    showNotice();
    if (game.seq > this.game.seq) this.game = game;
    this.pending = null;
    remember(this.#pendingKey, null);
    this.onSaved(change);
    this.#announce();
  }

  async #refused(error) {
    if (error.code === "no-answer") {
      showNotice(
        NOT_SAVED,
        button("Try now", () => this.#send()),
      );
      this.#retry = setTimeout(() => this.#send(), RETRY_DELAY);
      return;
    }
    const { why } = this.pending;
    showNotice(why ? `${error.message} The reason that you gave was “${why}”.` : error.message);
    // The change stays pending, and is sent again once the user has opened a new link.
    if (SHUT_OUT.includes(error.code)) return this.onShutOut(error);
    if (error.code === "moved-on") this.game = await ask(this.api).catch(() => this.game);
    this.onRefused(error);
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
    this.#disconnect();
    if (document.hidden) return;
    const source = new EventSource(`/api${this.api}/live`);
    this.#source = source;
    this.#reconnectAfter(LONGEST_SILENCE);
    source.onopen = () => {
      if (this.#wasCutOff) this.dispatchEvent(new Event("connect"));
      this.#wasCutOff = false;
    };
    source.addEventListener("beat", () => this.#heardFromServer());
    source.addEventListener("game", (event) => {
      const game = JSON.parse(event.data);
      this.#heardFromServer();
      if (game.seq <= this.game.seq) return;
      this.game = game;
      this.#announce();
    });
    source.onerror = () => {
      source.close();
      this.#noteCutOff();
      this.#reconnectAfter(RETRY_DELAY);
      ask(this.api).catch((error) => {
        if (!SHUT_OUT.includes(error.code)) return;
        byId("offline").hidden = true;
        this.onShutOut(error);
      });
    };
  }

  #heardFromServer() {
    byId("offline").hidden = true;
    if (this.#holdsStream) this.#reconnectAfter(LONGEST_SILENCE);
    else this.#lookAgainSoon();
  }

  #noteCutOff() {
    byId("offline").hidden = false;
    this.#wasCutOff = true;
  }

  #lookAgainSoon() {
    this.#disconnect();
    this.#watchdog = setTimeout(() => this.#connect(), RETRY_DELAY);
  }

  #reconnectAfter(milliseconds) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => {
      this.#noteCutOff();
      this.#connect();
    }, milliseconds);
  }

  #disconnect() {
    clearTimeout(this.#watchdog);
    this.#source?.close();
  }
}
