// The entry point of a report's script. It starts the replay, the still boards and the charts.

import { Board } from "./board.js";
import { drawCharts } from "./charts.js";
import { byId } from "./elements.js";
import { Replay } from "./replay.js";

const replay = byId("replay") && new Replay();
const redrawCharts = () => drawCharts((turn) => replay?.jump(turn));

for (const root of document.querySelectorAll("[data-picture]")) {
  new Board(root).show(JSON.parse(root.dataset.picture));
}
for (const hint of document.querySelectorAll(".slide-hint")) {
  const frame = hint.nextElementSibling;
  new ResizeObserver(() => {
    hint.hidden = frame.scrollWidth <= frame.clientWidth;
  }).observe(frame);
}
redrawCharts();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redrawCharts);
document.addEventListener("parts-replaced", () => {
  replay?.refresh();
  redrawCharts();
});
