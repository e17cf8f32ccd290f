// The first rows of a table, with a menu over each column and one for the kind of row.

import { el, field, name, pageData } from "../dom.js";

const capitalized = (text) => text[0].toUpperCase() + text.slice(1);

// Return the table with its menus. `onChange({ columns, rows })` is called when a menu changes.
export function columnMenus({ headings, rows, proposal }, onChange) {
  const roles = headings.map((heading, at) =>
    el(
      "select",
      { "aria-label": `Column ${at + 1}${heading && `, ${heading}`}`, "data-key": `column-${at}` },
      pageData.column_roles.map(
        ([role]) => new Option(role, role, false, role === (proposal.columns[at] ?? "skip")),
      ),
    ),
  );
  const kind = el(
    "select",
    { "data-key": "rows" },
    pageData.row_kinds.map(
      ([word, meaning]) => new Option(capitalized(meaning), word, false, word === proposal.rows),
    ),
  );
  const line = (tag, cells) =>
    el(
      "tr",
      headings.map((_, at) => el(tag, name(cells[at] ?? ""))),
    );
  const menus = el(
    "tr",
    roles.map((menu) => el("td", menu)),
  );
  const body = rows.slice(0, 4).map((cells) => line("td", cells));
  const meanings = pageData.column_roles.map(([role, meaning]) =>
    el("li", el("b", role), `: ${meaning}`),
  );
  const onchange = () => onChange({ columns: roles.map((menu) => menu.value), rows: kind.value });
  return el(
    "div.column-menus",
    { onchange },
    el(
      "p.muted",
      "Check what each column holds.",
      headings.length > 3 && " Slide to see them all.",
    ),
    el("div.slides", el("table", el("thead", menus, line("th", headings)), el("tbody", body))),
    field("The rows", kind),
    el("details", el("summary", "What the words mean"), el("ul", meanings)),
  );
}
