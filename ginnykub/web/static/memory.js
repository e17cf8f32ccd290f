// Saves half-entered input in the browser, so that it survives a reload or a lost connection.

export function recall(key, otherwise = null) {
  try {
    return JSON.parse(localStorage.getItem(`ginnykub:${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

// Save a value, or forget it if it is null, and return whether that worked. In a browser with no
// storage, only this protection against reloads is lost.
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`ginnykub:${key}`);
    else localStorage.setItem(`ginnykub:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Restore a form's named fields, and save them as they change. Only the fields that the user
// changed are saved, because the page's defaults for the rest may be different next time. Return a
// function that forgets the saved values.
export function rememberForm(form, key) {
  const fields = () => [...form.elements].filter((each) => each.name && each.type !== "file");
  const isTicked = (each) => ["checkbox", "radio"].includes(each.type);
  const idOf = (each) => (isTicked(each) ? `${each.name}=${each.value}` : each.name);
  const isChanged = (each) => {
    if (isTicked(each)) return each.checked !== each.defaultChecked;
    if (!each.options) return each.value !== each.defaultValue;
    const usual = [...each.options].find((option) => option.defaultSelected) ?? each.options[0];
    return each.value !== usual?.value;
  };
  const saved = recall(key, {});
  for (const each of fields()) {
    const isTypedAlready = isChanged(each); // it was typed before this script had loaded
    if (idOf(each) in saved && !isTypedAlready)
      each[isTicked(each) ? "checked" : "value"] = saved[idOf(each)];
  }
  const save = () => {
    const values = fields()
      .filter(isChanged)
      .map((each) => [idOf(each), isTicked(each) ? each.checked : each.value]);
    remember(key, values.length ? Object.fromEntries(values) : null);
  };
  save();
  form.addEventListener("input", save);
  return () => remember(key, null);
}

// Return a random string. `crypto.randomUUID` needs HTTPS, which phones at the table do not have.
export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
