// What the scorekeeper's screen says about disputes.

import { el, name } from "../dom.js";

export function isDecided(game, turn) {
  const disputes = game.disputes.filter((dispute) => dispute.turn === turn.number);
  if (disputes.some((dispute) => dispute.open)) return false;
  return disputes.length > 0 || turn.award !== null;
}

// Return a link to the newest claim that awaits a decision, or null if there is none.
export function claimLink({ game, path }) {
  const open = game.disputes.filter((dispute) => dispute.open && dispute.turn !== null);
  if (!open.length) return null;
  const { by, turn } = open.at(-1);
  const rest = open.length > 1 ? ` ${open.length} claims are open.` : " See the claim.";
  const words = el("span", name(by), ` disputes turn ${turn}.${rest}`);
  return el("a", { href: `${path}/turns/${turn}/dispute` }, words);
}
