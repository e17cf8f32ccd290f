// Draws each figure in the page's own colours, and again when the reader's theme changes.
(() => {
  const figures = JSON.parse(document.getElementById("figures").textContent);
  const chartOf = (name) => document.getElementById(`chart-${name}`);

  function draw() {
    const { color, fontFamily } = getComputedStyle(document.body);
    const look = {
      title: { text: "" },
      font: { color, family: fontFamily, size: 12 },
      margin: { l: 10, r: 10, t: 10, b: 10 },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      dragmode: false,
    };
    for (const [name, { data, layout }] of Object.entries(figures)) {
      Plotly.react(chartOf(name), data, { ...layout, ...look }, { responsive: true, displayModeBar: false });
    }
  }

  draw();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
  for (const name of Object.keys(figures)) {
    chartOf(name).on("plotly_click", ({ points: [point] }) => {
      if (point.customdata !== undefined) {
        document.dispatchEvent(new CustomEvent("turn-chosen", { detail: Number(point.customdata) }));
      }
    });
  }
})();
