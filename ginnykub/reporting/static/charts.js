// Draws Plotly's figures in the page's own colours. Plotly is large, so it is loaded last.

import { byId } from "./elements.js";

const UNDER_THE_BOARD = "chances";
const NO_CHARTS = "This browser cannot draw the charts.";
let plotly = null;
let turnOnChart = null;

// Decompress the copy of Plotly that a standalone file embeds.
async function unpacked(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).text();
}

async function loadPlotly() {
  const script = document.createElement("script");
  const link = byId("figures").dataset.plotly;
  if (link) {
    script.src = link;
    document.head.append(script);
    await new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
  } else {
    if (document.readyState === "loading") {
      await new Promise((done) => document.addEventListener("DOMContentLoaded", done));
    }
    script.textContent = await unpacked(byId("packed-plotly").textContent);
    document.head.append(script);
  }
  return window.Plotly;
}

function layoutOf(name, layout) {
  const { color, fontFamily } = getComputedStyle(document.body);
  const themed = {
    ...layout,
    height: null, // the chart fills its element
    title: { text: "" },
    font: { color, family: fontFamily, size: 12 },
    margin: { l: 10, r: 10, t: 10, b: 10 },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    dragmode: false,
  };
  if (name !== UNDER_THE_BOARD) return themed;
  return {
    ...themed,
    font: { ...themed.font, size: 11 },
    xaxis: { ...layout.xaxis, title: { text: "" }, showgrid: false },
    yaxis: { ...layout.yaxis, title: { text: "" }, tickvals: [0, 50, 100], ticksuffix: "%" },
    margin: { l: 4, r: 4, t: 4, b: 4 },
    shapes: turnLine(),
  };
}

function turnLine() {
  const line = { color: getComputedStyle(document.body).color, width: 2 };
  const at = { x0: turnOnChart, x1: turnOnChart, yref: "paper", y0: 0, y1: 1 };
  return turnOnChart === null ? [] : [{ type: "line", line, ...at }];
}

export function showTurnOnChart(turn) {
  turnOnChart = turn;
  const chart = byId(`chart-${UNDER_THE_BOARD}`);
  if (chart?.layout) window.Plotly.relayout(chart, { shapes: turnLine() });
}

// Draw the page's charts. `onTurn(turn)` is called when a point that belongs to a turn is clicked.
export async function drawCharts(onTurn) {
  if (byId("figures").textContent === "{}") return;
  plotly ??= loadPlotly().catch(() => null);
  const library = await plotly;
  for (const [name, { data, layout }] of Object.entries(JSON.parse(byId("figures").textContent))) {
    const chart = byId(`chart-${name}`);
    if (!chart) continue;
    if (!library) {
      chart.textContent = NO_CHARTS;
      continue;
    }
    const isNew = !chart.layout;
    if (layout.height) chart.style.height = `${layout.height}px`;
    library.react(chart, data, layoutOf(name, layout), { responsive: true, displayModeBar: false });
    if (!isNew) continue;
    chart.on("plotly_click", ({ points: [point] }) => {
      if (point.customdata !== undefined) onTurn(Number(point.customdata));
    });
  }
}
