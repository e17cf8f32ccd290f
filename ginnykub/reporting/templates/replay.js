// Every turn is in the page already. This only chooses what is shown.
(() => {
  const slider = document.getElementById("slider");
  const last = Number(slider.max);
  const all = (selector) => document.querySelectorAll(selector);
  let current = last;

  function show(turn, better = false) {
    current = slider.value = Math.max(0, Math.min(last, turn));
    for (const group of all("[data-laid]")) {
      const laid = Number(group.dataset.laid);
      group.classList.toggle("off", laid > current - better);
      group.classList.toggle("gk-new", laid === current && laid > 0);
    }
    for (const group of all("[data-better]")) {
      group.classList.toggle("off", !better || Number(group.dataset.better) !== current);
    }
    for (const panel of all("[data-panel]")) panel.hidden = Number(panel.dataset.panel) !== current;
    for (const row of all("[data-go]")) row.classList.toggle("current", Number(row.dataset.go) === current);
    for (const button of all("button.better")) button.setAttribute("aria-pressed", better);
  }

  function step(turn) {
    show(turn);
    history.replaceState(null, "", `#turn-${current}`);
  }

  function jump(turn) {
    step(turn);
    document.getElementById("replay").scrollIntoView({ block: "start" });
  }

  function followLink() {
    const match = /^#turn-(\d+)$/.exec(location.hash);
    if (match) jump(Number(match[1]));
  }

  const moves = { first: () => 0, back: () => current - 1, forward: () => current + 1, last: () => last };
  for (const [id, to] of Object.entries(moves)) document.getElementById(id).onclick = () => step(to());
  slider.oninput = () => step(Number(slider.value));
  for (const row of all("[data-go]")) row.onclick = () => jump(Number(row.dataset.go));
  for (const link of all('a[href^="#turn-"]')) link.onclick = () => jump(Number(link.hash.slice(6)));
  for (const button of all("button.better")) {
    button.onclick = () => {
      show(current, button.getAttribute("aria-pressed") !== "true");
      document.querySelector("#replay svg").scrollIntoView({ block: "nearest" }); // on a phone
    };
  }
  document.addEventListener("keydown", (event) => {
    const to = { ArrowLeft: moves.back, ArrowRight: moves.forward }[event.key];
    if (to && !event.altKey && !event.metaKey) {
      event.preventDefault();
      step(to());
    }
  });
  document.addEventListener("turn-chosen", (event) => jump(event.detail));
  window.addEventListener("hashchange", followLink);
  show(last);
  followLink();
})();
