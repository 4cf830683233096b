// The view of the gender test sets. Each share leads to the segments behind it.
"use strict";

const linkedOutcomes = (table) => linked(table, (model, outcome, place, column) => {
  const [group, cell] = [table.rows[place][1], data.cells.find((each) => each.model === model && table.title === `${each.corpus} ${each.pair}: outcomes`)];
  return column > 2 && segmentsLink(cell, { show: `gender ${outcome}${group === "all" ? "" : ` ${group}`}` });
});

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
