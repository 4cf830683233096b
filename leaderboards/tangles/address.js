// The address holds the whole state, so that a view can be linked to and the back button works.
"use strict";

// As a direction or a model, this stands for all of them.
const EVERY = "*";
// The models that the view has settled on, as `model` and `other`. They go into the address once it is drawn.
let shownModels = {};

// Give the keys and values that follow the address's #.
function state() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return { view: "board", ...Object.fromEntries(parameters) };
}

// Give the address with some keys changed, on the first page of any list. An empty value removes its key.
function link(changes) {
  const changedState = { ...state(), page: "", ...changes };
  const entries = Object.entries(changedState).filter(([, value]) => value !== "");
  return `#${new URLSearchParams(entries)}`;
}

// Change some keys of the address, which draws the page again and adds a step to the history.
function goTo(changes) {
  location.hash = link(changes);
}

// Write some keys into the address, without drawing again, leaving the list's page, or adding to the history.
function pin(changes) {
  history.replaceState(null, "", link({ page: state().page ?? "", ...changes }));
}

// Give the name of the metric that the address names, or else of the one that the leaderboard opens with.
function currentMetric() {
  const { metric } = state();
  return Object.hasOwn(data.metrics, metric) ? metric : data.metric;
}

// Find the board that the address names. A link may give its name or its place.
function namedBoard() {
  const name = state().board;
  return data.boards.find((board, place) => name === board.name || name === String(place));
}

// Give the board that the address names, or else the first.
function currentBoard() {
  return namedBoard() ?? data.boards[0];
}

// Give the name of the board that is shown, or EVERY if the address asks for all of them.
function currentBoardName() {
  return state().board === EVERY ? EVERY : currentBoard().name;
}

// Give the address of the list of segments, with these keys in place of any earlier filter.
function listLink(changes) {
  return link({ view: "segments", other: "", show: "", find: "", sort: "", ...changes });
}

// Give the address of a cell's segments, or of its board if the texts were not published.
function segmentsLink(cell, changes) {
  const view = cell.files ? "segments" : "board";
  return listLink({ view, board: `${cell.corpus} ${cell.pair}`, model: cell.model, ...changes });
}
