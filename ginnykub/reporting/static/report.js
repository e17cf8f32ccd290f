// Starts whatever a report has: a game to step through, still boards, and charts.

import { Board } from "./board.js";
import { drawCharts } from "./charts.js";
import { byId } from "./elements.js";
import { Replay } from "./replay.js";

const replay = byId("replay") && new Replay();
const redrawCharts = () => drawCharts((turn) => replay?.jump(turn));

for (const place of document.querySelectorAll("[data-picture]")) {
  new Board(place).show(JSON.parse(place.dataset.picture));
}
redrawCharts();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redrawCharts);
document.addEventListener("parts-replaced", () => {
  replay?.refresh();
  redrawCharts();
});
