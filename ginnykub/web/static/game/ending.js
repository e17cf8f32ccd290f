// The form for the end of a game: each player's last rack, as tiles or as points.

import { ask, Refusal } from "../api.js";
import { pickRack, tileRow } from "../cards.js";
import { button, byId, el, field, fill, link, name, numberIn, numberInput } from "../dom.js";
import { recall, remember } from "../memory.js";
import { guarded } from "../messages.js";
import { tilesAfter } from "./sheet.js";

export const endingKey = (game) => `ending:${game.id}`;

export function endingPanel(live) {
  const { game } = live;
  const blank = () => game.players.map(() => null);
  const stored = game.end ?? { left: blank(), final: blank(), agreed: false };
  // Only what this phone changed is saved, so that each player can enter their own rack.
  const own = recall(endingKey(game), { left: {}, final: {} });
  const left = Object.assign([...stored.left], own.left);
  const final = Object.assign([...stored.final], own.final);
  const stop = el("input", { type: "checkbox", checked: own.agreed ?? stored.agreed });
  const ending = () => ({ left, final, agreed: stop.checked });
  const changed = (values, old) =>
    Object.fromEntries([...values.entries()].filter(([seat, value]) => value !== old[seat]));
  const save = () =>
    remember(endingKey(game), {
      left: changed(left, stored.left),
      final: changed(final, stored.final),
      agreed: stop.checked === stored.agreed ? null : stop.checked,
    });
  const onBoard = game.players.length === 2 ? Object.values(tilesAfter(game, Infinity)) : [];
  const offers = []; // for each seat, a function that shows a deduced rack, or hides it if null

  // Offer each last rack that follows from the rest. It is entered only if the user accepts it.
  async function offerDeducedRacks() {
    const asked = JSON.stringify(left);
    for (const offer of offers) offer(null);
    try {
      const { racks } = await ask(`/drafts${live.path}/last-racks`, {
        receipt: live.game.receipt,
        left,
      });
      if (asked !== JSON.stringify(left)) return;
      for (const [seat, rack] of racks.entries())
        offers[seat](Array.isArray(left[seat]) ? null : rack);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // the form works without the offer
    }
  }

  function rackRow(player, seat) {
    const hasTiles = () => Array.isArray(left[seat]);
    const points = numberInput(hasTiles() ? null : left[seat], { placeholder: "or points" });
    points.setAttribute("aria-label", `What ${player}'s last rack is worth`);
    points.dataset.key = `left-${seat}`;
    const tiles = button("", null, { "aria-label": `${player}'s last tiles` });
    const show = () => {
      const chosen = hasTiles() && (left[seat].length ? tileRow(left[seat]) : "No tiles left");
      fill(tiles, chosen || "Choose tiles");
    };
    const enter = (rack) => {
      left[seat] = rack;
      points.value = "";
      show();
      save();
      offerDeducedRacks();
    };
    const offered = el("div.rack-row.deduced", { "aria-live": "polite" });
    offers[seat] = (rack) =>
      fill(
        offered,
        rack && [
          el(
            "p",
            el("span.muted", "From the rest of the game: "),
            rack.tiles.length ? tileRow(rack.tiles) : "no tiles",
            (left[seat] ?? rack.value) !== rack.value &&
              el("b", ` That is worth ${rack.value}, not ${left[seat]}.`),
          ),
          button("Use this", () => enter(rack.tiles), {
            "aria-label": `Use this as ${player}'s last rack`,
          }),
        ],
      );
    tiles.onclick = async () => {
      const rack = await pickRack(`${player}'s last rack`, hasTiles() ? left[seat] : [], onBoard);
      if (!rack) return;
      enter(rack);
      // The panel may have been replaced while the dialog was open.
      if (!tiles.isConnected) fill(byId("panel"), endingPanel(live));
    };
    points.oninput = () => {
      left[seat] = numberIn(points);
      show();
      offerDeducedRacks();
    };
    show();
    return el("div.field", name(player), el("div.rack-row", tiles, points), offered);
  }

  function totalRow(player, seat) {
    const total = numberInput(final[seat], { min: -100000, inputMode: "" });
    total.dataset.key = `final-${seat}`;
    total.oninput = () => {
      final[seat] = numberIn(total);
    };
    return field(name(player), total);
  }

  const title = game.end ? "Change the end?" : "End the game?";
  const onsubmit = guarded(() =>
    live.confirm(title, { do: "end", ...ending() }, "Save the result"),
  );
  const rackRows = game.players.map(rackRow);
  offerDeducedRacks();
  return el(
    "form.ending",
    { onsubmit, oninput: save },
    el(
      "div.scrolling",
      el("h2", "The last racks"),
      el("p.muted", "Each player loses what is left on their rack."),
      rackRows,
      el("label.tick", stop, "We agreed to stop early"),
      el(
        "details",
        { open: Object.keys(own.final).length > 0 },
        el("summary", "Totals on a paper sheet (optional)"),
        game.players.map(totalRow),
      ),
    ),
    el("div.actions", link("Cancel", "#"), el("button.main", "See the result")),
  );
}
