// The view of one direction's board, with a row for each model.
//
// A column of the board is an object: its `name`, its `need`, and `entryOf`, which gives its entry for a cell.
// Its `heading` is its name, unless it adds an n.
"use strict";

// Where not all of the columns fit, they are taken in this order.
const NEED = { always: 0, standing: 1, quality: 2, warning: 3, usage: 4, rate: 5, detail: 6 };

// Link some content to a cell's segments, if the texts were published.
function linkedToSegments(cell, content, changes) {
  return cell.files ? el("a", { href: segmentsLink(cell, changes) }, content) : content;
}

function modelEntry(cell) {
  return { show: linkedToSegments(cell, breakable(cell.model)), sort: cell.model };
}

// Show a cell's score with its interval. A rate of errors leads to the segments that have them.
function scoreEntry(cell, metric) {
  const score = cell.scores[metric];
  if (!score) return MISSING;
  let text = formatScore(metric, score.value);
  if (score.ci) {
    const [low, high] = score.ci;
    text += ` [${formatScore(metric, low)}, ${formatScore(metric, high)}]`;
  }
  const hasErrorsToShow = cell.files && countsErrors(metric) && score.value > 0;
  if (!hasErrorsToShow) return text;
  return { show: linkedToSegments(cell, figure(text), { show: `error ${metric}` }), sort: score.value };
}

function scoreDot(score) {
  return [score.value, ...(score.ci ?? [score.value, score.value])];
}

// Draw a score as a dot on the bar of its interval.
function intervalEntry(score, percentAt) {
  return score ? { show: dotOnBar(scoreDot(score), percentAt), sort: score.value } : MISSING;
}

// Show the range of ranks that a model may have.
function rankEntry(rank) {
  if (!rank) return MISSING;
  const range = rank.best === rank.worst ? rank.best : `${rank.best}–${rank.worst}`;
  return { show: range, sort: rank.rank };
}

// Give BLEU's length ratio and brevity penalty, or undefined if the cell was not scored with BLEU.
function lengthText(cell) {
  const bleu = Object.values(cell.scores).find((score) => "length_ratio" in score);
  if (!bleu) return undefined;
  return `${bleu.length_ratio.toFixed(3)} (${bleu.brevity_penalty.toFixed(3)})`;
}

// Show how many of a cell's segments were flagged, and the lowest level of support if a language lacks the full one.
function biasEntry(cell) {
  const { bias } = cell;
  if (!bias) return "not checked";
  if (!bias.checked) return "not measured";
  const levels = [...bias.support, ...(bias.source_support ?? [])].map((support) => support.level);
  const lowestLevel = ["encoder", "basic"].find((level) => levels.includes(level));
  let text = `${bias.flagged.count} of ${bias.checked}`;
  if (lowestLevel) text += ` (${lowestLevel})`;
  return { show: linkedToSegments(cell, text, { show: "flagged" }), sort: bias.flagged.rate };
}

// List how many segments have each problem, among them being truncated or unscored by the metric.
function problemsEntry(cell, metric) {
  const score = cell.scores[metric];
  const counts = { ...cell.problems, truncated: score?.truncated, split: score?.split, unscored: score?.unscored };
  const content = [];
  let total = 0;
  for (const [problem, count] of Object.entries(counts)) {
    if (!count) continue;
    if (content.length > 0) content.push(", ");
    const text = `${count} ${problem.replace("_", " ")}`;
    // The list of segments has no filter for those that were truncated or split.
    const hasFilter = !["truncated", "split"].includes(problem);
    content.push(hasFilter ? linkedToSegments(cell, text, { show: problem }) : text);
    total += count;
  }
  return { show: content.length > 0 ? content : "none", sort: total, long: true };
}

// Give the number of segments that a cell's score is on. Without that score, it is all of the cell's segments.
function scoredSize(cell, metric) {
  return cell.scores[metric]?.segments ?? cell.segments;
}

// Make a column say if its figures are on other segments than the board's n: in its heading, or beside each figure.
// The column's `sizeOf` gives the number of segments behind a cell's figure, or undefined if it has no figure.
function withSizes(column, cells, metric) {
  const { name, entryOf, sizeOf } = column;
  const cellsWithFigure = cells.filter((cell) => sizeOf(cell) !== undefined);
  if (cellsWithFigure.every((cell) => sizeOf(cell) === scoredSize(cell, metric))) return column;
  const sizes = [...new Set(cellsWithFigure.map(sizeOf))];
  if (sizes.length === 1) return { ...column, heading: `${name} (n=${sizes[0]})` };
  return { ...column, entryOf: (cell) => entryWithSize(entryOf(cell), sizeOf(cell)) };
}

// Add the number of segments to a table's entry, if it has one.
function entryWithSize(entry, size) {
  if (size === undefined) return entry;
  if (typeof entry === "string") return `${entry} (n=${size})`;
  return { ...entry, show: [entry.show, el("small", {}, ` (n=${size})`)] };
}

// Give the columns of the model's name, and of its score and rank on the chosen metric.
function rankingColumns(board, cells, metric) {
  const scores = cells.map((cell) => cell.scores[metric]).filter(Boolean);
  const percentAt = axisOver(scores.flatMap(scoreDot));
  const rankOf = (cell) => rankOn(board, metric, cell.model);
  return [
    { name: "Model", need: NEED.always, entryOf: modelEntry },
    { name: data.metrics[metric].label, need: NEED.always, entryOf: (cell) => scoreEntry(cell, metric) },
    { name: "Interval", need: NEED.usage, entryOf: (cell) => intervalEntry(cell.scores[metric], percentAt) },
    { name: "Rank", need: NEED.standing, entryOf: (cell) => rankEntry(rankOf(cell)) },
    { name: "Cluster", need: NEED.usage, entryOf: (cell) => String(rankOf(cell)?.cluster ?? MISSING) },
    { name: "n", need: NEED.standing, entryOf: (cell) => String(scoredSize(cell, metric)) },
  ];
}

// Give the columns of the other metrics: those of quality, or else the rates.
function metricColumns(cells, chosen, areRates) {
  const metrics = Object.keys(data.metrics).filter((metric) => {
    return metric !== chosen && data.metrics[metric].rate === areRates && cells.some((cell) => cell.scores[metric]);
  });
  return metrics.map((metric) => ({
    name: data.metrics[metric].label,
    need: areRates ? NEED.rate : NEED.quality,
    entryOf: (cell) => scoreEntry(cell, metric),
    sizeOf: (cell) => cell.scores[metric]?.segments,
  }));
}

// Give the columns of cost, tokens and latency that any of the cells has.
function usageColumns(cells) {
  const names = new Set(cells.flatMap((cell) => Object.keys(cell.usageTexts)));
  return [...names].map((name) => ({ name, need: NEED.usage, entryOf: (cell) => cell.usageTexts[name] ?? MISSING }));
}

// Give the columns that follow the rank: the other metrics, and whatever else these cells have.
function detailColumns(cells, metric) {
  const columns = [
    ...metricColumns(cells, metric, false),
    data.cells.some((cell) => cell.bias) && { name: "Bias flags", need: NEED.warning, entryOf: biasEntry },
    ...usageColumns(cells),
    ...metricColumns(cells, metric, true),
    {
      name: "Raw",
      need: NEED.detail,
      entryOf: (cell) => formatScore(metric, cell.raw[metric]),
      sizeOf: (cell) => cell.rawSegments[metric],
    },
    cells.some(lengthText) && {
      name: "Length ratio (BP)",
      need: NEED.detail,
      entryOf: (cell) => lengthText(cell) ?? MISSING,
      sizeOf: (cell) => (lengthText(cell) ? cell.segments : undefined),
    },
    cells.some((cell) => cell.segments_per_second) && {
      name: "Segments/s",
      need: NEED.detail,
      entryOf: (cell) => cell.segments_per_second?.toFixed(1) ?? MISSING,
    },
    {
      name: "Problems",
      need: NEED.warning,
      entryOf: (cell) => problemsEntry(cell, metric),
      sizeOf: (cell) => cell.segments,
    },
  ];
  return columns.filter(Boolean).map((column) => (column.sizeOf ? withSizes(column, cells, metric) : column));
}

// Show the rows of the models that are searched for, below the choice of columns.
function boardTable(board, cells, metric) {
  function tableOf(columns, ofCells = cells) {
    const header = columns.map((column) => column.heading ?? column.name);
    return sortableTable("Board", header, ofCells.map((cell) => columns.map((column) => column.entryOf(cell))));
  }
  const columns = [...rankingColumns(board, cells, metric), ...detailColumns(cells, metric)];
  const shown = shownColumns(columns, tableOf);
  const query = state().name ?? "";
  const found = cells.filter((cell) => cell.model.toLowerCase().includes(query.toLowerCase()));
  return [
    el("div", { class: "titled" }, columnChoice(columns, shown), latexLink(board.latex)),
    tableOf(shown, found),
    found.length === 0 && note(`No model's name has “${query}”.`),
  ];
}

// Say which model scores best and which cannot be told apart from it, with a link that compares the first two.
function boardVerdict(board, metric) {
  const ranks = board.ranks.filter((rank) => rank.metric === metric);
  if (ranks.length === 0) return "The models share no segment that this metric has scored, so there are no ranks.";
  if (ranks.length === 1) return "Only one model has this metric in this direction.";
  const [first, second] = ranks;
  const leader = el("strong", {}, el("bdi", {}, first.name));
  const claim = second.rank === 1 ? " shares the best score" : " scores best";
  const tied = board.tied[metric];
  const basis = `on ${formatCount(first.segments)} shared segments`;
  const certainty = tied.length > 0
    ? `, but ${basis} it cannot be told apart from ${tied.join(", ")}.`
    : `, ahead of every other model ${basis}.`;
  const noFilters = { show: "", find: "", order: "", sort: "" };
  const href = link({ view: "compare", model: first.name, other: second.name, ...noFilters });
  return [leader, claim, certainty, " ", el("a", { href }, "See where they differ.")];
}

// Name the models that have no score on this metric, and those that did not run this direction at all.
function leftOutNotes(cells, metric) {
  const unscored = cells.filter((cell) => !cell.scores[metric]).map((cell) => cell.model);
  const absent = data.models.filter((model) => !cells.some((cell) => cell.model === model));
  return [
    unscored.length > 0 && note(`Not ranked, for lack of ${data.metrics[metric].name}: ${unscored.join(", ")}.`),
    absent.length > 0 && note(`Not run in this direction: ${absent.join(", ")}.`),
  ];
}

// Show the chosen direction's board on the chosen metric, and the overall rank if there are several directions.
function boardView() {
  const board = currentBoard();
  const metric = currentMetric();
  const lastPlace = data.models.length + 1;
  const placeOf = (cell) => rankOn(board, metric, cell.model)?.rank ?? lastPlace;
  const cells = cellsOf(board).sort((a, b) => placeOf(a) - placeOf(b));
  const signatures = cells.map((cell) => note(`${cell.model}: ${cell.scores[metric]?.signature ?? MISSING}`));
  return [
    el("h2", {}, "Which model should I use?"),
    el("div", { class: "controls compact" }, boardChoice(), metricChoice(), searchBox("Find a model", "name")),
    answer(boardVerdict(board, metric)),
    boardTable(board, cells, metric),
    leftOutNotes(cells, metric),
    board.errorTypes.map((text) => note(text)),
    note(
      `${data.legend} Each score, rate and rank is on the segments that the models share for it; ` +
      "raw scores and counts are on all of a model's own.",
    ),
    collapsed("Signatures", signatures),
    chart(`cost-${metric}`, "Quality against cost"),
    chart(`series-${metric}`, "Score against training step, for each series of checkpoints"),
    board.tables.map(tableSection),
    data.boards.length > 1 && tableSection(data.overall[metric]),
  ];
}
