// Tables that sort by any column.
//
// An entry of a table is a string, or an object: `show` is its content, `sort` is the value that it sorts by, and
// `long` lets it wrap. ("Cell" is kept for one model on one direction.)
"use strict";

const LONG_ENTRY = 60; // characters. A longer entry wraps
const MOST_UNSTACKED_COLUMNS = 7; // with more, each interval goes below its figure

// Show a figure with its interval or deviation in a quieter type. Any other text stays as it is.
function figure(text) {
  const parts = /^(?<number>[-+]?[\d.]+%?)(?<detail> [[±(].*)$/.exec(text);
  if (!parts) return text;
  return [parts.groups.number, el("small", {}, parts.groups.detail)];
}

// Turn an entry that is a string into an object. The first column has names, even if one looks like a number.
function asEntryObject(entry, column) {
  if (typeof entry !== "string") return entry;
  const isName = column === 0;
  let sort = entry;
  if (entry === MISSING) {
    sort = undefined;
  } else if (!isName && /^[-+]?\d/.test(entry)) {
    sort = parseFloat(entry);
  }
  return { show: isName ? entry : figure(entry), sort, long: entry.length > LONG_ENTRY };
}

// Make a table's row, whose first entry is its heading.
function tableRow([heading, ...entries], alignments) {
  const rest = entries.map((entry, place) => {
    return el("td", { class: entry.long ? "long" : alignments[place + 1] }, entry.show);
  });
  const name = typeof heading.show === "string" ? breakable(heading.show) : heading.show;
  return el("tr", {}, el("th", { scope: "row" }, name), rest);
}

// Give the class of a column: "number" if all that it has are figures, which then line up on the right.
function alignmentOf(entries, column) {
  const present = entries.map((row) => row[column]).filter((entry) => entry.sort !== undefined);
  const hasOnlyFigures = present.every((entry) => typeof entry.sort === "number" && !entry.long);
  return column > 0 && hasOnlyFigures && "number";
}

// Compare two values for sorting "up" or "down". What is missing sorts last, whichever way.
function compareForSorting(a, b, way) {
  if (a === undefined && b === undefined) return 0;
  if (a === undefined) return 1;
  if (b === undefined) return -1;
  const areNumbers = typeof a === "number" && typeof b === "number";
  const ascending = areNumbers ? a - b : String(a).localeCompare(String(b));
  return way === "up" ? ascending : -ascending;
}

// Make a table with a button in each heading that sorts by that column. It starts sorted as the address says.
function sortableTable(title, header, rows) {
  const entries = rows.map((row) => row.map(asEntryObject));
  const alignments = header.map((_, column) => alignmentOf(entries, column));
  const rowElements = entries.map((row) => tableRow(row, alignments));
  const body = el("tbody", {}, rowElements);
  const headings = header.map((name, column) => {
    const button = el("button", { onclick: () => onHeadingClick(column) }, name);
    return el("th", { scope: "col", class: alignments[column] }, button);
  });
  const sortKey = (column, way) => `${title}|${header[column]}|${way}`;

  function sortBy(column, way) {
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", way === "up" ? "ascending" : "descending");
    const values = entries.map((row) => row[column].sort);
    const places = [...values.keys()].sort((a, b) => compareForSorting(values[a], values[b], way));
    body.append(...places.map((place) => rowElements[place]));
  }

  function onHeadingClick(column) {
    const way = headings[column].getAttribute("aria-sort") === "ascending" ? "down" : "up";
    pin({ sort: sortKey(column, way), metric: currentMetric() ?? "", board: currentBoardName() });
    sortBy(column, way);
  }

  for (const column of header.keys()) {
    for (const way of ["up", "down"]) {
      if (state().sort === sortKey(column, way)) sortBy(column, way);
    }
  }
  const isStacked = header.length > MOST_UNSTACKED_COLUMNS || title === "Board";
  const head = el("thead", {}, el("tr", {}, headings));
  return scrolling(title, el("table", { class: isStacked && "stacked" }, head, body));
}

// Give a copy of a table in which figures above 0 link to their segments, if the texts were published.
// `addressOf` gets a figure's row, the row's place, its column and its heading. It gives null for no link.
function withLinks(table, addressOf) {
  function linkedEntry(text, row, place, column) {
    const value = parseFloat(text);
    const hasSegments = column > 0 && value > 0 && data.cells[0].files;
    if (!hasSegments) return text;
    const href = addressOf({ row, place, column, heading: table.header[column] });
    return href ? { show: el("a", { href }, figure(text)), sort: value } : text;
  }
  const rows = table.rows.map((row, place) => row.map((text, column) => linkedEntry(text, row, place, column)));
  return { ...table, rows };
}

// Show a table under its title, and then its notes, which are folded away if there are several.
function tableSection(table) {
  const notes = table.notes.map(note);
  return [
    el("div", { class: "titled" }, el("h3", {}, table.title), latexLink(table.latex)),
    sortableTable(table.title, table.header, table.rows),
    notes.length > 1 ? collapsed("What these figures cover", notes) : notes,
  ];
}
