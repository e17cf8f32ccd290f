// Steps through a game. The page already has every turn in it, and this chooses which to show.

import { Board } from "./board.js";
import { showTurnOnChart } from "./charts.js";
import { byId, el, fill } from "./elements.js";
import { Variations } from "./variations.js";

const everyMatch = (selector) => [...document.querySelectorAll(selector)];

export class Replay {
  #board = byId("board") && new Board(byId("board"));
  #boards = null;
  #current = null;
  #variations = new Variations(
    byId("variations"),
    { own: "Played", warning: "Not what was played" },
    () => this.#drawBoard(),
  );

  constructor() {
    const moves = {
      first: () => 0,
      back: () => this.#current - 1,
      forward: () => this.#current + 1,
      last: () => this.#last,
    };
    for (const [id, to] of Object.entries(moves)) byId(id).onclick = () => this.go(to());
    const slider = byId("slider");
    slider.oninput = () => this.#show(Number(slider.value));
    slider.onchange = () => this.go(Number(slider.value));
    document.addEventListener("click", (event) => this.#clicked(event));
    document.addEventListener("keydown", (event) => {
      const to = { ArrowLeft: moves.back, ArrowRight: moves.forward }[event.key];
      if (!to || event.altKey || event.metaKey) return;
      const isOnTheBoard = event.target.matches(".square:focus-visible");
      if (isOnTheBoard || event.target.matches(".scroll")) return;
      event.preventDefault();
      this.go(to(), event.repeat);
    });
    addEventListener("hashchange", () => this.#followAddress());
    this.refresh();
    this.#board?.zoom(this.#board.isTiny);
  }

  // Read the page again. Call this after parts of it have been replaced.
  refresh() {
    this.#boards = JSON.parse(byId("boards").textContent);
    byId("slider").max = this.#last;
    for (const each of everyMatch("[data-next]"))
      each.disabled = !this.#rows(each.dataset.next).length;
    this.#show(this.#current ?? this.#turnInAddress() ?? this.#last);
  }

  // Show a turn and add it to the browser's history, so that Back returns to the previous one.
  go(turn, replacesHistory = false) {
    this.#show(turn);
    if (this.#turnInAddress() === this.#current) return;
    try {
      history[replacesHistory ? "replaceState" : "pushState"](null, "", `#turn-${this.#current}`);
    } catch {
      // Safari throws an error if a page changes its address very often.
    }
  }

  // Show a turn, and scroll the board into view.
  jump(turn) {
    this.go(turn);
    this.#reveal();
  }

  get #last() {
    return this.#rows("").length;
  }

  #rows(selector) {
    return everyMatch(`#turns .row${selector}`);
  }

  #turnInAddress() {
    const digits = /^#turn-(\d+)$/.exec(location.hash)?.[1];
    return digits ? Number(digits) : null;
  }

  #followAddress() {
    const turn = location.hash ? this.#turnInAddress() : this.#last;
    if (turn !== null) this.#show(turn);
  }

  #clicked(event) {
    const link = event.target.closest('a[href^="#turn-"]');
    const wanted = event.target.closest("[data-next]")?.dataset.next;
    if (link && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      this.jump(Number(link.hash.replace("#turn-", "")));
    } else if (wanted) {
      const turns = this.#rows(wanted).map((row) => Number(row.dataset.turn));
      this.jump(turns.find((turn) => turn > this.#current) ?? turns[0]);
    }
  }

  #reveal() {
    const { top } = (byId("board") ?? byId("stage")).getBoundingClientRect();
    const { bottom } = (
      byId("variations").hidden ? byId("back") : byId("variations")
    ).getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) byId("replay").scrollIntoView({ block: "start" });
  }

  #show(wanted) {
    const turn = Math.max(0, Math.min(this.#last, wanted));
    const hasMoved = turn !== this.#current;
    this.#current = turn;
    byId("slider").value = turn;
    for (const panel of everyMatch("[data-panel]")) panel.hidden = panel.id !== `panel-${turn}`;
    for (const row of this.#rows("")) row.setAttribute("aria-current", row.id === `row-${turn}`);
    if (hasMoved) {
      this.#variations.close();
      this.#keepInList(byId(`row-${turn}`));
      showTurnOnChart(turn);
    }
    this.#variations.offer(byId(`panel-${turn}`), () => this.#reveal());
    this.#drawBoard();
  }

  // Bring a row into view by scrolling the list of turns, and never the whole page.
  #keepInList(row) {
    const list = byId("turns");
    const [frame, at] = [list, row ?? list.firstElementChild ?? list].map((each) =>
      each.getBoundingClientRect(),
    );
    if (at.top < frame.top || at.bottom > frame.bottom) {
      list.scrollTop += at.top - frame.top - (frame.height - at.height) / 2;
    }
  }

  #drawBoard() {
    if (!this.#board) return;
    const { colours, setup, turns, stuck } = this.#boards;
    const turn = this.#current;
    const tilesAfter = (number) =>
      Object.assign({}, setup, ...turns.slice(0, number).map((each) => each.laid));
    const isOther = this.#variations.isOpen;
    if (isOther) this.#board.show({ colours, ...this.#variations.over(tilesAfter(turn - 1)) });
    else if (stuck && turn === this.#last) this.#board.show(stuck);
    else
      this.#board.show({
        colours,
        tiles: tilesAfter(turn),
        highlights: turns[turn - 1]?.highlights,
      });
    const title = byId(`panel-${turn}`).querySelector("h2").cloneNode(true);
    byId("caption").classList.toggle("other", isOther);
    fill(byId("caption"), isOther ? this.#variations.caption() : el("p", [...title.childNodes]));
  }
}
