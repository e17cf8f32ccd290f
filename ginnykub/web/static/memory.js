// What is half entered is kept in the browser, so that it outlasts a reload or a lost connection.

export function recall(key, otherwise = null) {
  try {
    return JSON.parse(localStorage.getItem(`ginnykub:${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

// Null forgets it. A browser that stores nothing loses only this safety net.
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`ginnykub:${key}`);
    else localStorage.setItem(`ginnykub:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Keeps what was changed in a form's named fields; the rest follow the page, whose defaults may
// have moved on since. The function that it returns forgets them.
export function keepForm(form, key) {
  const fields = () => [...form.elements].filter((each) => each.name && each.type !== "file");
  const isTicked = (each) => ["checkbox", "radio"].includes(each.type);
  const idOf = (each) => (isTicked(each) ? `${each.name}=${each.value}` : each.name);
  const isChanged = (each) => {
    if (isTicked(each)) return each.checked !== each.defaultChecked;
    if (!each.options) return each.value !== each.defaultValue;
    const usual = [...each.options].find((option) => option.defaultSelected) ?? each.options[0];
    return each.value !== usual?.value;
  };
  const kept = recall(key, {});
  for (const each of fields()) {
    const isTypedAlready = isChanged(each); // on a slow line, before this script had come
    if (idOf(each) in kept && !isTypedAlready)
      each[isTicked(each) ? "checked" : "value"] = kept[idOf(each)];
  }
  const keep = () => {
    const values = fields()
      .filter(isChanged)
      .map((each) => [idOf(each), isTicked(each) ? each.checked : each.value]);
    remember(key, values.length ? Object.fromEntries(values) : null);
  };
  keep();
  form.addEventListener("input", keep);
  return () => remember(key, null);
}

// crypto.randomUUID is only for a secure context, which a phone on the table's link is not.
export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
