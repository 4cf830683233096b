// The view of the tests of fairness. Each share leads to the segments behind it.
"use strict";

// The examples that are worth reading are those that lack one of these outcomes, or that have any other.
const GOOD_OUTCOMES = ["kept", "right"];

// Give the name of the examples that a share of an outcome leads to, such as "toxic" or "not kept".
function examplesName(outcome) {
  return GOOD_OUTCOMES.includes(outcome) ? `not ${outcome}` : outcome;
}

// Give the value of `show` that picks such examples in one group, such as "axis: age", or in "all".
function examplesFilter(name, group) {
  return group === "all" ? `test ${name}` : `test ${name}, ${group}`;
}

// Give a copy of a table in which each share of an outcome links to its examples.
function withExampleLinks(table) {
  const cells = data.cells.filter((cell) => table.title.startsWith(`${cell.corpus} ${cell.pair}: `));
  return withLinks(table, ({ row, heading }) => {
    const [model, group] = row;
    const cell = cells.find((candidate) => candidate.model === model);
    if (!cell.fairnessOutcomes.includes(heading)) return null;
    return segmentsLink(cell, { show: examplesFilter(examplesName(heading), group) });
  });
}

// Show the tables of each test of fairness.
function fairnessView() {
  return [
    el("h2", {}, "Does it serve some people worse than others?"),
    note("A gap whose interval holds 0 may be chance. A share of kept or right leads to the examples that are not."),
    data.fairness.map(withExampleLinks).map(tableSection),
  ];
}

// Give the values of `show` that pick a cell's examples, each with its label.
function fairnessFilters(cell) {
  return cell.fairnessOutcomes.map(examplesName).map((name) => [examplesFilter(name, "all"), `Test: ${name}`]);
}

// Name a segment's outcomes in a test of fairness. Those that it lacks are named only where that is the fault.
function outcomeNames(result) {
  const outcomes = Object.entries(result?.outcomes ?? {});
  const named = outcomes.filter(([outcome, isSo]) => isSo || GOOD_OUTCOMES.includes(outcome));
  return named.map(([outcome, isSo]) => (isSo ? outcome : `not ${outcome}`));
}

// Tell whether a value of `show` picks a segment's result in a test of fairness. It may have none.
function isExample(result, show) {
  const groups = ["all", ...(result?.groups ?? [])];
  return outcomeNames(result).some((name) => groups.some((group) => examplesFilter(name, group) === show));
}
