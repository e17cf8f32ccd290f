// Buttons for known names. A tap puts a name in the next empty seat, and another takes it out.

export function offerNames(form, seats) {
  const chips = [...form.querySelectorAll("[data-name]")];
  const seatOf = (chip) => seats.find((seat) => seat.value.trim() === chip.dataset.name);
  const show = () => {
    for (const chip of chips) chip.setAttribute("aria-pressed", Boolean(seatOf(chip)));
  };
  for (const chip of chips) {
    chip.onclick = () => {
      const own = seatOf(chip);
      const seat = own ?? seats.find((each) => seats.length === 1 || !each.value.trim());
      if (!seat) return;
      seat.value = own ? "" : chip.dataset.name;
      seat.dispatchEvent(new Event("input", { bubbles: true }));
    };
  }
  form.addEventListener("input", show);
  form.addEventListener("reset", () => setTimeout(show));
  show();
}
