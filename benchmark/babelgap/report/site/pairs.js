// The view of two models. Every difference in it is A minus B, with the test that the board's ranks come from.
"use strict";

// A part's test of two models, turned round if it was stored as B against A. None if either lacks the metric.
function testOf(part, a, b) {
  const stored = part?.tests.find(([first, second]) => (first === a && second === b) || (first === b && second === a));
  if (!stored) return undefined;
  const [first, , delta, interval, p, significant] = stored;
  const scores = [part.scores[a], part.scores[b]];
  if (first === a) return { part, scores, delta, interval, p, significant };
  return { part, scores, delta: -delta, interval: interval && [-interval[1], -interval[0]], p, significant };
}

const signed = (metric, value) => `${value < 0 ? "-" : "+"}${format(metric, Math.abs(value))}`;
const intervalText = (metric, test) => (test.interval ? `[${test.interval.map((end) => signed(metric, end)).join(", ")}]` : MISSING);

// The test of each type of error, with the type in which the better model is furthest ahead first.
function errorTests(pairs, a, b, aIsBetter) {
  const types = Object.keys(pairs.metrics).filter((name) => data.metrics[name].rate && !data.metrics[name].higher);
  const tests = types.map((name) => ({ name, ...testOf(pairs.metrics[name].parts[0], a, b) })).filter((test) => test.part);
  return tests.sort((one, other) => (aIsBetter ? one.delta - other.delta : other.delta - one.delta));
}

function pairVerdict(metric, test, errors, names, aIsBetter) {
  let verb = "cannot be told apart from";
  if (test.significant) verb = aIsBetter ? "beats" : "loses to";
  const verdict = `${names[0]} ${verb} ${names[1]}: ${signed(metric, test.delta)} ${data.metrics[metric].name} ${intervalText(metric, test)}, adjusted p = ${test.p.toFixed(4)}.`;
  const reason = errors.find((error) => error.significant && error.delta < 0 === aIsBetter);
  if (!reason) return verdict;
  const [better, worse] = aIsBetter ? [0, 1] : [1, 0];
  const shares = `${names[worse]} has them in ${reason.scores[worse].toFixed(1)}% of segments, and ${names[better]} in ${reason.scores[better].toFixed(1)}%.`;
  return `${reason.part.label.replace(/ %$/, "")} set them apart most: ${shares}\n${verdict}`;
}

function differencesTable(metric, method, errors, slices, cells) {
  const row = (label, name, test) => [label, String(test.part.segments), ...test.scores.map((score) => format(name, score)), signed(name, test.delta), intervalText(name, test), test.p.toFixed(4)];
  const table = {
    title: `Where the difference lies: ${method}`,
    header: ["", "n", ...cells.map((cell) => cell.model), "A − B", "95% interval", "p (Holm)"],
    rows: [...errors.map((test) => row(test.part.label, test.name, test)), ...slices.map((test) => row(`${data.metrics[metric].name}, ${test.part.label}`, metric, test))],
    notes: ["Each row is on the segments that all of the board's models share, and its p is adjusted among all their pairs."],
  };
  const toErrors = (_label, _heading, place, column) => [2, 3].includes(column) && errors[place] && segmentsLink(cells[column - 2], { show: `error ${errors[place].name}` });
  return table.rows.length > 0 && tableSection(linked(table, toErrors));
}

function wordsTable(pairs, a, b) {
  const stored = pairs.words.find(([first, second]) => (first === a && second === b) || (first === b && second === a));
  if (!stored) return false;
  const [first, , words] = stored;
  const rows = [a, b].map((model) => {
    const counts = words.map(([word, ofFirst, ofSecond]) => (model === first ? [word, ofFirst, ofSecond] : [word, ofSecond, ofFirst]));
    return [pairs.models[model], counts.filter(([, own, other]) => own > other).map(([word, own]) => `${word} ${own}`).join(", ")];
  }).filter(([, listed]) => listed);
  const title = "Words of the reference that only one has";
  return rows.length > 0 && el("details", {}, el("summary", {}, title), sortableTable(title, ["System", "Words, and in how many segments"], rows));
}

function pairFindings(pairs, cells) {
  const metric = currentMetric();
  const names = cells.map((cell) => cell.model);
  const [a, b] = names.map((name) => pairs.models.indexOf(name));
  const [whole, ...slices] = (pairs.metrics[metric]?.parts ?? []).map((part) => testOf(part, a, b));
  if (!whole) return el("p", { class: "answer" }, `These two share no segment that ${data.metrics[metric].name} has scored, so there is no test.`);
  const rankOf = (name) => currentBoard().ranks.find((rank) => rank.metric === metric && rank.name === name).rank;
  const aIsBetter = rankOf(names[0]) <= rankOf(names[1]);
  const errors = errorTests(pairs, a, b, aIsBetter);
  return [
    el("p", { class: "answer" }, pairVerdict(metric, whole, errors, names, aIsBetter)),
    differencesTable(metric, pairs.metrics[metric].method, errors, slices.filter(Boolean), cells),
    wordsTable(pairs, a, b),
  ];
}

async function compareView() {
  const [board, now] = [currentBoard(), state()];
  const rankOf = (cell) => board.ranks.find((rank) => rank.metric === currentMetric() && rank.name === cell.model)?.rank ?? data.models.length;
  const cells = cellsOf(board).sort((one, other) => rankOf(one) - rankOf(other));
  const a = cells.find((cell) => cell.model === now.model) ?? cells[0];
  const b = cells.find((cell) => cell.model === now.other && cell !== a) ?? cells.find((cell) => cell !== a);
  const heading = el("h2", {}, "Where does A lose to B?");
  if (!b) return [heading, el("div", { class: "controls" }, boardChoice()), note("Only one model has this direction.")];
  const pairs = await load(board.comparisons);
  const list = a.files ? await segmentList([[a, b]], "loses", false) : note("This board was published without its texts.");
  shownModels = { model: a.model, other: b.model };
  return [
    heading,
    el("div", { class: "controls" },
      boardChoice(),
      metricChoice(),
      choice("A", "model", modelOptions(cells), a.model),
      choice("B", "other", modelOptions(cells).filter(([name]) => name !== a.model), b.model)),
    pairFindings(pairs, [a, b]),
    el("h3", {}, "Segment by segment"),
    list,
  ];
}
