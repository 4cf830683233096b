// Which of a board's columns are shown. The address names them in `columns`, or else those that fit are.
"use strict";

const SEPARATOR = "|";
const LEAST_ROOM = 900; // pixels. On a narrower screen, the board scrolls sideways

// Give the columns that fit the page, by measuring a table that has all of them. The most needed are taken first.
function fittingColumns(columns, wholeTable) {
  const frame = el("div", { class: "measured" }, wholeTable);
  const main = document.querySelector("main");
  main.append(frame);
  const widths = [...frame.querySelectorAll("thead th")].map((heading) => heading.getBoundingClientRect().width);
  const padding = parseFloat(getComputedStyle(main).paddingLeft);
  let room = Math.max(LEAST_ROOM, main.clientWidth - 2 * padding);
  frame.remove();

  const fitting = new Set();
  for (const column of columns.toSorted((a, b) => a.need - b.need)) {
    const width = widths[columns.indexOf(column)];
    if (width <= room || column.need === NEED.always) {
      fitting.add(column);
      room -= width;
    }
  }
  return columns.filter((column) => fitting.has(column));
}

// Give the columns that the address asks for, or those that fit. `tableOf` makes a table of some columns.
function shownColumns(columns, tableOf) {
  const asked = state().columns?.split(SEPARATOR);
  if (!asked) return fittingColumns(columns, tableOf(columns));
  return columns.filter((column) => column.need === NEED.always || asked.includes(column.name));
}

// Make the folded list of checkboxes, one for each column that can be left out.
function columnChoice(columns, shown) {
  const boxes = columns.filter((column) => column.need !== NEED.always).map((column) => {
    function onchange(event) {
      const chosen = columns.filter((other) => (other === column ? event.target.checked : shown.includes(other)));
      goTo({ columns: chosen.map((other) => other.name).join(SEPARATOR) });
    }
    const attributes = { id: `column-${column.name}`, type: "checkbox", checked: shown.includes(column), onchange };
    return el("label", {}, el("input", attributes), column.name);
  });
  const isInUse = document.activeElement.id.startsWith("column-");
  const summary = el("summary", {}, `Columns: ${shown.length} of ${columns.length}`);
  return el("details", { class: "columns", open: isInUse }, summary, boxes);
}
