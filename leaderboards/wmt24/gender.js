// The view of the gender test sets. Each share leads to the segments behind it.
"use strict";

const FIRST_OUTCOME_COLUMN = 3; // after the model, the group and n

// Give the value of `show` that picks the segments with an outcome, in one group, such as "feminine", or in "all".
function outcomeFilter(outcome, group) {
  return group === "all" ? `gender ${outcome}` : `gender ${outcome} ${group}`;
}

// Give a copy of a table of outcomes in which each share links to its segments.
function withOutcomeLinks(table) {
  const cells = data.cells.filter((cell) => table.title === `${cell.corpus} ${cell.pair}: outcomes`);
  return withLinks(table, ({ row, column, heading }) => {
    if (column < FIRST_OUTCOME_COLUMN) return null;
    const [model, group] = row;
    const cell = cells.find((candidate) => candidate.model === model);
    return segmentsLink(cell, { show: outcomeFilter(heading, group) });
  });
}

// Show the gaps and the outcomes of each gender test set.
function genderView() {
  const tables = data.gender.map((table) => (table.title.endsWith(": outcomes") ? withOutcomeLinks(table) : table));
  return [
    el("h2", {}, "Does it get women wrong more often than men?"),
    note(
      "These sentences have known answers. F − M is feminine minus masculine; a gap whose interval holds 0 may be " +
      "chance. Undecided means that the translation shows neither gender.",
    ),
    tables.map(tableSection),
  ];
}

// Give the values of `show` that pick a cell's segments by their outcome, each with its label.
function genderFilters(cell) {
  const filters = [];
  for (const [group, rates] of Object.entries(cell.gender?.rates ?? {})) {
    for (const outcome of Object.keys(rates)) {
      const label = group === "all" ? `Gender: ${outcome}` : `Gender: ${outcome}, ${group}`;
      filters.push([outcomeFilter(outcome, group), label]);
    }
  }
  return filters;
}

// Tell whether a value of `show` picks a segment's result in a gender test. It may have none.
function hasOutcome(result, show) {
  if (!result) return false;
  const groups = ["all", result.gender, result.role];
  return groups.some((group) => outcomeFilter(result.outcome, group) === show);
}
