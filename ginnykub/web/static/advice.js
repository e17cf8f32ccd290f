// The dialogs that ask for a rack and show the best turns with it, on any position.

import { resultOf } from "./api.js";
import { pickRack, tileRow } from "./cards.js";
import { button, el, field, numberIn, numberInput } from "./dom.js";
import { recall, remember } from "./memory.js";
import { dialog } from "./messages.js";
import { unseenTiles } from "./unseen.js";

const POLLS_BEFORE_NOTICE = 15; // after this many, the user is told why the advice is slow

// Ask for a rack and show the best turns on `table`. Return the option that is tapped, or null.
export async function chooseFromAdvice(table, onProgress) {
  const players = numberInput(table.players ?? 2, { min: 2, max: 4, required: true });
  const box = numberInput(null, { placeholder: "All the rest" });
  const more = el(
    "div.actions",
    !table.players && field("Players", players),
    field("Tiles in the box", box),
  );
  let advice = null;
  const search = async (rack) => {
    remember("advice-rack", rack);
    let polls = 0;
    const body = { ...table, players: numberIn(players), box: numberIn(box), rack };
    onProgress("Looking for the best turns…");
    advice = await resultOf("/drafts/advice", body, () => {
      polls += 1;
      if (polls === POLLS_BEFORE_NOTICE)
        onProgress("The engine is busy or starting. The first time, that takes a minute.");
    }).finally(() => onProgress(""));
  };
  const onBoard = table.tiles.map(([, tile]) => tile);
  if (!(await pickRack("Your rack", recall("advice-rack", []), onBoard, search, more))) return null;
  const content = [
    advice.options.map(optionButton),
    advice.assumptions.map((text) => el("p.muted", text)),
    unseenTiles(advice.unseen),
  ];
  const answer = await dialog("The best turns", content, {}, "Close");
  return advice.options[answer.replace("option-", "")] ?? null;
}

function optionButton({ words, tiles, score, kept, worth, reason }, at) {
  const isPlay = Object.keys(tiles).length > 0;
  const choose = (event) => event.target.closest("dialog").close(`option-${at}`);
  return el(
    "section.way",
    el("p", el("b", words), isPlay && ` scores ${score}`),
    kept.length ? el("p", "Keeps ", tileRow(kept), el("small", ` ${worth}`)) : null,
    el("p.hint", reason),
    isPlay && button("Show it on the board", choose, { key: `option-${at}` }),
  );
}
