// The view of two models. Every difference in it is A minus B, with the test that the board's ranks come from.
//
// `pairs` is a direction's file of comparisons, and `a` and `b` are two models' places in its `models`. It has some
// parts for each metric: first all of the segments, and then each domain and band of lengths.
"use strict";

// Find the stored item that begins with these two models, in either order.
function itemOfPair(items, a, b) {
  return items.find(([first, second]) => (first === a && second === b) || (first === b && second === a));
}

// Give a part's test of A against B, turned round if it was stored as B against A. Undefined if either lacks it.
// `significant` is 0, or else the sign of the difference, which rounding may have taken from `delta`.
function testOf(part, a, b) {
  const stored = itemOfPair(part.tests, a, b);
  if (!stored) return undefined;
  const [first, , delta, interval, p, significant] = stored;
  const test = { part, scores: [part.scores[a], part.scores[b]], delta, interval, p, significant };
  if (first === a) return test;
  return { ...test, delta: -delta, significant: -significant, interval: interval && [-interval[1], -interval[0]] };
}

// Write a value of a metric with a sign, even if it is not negative.
function signedScore(metric, value) {
  const sign = value < 0 ? "-" : "+";
  return sign + formatScore(metric, Math.abs(value));
}

function intervalText(metric, test) {
  if (!test.interval) return MISSING;
  const [low, high] = test.interval;
  return `[${signedScore(metric, low)}, ${signedScore(metric, high)}]`;
}

// Give the test of each type of error, with its `metric`. The one in which the better model leads most comes first.
function errorTests(pairs, a, b, aIsBetter) {
  const tests = [];
  for (const metric of Object.keys(pairs.metrics).filter(countsErrors)) {
    const [allSegments] = pairs.metrics[metric].parts;
    const test = testOf(allSegments, a, b);
    if (test) tests.push({ metric, ...test });
  }
  return tests.sort((one, other) => (aIsBetter ? one.delta - other.delta : other.delta - one.delta));
}

// Say whether A beats B, loses to it or cannot be told apart from it, with the difference, its interval and p.
function verdictSentence(metric, test, [nameOfA, nameOfB], aIsBetter) {
  let verb = "cannot be told apart from";
  if (test.significant) verb = aIsBetter ? "beats" : "loses to";
  const difference = `${signedScore(metric, test.delta)} ${data.metrics[metric].name} ${intervalText(metric, test)}`;
  return `${nameOfA} ${verb} ${nameOfB}: ${difference}, adjusted p = ${test.p.toFixed(4)}.`;
}

// Name the first type of error of which the better model has significantly fewer, with both rates. Null if none.
function mainErrorSentence(errors, names, aIsBetter) {
  const error = errors.find((test) => test.significant === (aIsBetter ? -1 : 1));
  if (!error) return null;
  const better = aIsBetter ? 0 : 1;
  const worse = 1 - better;
  const rateOf = (side) => `${error.scores[side].toFixed(1)}%`;
  const rates = `${names[worse]} has them in ${rateOf(worse)} of segments, and ${names[better]} in ${rateOf(better)}.`;
  return `${error.part.label.replace(/ %$/, "")} set them apart most: ${rates}`;
}

// Give a table's row for a test: its n, both scores, their difference, its interval and p.
// Its label leads to the segments that `show` picks, and a significant difference is marked for its winner.
function testRow(label, show, metric, test) {
  const segmentsOfRow = el("a", { href: link({ show }), onclick: scrollToList }, label);
  const difference = signedScore(metric, test.delta);
  const aWins = test.significant > 0 === data.metrics[metric].higher;
  const marked = el("span", { class: aWins ? "tag wins" : "tag loses" }, `${difference} ${aWins ? "A" : "B"}`);
  return [
    data.cells[0].files ? { show: segmentsOfRow, sort: label } : label,
    String(test.part.segments),
    ...test.scores.map((score) => formatScore(metric, score)),
    test.significant ? { show: marked, sort: test.delta } : difference,
    intervalText(metric, test),
    test.p.toFixed(4),
  ];
}

// Give the LaTeX of the table of differences, as an address to download. A significant difference is in bold.
function differencesLatex({ frame, escaped }, metric, method, errors, slices, names) {
  function row(label, rowMetric, test) {
    const difference = signedScore(rowMetric, test.delta);
    const figures = [
      String(test.part.segments),
      ...test.scores.map((score) => formatScore(rowMetric, score)),
      test.significant ? `\\textbf{${difference}}` : difference,
      intervalText(rowMetric, test),
      test.p.toFixed(4),
    ];
    return [label, ...figures.map((text) => text.replaceAll("-", () => "$-$").replaceAll(MISSING, "--"))];
  }
  const line = (cells) => `${cells.map((cell) => `{${cell}}`).join(" & ")} \\\\`;
  const metricName = escaped[data.metrics[metric].name];
  const rows = [
    ...errors.map((test) => row(escaped[test.part.label], test.metric, test)),
    ...slices.map((test) => row(`${metricName}, ${escaped[test.part.label]}`, metric, test)),
  ];
  const header = ["", "n", ...names.map((name) => escaped[name]), "Difference", "95\\% interval", "p (Holm)"];
  const lines = ["\\begin{tabular}{lrrrrrr}", "\\toprule", line(header), "\\midrule", ...rows.map(line)];
  const blanks = {
    TITLE: `Where the difference lies: ${method}. A significant one is in bold`,
    TABULAR: [...lines, "\\bottomrule", "\\end{tabular}"].join("\n"),
  };
  const latex = frame.replace(/TITLE|TABULAR/g, (blank) => blanks[blank]);
  return `data:application/x-tex;charset=utf-8,${encodeURIComponent(latex)}`;
}

// Show the test of each type of error, and of the metric in each slice.
function differencesTable(pairs, metric, errors, slices, names) {
  const { method } = pairs.metrics[metric];
  const errorRows = errors.map((test) => testRow(test.part.label, `error ${test.metric}`, test.metric, test));
  const sliceRows = slices.map((test) => {
    return testRow(`${data.metrics[metric].name}, ${test.part.label}`, SLICE + test.part.label, metric, test);
  });
  const rows = [...errorRows, ...sliceRows];
  if (rows.length === 0) return null;
  return tableSection({
    title: `Where the difference lies: ${method}`,
    header: ["", "n", ...names, "A − B", "95% interval", "p (Holm)"],
    rows,
    notes: [
      "A significant difference is marked with the letter of the better model. Each row is on the segments that " +
      "all of the board's models share, and its p is adjusted among all their pairs.",
    ],
    latex: differencesLatex(pairs.latex, metric, method, errors, slices, names),
  });
}

// Show in how many segments A is better, as good and worse, in words and as a bar.
function tally(pairs, metric, a, b) {
  const [first, , ...stored] = itemOfPair(pairs.metrics[metric].wins, a, b);
  const [wins, ties, losses] = first === a ? stored : stored.toReversed();
  const parts = Object.entries({ wins, ties, loses: losses });
  const bar = parts.map(([outcome, count]) => el("i", { class: outcome, style: { flexGrow: count } }));
  const words = `A wins ${formatCount(wins)}, ties ${formatCount(ties)} and loses ${formatCount(losses)}`;
  return el(
    "div",
    { class: "tally" },
    el("p", {}, el("strong", {}, words), ` of the segments, by ${data.metrics[metric].name}.`),
    el("div", { "aria-hidden": "true" }, bar),
  );
}

// Give what the list of segments needs of two models' comparison on the chosen metric.
function comparisonOf(pairs, cells) {
  const { costliest = {}, slices = {} } = pairs.metrics[currentMetric()] ?? {};
  const [a, b] = cells.map((cell) => pairs.models.indexOf(cell.model));
  return { slices, costToA: costliest[`${a} ${b}`], costToB: costliest[`${b} ${a}`] };
}

// Show, for each of the two models, the reference's words that it has in more segments than the other has.
function wordsTable(pairs, a, b) {
  const stored = itemOfPair(pairs.words, a, b);
  if (!stored) return null;
  const [first, second, words] = stored;
  const wordsByModel = { [first]: [], [second]: [] };
  for (const [word, onlyInFirst, onlyInSecond] of words) {
    if (onlyInFirst > onlyInSecond) wordsByModel[first].push(`${word} ${onlyInFirst}`);
    if (onlyInSecond > onlyInFirst) wordsByModel[second].push(`${word} ${onlyInSecond}`);
  }
  const modelsWithWords = [a, b].filter((model) => wordsByModel[model].length > 0);
  if (modelsWithWords.length === 0) return null;
  const rows = modelsWithWords.map((model) => [pairs.models[model], wordsByModel[model].join(", ")]);
  const title = "Words of the reference that only one has";
  return collapsed(title, sortableTable(title, ["System", "Words, and in how many segments"], rows));
}

// Show the verdict on two cells by the chosen metric, and the tables of where and in which words they differ.
function pairFindings(pairs, cells) {
  const metric = currentMetric();
  const names = cells.map((cell) => cell.model);
  const [a, b] = names.map((name) => pairs.models.indexOf(name));
  const parts = pairs.metrics[metric]?.parts ?? [];
  const [overallTest, ...sliceTests] = parts.map((part) => testOf(part, a, b));
  if (!overallTest) {
    return answer(`These two share no segment that ${data.metrics[metric].name} has scored, so there is no test.`);
  }
  const [rankOfA, rankOfB] = names.map((name) => rankOn(currentBoard(), metric, name).rank);
  const aIsBetter = rankOfA <= rankOfB;
  const errors = errorTests(pairs, a, b, aIsBetter);
  const mainError = mainErrorSentence(errors, names, aIsBetter);
  const verdict = verdictSentence(metric, overallTest, names, aIsBetter);
  return [
    tally(pairs, metric, a, b),
    answer(mainError ? `${mainError}\n${verdict}` : verdict),
    differencesTable(pairs, metric, errors, sliceTests.filter(Boolean), names),
    wordsTable(pairs, a, b),
  ];
}

// Compare the two models that the address names, or else the best of the board, and list their segments side by side.
async function compareView() {
  const board = currentBoard();
  const asked = state();
  const placeOf = (cell) => rankOn(board, currentMetric(), cell.model)?.rank ?? data.models.length;
  const cells = cellsOf(board).sort((one, other) => placeOf(one) - placeOf(other));
  const cellA = cells.find((cell) => cell.model === asked.model) ?? cells[0];
  const rivals = cells.filter((cell) => cell !== cellA);
  const cellB = rivals.find((cell) => cell.model === asked.other) ?? rivals[0];
  const heading = el("h2", {}, "Where does A lose to B?");
  if (!cellB) return [heading, controls(boardChoice()), note("Only one model has this direction.")];

  const pairs = await load(board.comparisons);
  const comparison = comparisonOf(pairs, [cellA, cellB]);
  const list = cellA.files
    ? await segmentList([[cellA, cellB]], { defaultOrder: "loses", offersMetric: false, comparison })
    : note("This board was published without its texts.");
  // To choose the one that is already on the other side swaps the two.
  const withA = (model) => ({ model, other: model === cellB.model ? cellA.model : cellB.model });
  const withB = (other) => ({ other, model: other === cellA.model ? cellB.model : cellA.model });
  shownModels = { model: cellA.model, other: cellB.model };
  return [
    heading,
    controls(
      boardChoice(),
      metricChoice(),
      choice("A", "model", modelOptions(cells), cellA.model, withA),
      choice("B", "other", modelOptions(cells), cellB.model, withB),
    ),
    pairFindings(pairs, [cellA, cellB]),
    el("h3", {}, "Segment by segment"),
    list,
  ];
}
