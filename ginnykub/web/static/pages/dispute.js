// A dispute, from the claim to the decision.

import { byId, numberIn, pageData } from "../dom.js";
import { followPage } from "../follow_page.js";
import { boardAfter } from "../game/sheet.js";
import { LiveGame } from "../live_game.js";
import { rememberForm } from "../memory.js";
import { guarded, showNoticeOnNextPage } from "../messages.js";
import { offerNames } from "../names.js";
import { Board } from "../shared/board.js";

const { number } = pageData;
const live = new LiveGame(pageData.game);
const board = new Board(byId("board"));
const [claim, reply, decision] = ["claim", "reply", "decision"].map(byId);
// The state of the game whose evidence is on the page. A decision is made on its receipt.
let shown = live.game;

const { key } = live.game.turns[number - 1];

// If the turn gets a different number, go to the page for that number.
live.addEventListener("change", () => {
  const now = live.turnWithKey(key);
  if (now?.number === number) return;
  document.querySelector("main").inert = true;
  const what = now ? `is now turn ${now.number}` : "was taken out";
  showNoticeOnNextPage(`The sheet has changed: turn ${number} ${what}.`);
  location.replace(now ? `${live.path}/turns/${now.number}/dispute` : live.path);
});

const openDispute = () => shown.disputes.find((each) => each.turn === number && each.open);

function redraw(game) {
  const turn = game.turns[number - 1];
  if (turn.key !== key) return;
  shown = game;
  byId("board").hidden = !turn.board_known;
  board.show(boardAfter(game, number));
  if (!claim) return;
  claim.hidden = Boolean(openDispute());
  reply.hidden = decision.hidden = !openDispute();
  byId("by-rules").textContent = turn.score;
  byId("as-called").textContent = turn.written_score ?? "";
  byId("stands").hidden = turn.written_score === null;
}

if (claim) {
  const forget = [claim, reply, decision].map((form) =>
    rememberForm(form, `${form.id}:${live.game.id}:${key}`),
  );
  for (const form of [claim, reply, decision]) offerNames(form, [form.by]);
  const say = (form, change) =>
    live.save({ ...change, text: form.text.value }, shown.receipt, { by: form.by.value.trim() });
  claim.onsubmit = guarded(() => say(claim, { do: "claim", number }));
  reply.onsubmit = guarded(() => say(reply, { do: "reply", dispute: openDispute().dispute }));
  decision.score.oninput = () => {
    decision.counts.value = "other";
  };
  decision.onsubmit = guarded(() => {
    const counts = decision.counts.value;
    decision.score.required = counts === "other";
    if (!decision.reportValidity()) return null;
    const scores = { nothing: 0, other: numberIn(decision.score) };
    const change = {
      do: "decide",
      dispute: openDispute().dispute,
      text: decision.text.value.trim() || (counts === "stands" ? "It stands." : "Agreed."),
      score: scores[counts] ?? null,
      stands: counts === "stands",
      by_rules: counts === "rules",
    };
    const by = decision.by.value.trim();
    return live.confirm("Record this decision?", change, "Decide", shown.receipt, by);
  });
  decision.addEventListener("change", () => {
    decision.score.required = false;
  });
  live.onSaved = (change) => {
    const index = ["claim", "reply", "decide"].indexOf(change.do);
    forget[index]?.();
    [claim, reply, decision][index]?.reset();
  };
}
followPage(live, redraw);
