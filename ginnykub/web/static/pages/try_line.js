// Scoring one line with no board: tap its tiles, and the colour of the square under each.

import { ask, Refusal } from "../api.js";
import { allCards, cardButton, onCardTyped } from "../cards.js";
import { button, byId, el, fill } from "../dom.js";
import { findingLine, workingLines } from "../laying.js";
import { recall, remember } from "../memory.js";
import { SQUARES } from "../shared/board.js";
import { tileFace, tileName } from "../shared/tiles.js";

const COLOURS = ["plain", "yellow", "green", "red", "blue"];
const LONGEST = 14; // one more than the longest run, so that the rule can be shown
const line = recall("try-line", []); // [tile, colour, whether it is old], in order
let chosen = line.length - 1;
let verdict = null; // the server's answer or refusal for the present line
let latestRequest = 0;

async function change(edit) {
  edit();
  remember("try-line", line.length ? line : null);
  verdict = null;
  draw();
  const request = ++latestRequest;
  if (!line.length) return;
  const answer = await ask("/drafts/line", { tiles: line }).catch((error) => {
    if (error instanceof Refusal) return error;
    throw error;
  });
  if (request !== latestRequest) return;
  verdict = answer;
  draw();
}

const add = (tile) =>
  change(() => {
    if (line.length < LONGEST) chosen = line.push([tile, "plain", false]) - 1;
  });

const remove = (first, count) =>
  change(() => {
    line.splice(first, count);
    chosen = line.length - 1;
  });

function tileButton([tile, colour, isOld], at) {
  const choose = () => {
    chosen = at;
    draw();
  };
  const label = `${tileName(tile)}, ${isOld ? "already there" : "new"}, on ${colour}`;
  const face = [tileFace(tile), el("small", isOld ? "old" : colour === "plain" ? "new" : colour)];
  const kind = `on-square.colour-${colour}${isOld ? ".old" : ""}`;
  const more = { kind, key: `tile-${at}`, "aria-label": label, "aria-pressed": at === chosen };
  return button(face, choose, more);
}

function squareButtons() {
  const [, colour, isOld] = line[chosen] ?? [];
  const option = (face, isOn, edit, more) =>
    button(face, () => change(edit), { ...more, "aria-pressed": isOn, disabled: !line.length });
  const colours = COLOURS.map((each) => {
    const [sign, word, spoken] = SQUARES[each];
    const face = [el("b", sign || "–"), el("small", word || "plain")];
    const more = { kind: `brush.colour-${each}`, key: each, "aria-label": spoken };
    return option(face, each === colour, () => line[chosen].splice(1, 1, each), more);
  });
  const toggle = () => line[chosen].splice(2, 1, !isOld);
  const old = option("Old", Boolean(isOld), toggle, { kind: "word-key", key: "old" });
  const off = { kind: "word-key", "aria-label": "Take this tile off", disabled: !line.length };
  const group = { role: "group", "aria-label": "The square under the chosen tile" };
  return el(
    "div.brushes",
    group,
    colours,
    old,
    button("⌫", () => remove(chosen, 1), off),
  );
}

function status() {
  if (line.length < 3) {
    return el(
      "p.muted",
      "Tap the tiles of a meld or run in order. After a tile, tap the colour under it, or Old if it was there before this turn.",
    );
  }
  if (!verdict) return null;
  if (verdict instanceof Refusal) return el("p.finding", verdict.message);
  return [
    el("b.points", { "data-score": verdict.score }, verdict.score),
    el("div", verdict.findings.map(findingLine), workingLines(verdict.working, true)),
  ];
}

function draw() {
  const clear = button("Clear", () => remove(0, line.length), { kind: "quiet", key: "clear" });
  fill(
    byId("line"),
    el("div.line-tiles", line.map(tileButton), line.length > 0 && clear),
    squareButtons(),
    el("div.status", { role: "status" }, status()),
    allCards(add, { corner: cardButton("*", add) }),
  );
  fill(
    byId("verdict"),
    (verdict?.rules ?? []).map((rule) => el("p", rule)),
  );
}

onCardTyped(add);
change(() => {});
