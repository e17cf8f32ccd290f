// The explanations and the turns that a reconstruction found.

import { tileRow } from "../cards.js";
import { button, el, name } from "../dom.js";
import { workingLines } from "../laying.js";

const MOST_OPEN = 6; // later explanations are folded away

export function explanationTitle({ complete, explanation_count }, number) {
  if (!complete) return `Explanation ${number} (not proven)`;
  return explanation_count > 1 ? `Explanation ${number}` : "The explanation";
}

// Return the explanations, each with a button that calls `choose(number)`.
export function explanationList(result, choose) {
  const sections = result.explanations.map((each, at) =>
    el(
      "section.explanation",
      el("h3", explanationTitle(result, at + 1)),
      each.turns.map((turn) => [
        el("p", `Turn ${turn.turn}, `, name(turn.player), " ", tileRow(Object.values(turn.tiles))),
        workingLines(turn.working, true),
        el(
          "p",
          [`That is ${turn.score}, not ${turn.claimed}.`, ...each.remarks[turn.turn]].join(" "),
        ),
      ]),
      el("p", el("b", `${each.outcome}.`)),
      each.can_choose &&
        button("This is what happened", () => choose(at + 1), {
          kind: "main.choice",
          key: `choose-${at}`,
        }),
    ),
  );
  const further = sections.slice(MOST_OPEN);
  const unlisted = sections.length && result.explanation_count - sections.length;
  return [
    sections.slice(0, MOST_OPEN),
    further.length > 0 && el("details", el("summary", "Further explanations"), further),
    unlisted > 0 && el("p.muted", `The less likely explanations (${unlisted}) are not listed.`),
  ];
}

// Return a row for each turn, which calls `show(turn)` when it is tapped.
export function turnList({ turns }, show) {
  const rows = turns.map((turn) => {
    const tag = turn.tag && el(turn.is_suspect ? "span.tag.suspect" : "span.tag", turn.tag);
    const cells = [
      el("span.muted", turn.turn),
      name(turn.player),
      el("span.turn-action", tileRow(Object.values(turn.tiles)), tag),
      el("b", turn.claimed ?? turn.score),
    ];
    return button(cells, () => show(turn), { kind: "row", key: turn.turn });
  });
  return turns.some((turn) => Object.keys(turn.tiles).length) && el("div.sheet", rows);
}
