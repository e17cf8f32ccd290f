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

const fieldsIn = (root) => [
  ...root.querySelectorAll(":is(input, select, textarea)[name]:not([type=file])"),
];
const isTicked = (field) => ["checkbox", "radio"].includes(field.type);
const idOf = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const propertyOf = (field) => (isTicked(field) ? "checked" : "value");

export function isChanged(field) {
  if (isTicked(field)) return field.checked !== field.defaultChecked;
  if (!field.options) return field.value !== field.defaultValue;
  const usual = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
  return field.value !== usual?.value;
}

// Return the values of the named fields inside `root` that the user has changed.
export function changesIn(root) {
  const changed = fieldsIn(root).filter(isChanged);
  return Object.fromEntries(changed.map((field) => [idOf(field), field[propertyOf(field)]]));
}

// Put the values from `changesIn` into the fields, except for any that the user has already changed.
export function restoreChanges(root, changes) {
  for (const field of fieldsIn(root)) {
    if (idOf(field) in changes && !isChanged(field))
      field[propertyOf(field)] = changes[idOf(field)];
  }
}

// Restore a form's named fields, and save them as they change. Only the fields that the user
// changed are saved, because the page's defaults for the rest may be different next time. Return a
// function that forgets the saved values.
export function rememberForm(form, key) {
  restoreChanges(form, recall(key, {}));
  const save = () => {
    const changes = changesIn(form);
    remember(key, Object.keys(changes).length ? changes : null);
  };
  save();
  form.addEventListener("input", save);
  return () => remember(key, null);
}

// Return a random string. `crypto.randomUUID` needs HTTPS, which phones at the table do not have.
export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
