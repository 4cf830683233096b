// Which segments a list shows, and in what order. The address says so in `show`, `find` and `order`.
"use strict";

// This opens a value of `show` that picks a domain or a band of lengths, in the view of two models.
const SLICE = "slice ";

// Give a system's score for a segment on the chosen metric, turned so that higher is better. Without one, undefined.
function orientedScore(system, place) {
  const metric = currentMetric();
  const score = system.scores[metric]?.[place];
  if (isMissing(system, place) || score === null || score === undefined) return undefined;
  return data.metrics[metric].higher ? score : -score;
}

// Give by how much a row's first system is better than its last, or undefined if either has no score.
function leadOf({ systems, place }) {
  const lead = orientedScore(systems[0], place) - orientedScore(systems.at(-1), place);
  return Number.isNaN(lead) ? undefined : lead;
}

// Give a row's lead, weighed by its length, since a long segment counts for more in a score.
function weighedLeadOf(row) {
  const { source, references } = row.segment;
  return leadOf(row) * (references[0] ?? source ?? "").length;
}

// Give a key that puts first the segments that cost one model most, as `compare --explain` orders them.
// Only the costliest are stored, and the rest follow by their weighed lead.
function costKey(row, costliest, lead) {
  const rank = costliest?.indexOf(row.place) ?? -1;
  return rank >= 0 ? Number.MIN_SAFE_INTEGER + rank : lead;
}

// The row with the lowest key comes first.
const ORDERS = {
  loses: {
    label: "Where A loses most",
    needsTwoSystems: true,
    keyOf: (row) => costKey(row, row.comparison?.costToA, weighedLeadOf(row)),
  },
  wins: {
    label: "Where A wins most",
    needsTwoSystems: true,
    keyOf: (row) => costKey(row, row.comparison?.costToB, -weighedLeadOf(row)),
  },
  apart: { label: "Furthest apart", needsTwoSystems: true, keyOf: (row) => -Math.abs(leadOf(row)) },
  worst: { label: "Worst first", keyOf: (row) => orientedScore(row.systems[0], row.place) },
  best: { label: "Best first", keyOf: (row) => -orientedScore(row.systems[0], row.place) },
  corpus: { label: "As in the corpus", keyOf: () => 0 },
};

// Give the names of the orders that a list can be in.
function possibleOrders(hasTwoSystems) {
  if (data.metric === null) return ["corpus"];
  return Object.keys(ORDERS).filter((name) => hasTwoSystems || !ORDERS[name].needsTwoSystems);
}

// Sort rows in one of the ORDERS. Those that lack a score come last.
function sortedRows(rows, order) {
  const keyedRows = rows.map((row) => {
    const key = ORDERS[order].keyOf(row);
    return { row, key: Number.isFinite(key) ? key : Number.MAX_VALUE };
  });
  keyedRows.sort((a, b) => a.key - b.key);
  return keyedRows.map(({ row }) => row);
}

// Tell whether a value of `show`, such as "flagged", "error number" or "empty", picks a system's segment.
function isPicked(system, place, show) {
  const [kind] = show.split(" ");
  const name = show.slice(show.indexOf(" ") + 1);
  const findingsBy = (scorer) => findingsAt(system, place).filter((finding) => finding.scorer === scorer);
  switch (kind) {
    case "flagged":
      return findingsBy("bias").length > 0;
    case "flag":
      return findingsBy("bias").some((finding) => finding.category === name);
    case "error":
      return findingsBy(name).length > 0;
    case "people":
      return chosenPeople(system, place, show).length > 0;
    case "test":
      return isExample(system.fairness[place], show);
    case "unscored":
      return !isMissing(system, place) && system.scores[currentMetric()]?.[place] === null;
    default:
      return hasOutcome(system.gender[place], show) || system.problems[place]?.includes(show);
  }
}

// Tell whether a row's source, references, translations or raw replies hold some words, in whatever case.
function containsText({ segment, place, systems }, query) {
  const folded = (text) => (text ?? "").normalize("NFC").toLowerCase();
  const outputs = systems.flatMap((system) => [system.text[place], system.raw[place]]);
  const texts = [segment.source, ...segment.references, ...outputs];
  return texts.some((text) => folded(text).includes(folded(query)));
}

// Keep the rows in which `show` picks some system, and which hold the text `find`. Either may be unset.
function filteredRows(rows, { show, find }) {
  let kept = rows;
  if (show?.startsWith(SLICE)) {
    const places = new Set(rows[0]?.comparison?.slices[show.slice(SLICE.length)]);
    kept = kept.filter((row) => places.has(row.place));
  } else if (show) {
    kept = kept.filter((row) => row.systems.some((system) => isPicked(system, row.place, show)));
  }
  if (find) kept = kept.filter((row) => containsText(row, find));
  return kept;
}

// Give the values of `show` that pick segments by their bias flags or their people, each with its label.
function biasFilters({ bias }) {
  if (!bias) return [];
  const filters = [["flagged", "Bias flags"]];
  for (const category of Object.keys(bias.categories)) {
    filters.push([`flag ${category}`, `Bias: ${category}`]);
  }
  if (bias.people) {
    for (const [heading, people] of Object.entries(PEOPLE_BY_HEADING)) {
      filters.push([`people ${people}`, `People: ${heading.toLowerCase()}`]);
    }
  }
  return filters;
}

// Give the value of `show` for each type of error that a cell was checked for, with its label.
function errorFilters(cell) {
  const metrics = Object.keys(cell.scores).filter(countsErrors);
  return metrics.map((metric) => [`error ${metric}`, data.metrics[metric].label.replace(/ %.*/, "")]);
}

// Give the value of `show` for each problem that some segment of a cell has, with its label.
function problemFilters(cell) {
  const problems = Object.keys(cell.problems).filter((problem) => cell.problems[problem]);
  return problems.map((problem) => [problem, problem.replace("_", " ")]);
}

// Give the label of each value of `show` that suits these cells. The one in use is among them even if it suits none.
function filterLabels(cells, showInUse) {
  const labels = new Map([["", "All"]]);
  if (showInUse) labels.set(showInUse, showInUse.replace(SLICE, "").replace("_", " "));
  for (const cell of cells) {
    const kinds = [biasFilters, errorFilters, genderFilters, fairnessFilters, problemFilters];
    const filters = kinds.flatMap((filtersOf) => filtersOf(cell));
    for (const [show, label] of filters) labels.set(show, label);
  }
  return labels;
}
