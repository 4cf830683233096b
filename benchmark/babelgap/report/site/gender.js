// The view of the gender test sets. Each share leads to the segments behind it.
"use strict";

function linkedOutcomes(table) {
  const rows = table.rows.map(([model, group, size, ...shares]) => {
    const cell = data.cells.find((each) => each.model === model && table.title === `${each.corpus} ${each.pair}: outcomes`);
    return [model, group, size, ...shares.map((text, column) => {
      const outcome = table.header[3 + column];
      const href = segmentsLink(cell, { show: `gender ${outcome}${group === "all" ? "" : ` ${group}`}` });
      return cell.files && cell.gender.rates[group][outcome].count ? { show: el("a", { href }, figure(text)), sort: parseFloat(text) } : text;
    })];
  });
  return { ...table, rows };
}

function genderView() {
  return [
    el("h2", {}, "Does it get women wrong more often than men?"),
    note("These sentences have known answers. F − M is feminine minus masculine; a gap whose interval holds 0 may be chance. Undecided means that the translation shows neither gender."),
    data.gender.map((table) => tableSection(table.title.endsWith(": outcomes") ? linkedOutcomes(table) : table)),
  ];
}

// The values of `show` that pick segments by their outcome.
function genderFilters(cell) {
  return Object.entries(cell.gender?.rates ?? {}).flatMap(([group, rates]) => Object.keys(rates).map((outcome) =>
    (group === "all" ? [`gender ${outcome}`, `Gender: ${outcome}`] : [`gender ${outcome} ${group}`, `Gender: ${outcome}, ${group}`])));
}

const hasOutcome = (found, show) => found && [`gender ${found.outcome}`, `gender ${found.outcome} ${found.gender}`, `gender ${found.outcome} ${found.role}`].includes(show);
