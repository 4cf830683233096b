// The view of a cell's segments, which are loaded when first asked for.
"use strict";

const PAGE_SIZE = 25; // segments
// Both of these are by the name of a file.
const promisedContents = new Map();
const resolvers = new Map();

// A page on disk cannot fetch JSON. So each file of data is a script that calls this with its name and content.
window.babelgapLoaded = (name, content) => resolvers.get(name)(content);

// Give a promise of a data file's content. The file is loaded only the first time.
function load(name) {
  if (!promisedContents.has(name)) {
    const promise = new Promise((resolve, reject) => {
      resolvers.set(name, resolve);
      const onerror = () => reject(new Error(`${name} is missing.`));
      document.head.append(el("script", { src: name, onerror }));
    });
    promisedContents.set(name, promise);
  }
  return promisedContents.get(name);
}

// Load the texts of one cell, or of two on one board, and give a row for each segment.
async function loadRows(cells) {
  const [corpusFile] = cells[0].files;
  const outputFiles = cells.map((cell) => cell.files[1]);
  const [corpus, ...outputs] = await Promise.all([corpusFile, ...outputFiles].map(load));
  const systems = outputs.map((output, side) => ({ ...output, model: cells[side].model }));
  const board = data.boards.find((candidate) => cellsOf(candidate).includes(cells[0]));
  return corpus.map(([id, source, references, domain, context], place) => {
    return { segment: { id, source, references, domain, context }, place, systems, board };
  });
}

// Show a filter that is in use, as a link that removes its key from the address.
function removableFilter(key, text) {
  const attributes = { class: "tag filter", href: link({ [key]: "" }), "aria-label": `Remove the filter ${text}` };
  return el("a", attributes, text, " ×");
}

// Show what the two kinds of marking look like.
function markingLegend() {
  const differs = el("span", { class: "differs" }, "differing words");
  return el("span", {}, differs, " ", el("mark", {}, "errors and flags"));
}

// Show one page of rows as cards and, if there are several pages, the buttons that turn them.
function pageOfCards(rows, askedPage) {
  const pageCount = Math.max(1, Math.ceil(rows.length / PAGE_SIZE));
  const page = Math.min(pageCount, Math.max(1, parseInt(askedPage) || 1));
  const cards = rows.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map(segmentCard);
  if (pageCount === 1) return cards;
  const previous = pageButton("Previous", page - 1, pageCount);
  const next = pageButton("Next", page + 1, pageCount);
  return [cards, el("div", { class: "pages" }, previous, `Page ${page} of ${pageCount}`, next)];
}

function scrollToList() {
  document.querySelector("[role=status]").scrollIntoView();
}

// Make a button that turns to a page and scrolls to the top of the list. It is disabled if there is no such page.
function pageButton(text, page, pageCount) {
  function onclick() {
    goTo({ page });
    scrollToList();
  }
  return el("button", { disabled: page < 1 || page > pageCount, onclick }, text);
}

// Show segments below the controls that filter, search and order them. Each group is one cell, or two side by side.
// Two models' `comparison` has the places of each slice, and those that cost A most, and B most.
async function segmentList(groups, { defaultOrder, offersMetric, comparison }) {
  const { show, find, order: askedOrder, page } = state();
  const rowsByGroup = await Promise.all(groups.map(loadRows));
  const allRows = rowsByGroup.flat().map((row) => ({ ...row, comparison }));
  const cells = groups.flat();
  const hasTwoSystems = groups[0].length > 1;

  const orders = possibleOrders(hasTwoSystems);
  const order = orders.includes(askedOrder) ? askedOrder : defaultOrder;
  const rows = sortedRows(filteredRows(allRows, { show, find }), order);
  const labels = filterLabels(cells, show);
  const asksForUncheckedFlags = show?.startsWith("flag") && !cells.some((cell) => cell.bias);

  const listControls = controls(
    choice("Show", "show", [...labels], show ?? ""),
    choice("Order", "order", orders.map((name) => [name, ORDERS[name].label]), order),
    offersMetric && metricChoice(),
    searchBox("Search", "find"),
  );
  const summary = [
    el("span", { role: "status" }, `${formatCount(rows.length)} of ${formatCount(allRows.length)} segments`),
    show && removableFilter("show", labels.get(show)),
    find && removableFilter("find", `“${find}”`),
    hasTwoSystems && markingLegend(),
    asksForUncheckedFlags && "Bias was not checked here.",
  ];
  return [listControls, el("div", { class: "summary" }, summary), pageOfCards(rows, page)];
}

// Show the segments of the chosen models and directions. A single cell may have a second model's beside it.
async function segmentsView() {
  const asked = state();
  const cells = asked.board === EVERY ? data.cells : cellsOf(currentBoard());
  const hasAskedModel = asked.model === EVERY || cells.some((cell) => cell.model === asked.model);
  const model = hasAskedModel ? asked.model : cells[0].model;
  const shownCells = cells.filter((cell) => model === EVERY || cell.model === model);

  const groups = shownCells.map((cell) => [cell]);
  let besideChoice = null;
  if (shownCells.length === 1) {
    const [shownCell] = shownCells;
    const boardCells = cellsOf(shownCell);
    const beside = boardCells.find((cell) => cell.model === asked.other && cell !== shownCell);
    if (beside) groups[0].push(beside);
    const otherModels = modelOptions(boardCells.filter((cell) => cell.model !== model));
    besideChoice = choice("Beside", "other", [["", "None"], ...otherModels], beside?.model ?? "");
  }
  const list = await segmentList(groups, { defaultOrder: "corpus", offersMetric: data.metric !== null });
  shownModels = { model };
  const modelChoice = choice("Model", "model", [...modelOptions(cells), [EVERY, "All"]], model);
  return [el("h2", {}, "Show me"), controls(boardChoice({ offersAll: true }), modelChoice, besideChoice), list];
}
