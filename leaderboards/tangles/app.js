// Shows the view that the address names.
"use strict";

const hasScores = data.metric !== null;
function hasAnalysis(view) {
  return Object.entries(data.analyses).some(([name, tables]) => name.startsWith(`${view} `) && tables.length > 0);
}

const hasSeveralBoards = data.boards.length > 1;

// The views that these runs have something for. A run with no metric opens on the first that it has.
const views = [
  { key: "board", name: "Best model", draw: boardView, isOffered: hasScores },
  { key: "compare", name: "A against B", draw: compareView, isOffered: hasScores && data.models.length > 1 },
  { key: "breakdown", name: "Heatmap", draw: breakdownView, isOffered: hasScores && hasSeveralBoards },
  { key: "family", name: "Size and family", draw: familyView, isOffered: hasSeveralBoards && hasAnalysis("family") },
  { key: "domain", name: "Domains", draw: domainView, isOffered: hasAnalysis("domain") },
  { key: "bias", name: "Bias", draw: biasView, isOffered: data.bias.length > 0 },
  { key: "gender", name: "Gender", draw: genderView, isOffered: data.gender.length > 0 },
  { key: "fairness", name: "Fairness", draw: fairnessView, isOffered: data.fairness.length > 0 },
  { key: "segments", name: "Segments", draw: segmentsView, isOffered: Boolean(data.cells[0]?.files) },
].filter((view) => view.isOffered);

let lastView;

// Say which direction and models the address asks for that this leaderboard lacks. Null if it has them all.
function absentNamesNotice() {
  const { view, board, model, other } = state();
  if (board === EVERY) return null;
  const absent = [];
  if (board && !namedBoard()) absent.push(board);
  if (view === "compare" || view === "segments") {
    const boardModels = cellsOf(currentBoard() ?? {}).map((cell) => cell.model);
    const askedModels = [model, other].filter((name) => name && name !== EVERY);
    absent.push(...askedModels.filter((name) => !boardModels.includes(name)));
  }
  if (absent.length === 0) return null;
  return answer(`Not on this board: ${absent.join(", ")}. Another is shown in its place.`);
}

// Draw a view, or a note on why it cannot be drawn.
async function contentOf(view) {
  if (data.boards.length === 0 || !view) return note("Nothing has been scored yet.");
  try {
    return await view.draw();
  } catch (error) {
    return note(`This view cannot be shown: ${error.message}`);
  }
}

// Make the navigation's link to a view. It keeps what is chosen, but for a table's sorting and "all directions".
function viewLink(view, currentView) {
  const changes = { view: view.key, sort: "" };
  if (state().board === EVERY) changes.board = "";
  if (state().show?.startsWith(SLICE)) changes.show = "";
  const attributes = { id: `view-${view.key}`, href: link(changes), "aria-current": view === currentView && "page" };
  return el("a", attributes, view.name);
}

// Draw the navigation and the view that the address names, and keep the focus on the control that had it.
async function render() {
  const address = location.hash;
  const view = views.find((candidate) => candidate.key === state().view) ?? views[0];
  const notice = absentNamesNotice();
  shownModels = {};
  const content = await contentOf(view);
  if (address !== location.hash) return; // it changed while a file was loading, and a later call draws that
  if (address && data.boards.length > 0) {
    // A link must show the same thing after a rebuild in which other models or directions come first.
    pin({ board: currentBoardName(), metric: currentMetric() ?? "", ...shownModels });
  }

  const focusedId = document.activeElement.id;
  const main = document.querySelector("main");
  const failures = view === views[0] ? data.failures.map(tableSection) : [];
  document.querySelector("nav").replaceChildren(...views.map((offered) => viewLink(offered, view)));
  main.replaceChildren(el("div", { "data-address": location.hash }, notice, content, failures));
  if (view !== lastView) scrollTo(0, 0);
  lastView = view;
  if (address) {
    const toFocus = document.getElementById(focusedId) ?? main;
    toFocus.focus({ preventScroll: true });
  }
}

// Write a count with its noun, as in "1 model" and "2 models".
function counted(count, noun) {
  return count === 1 ? `1 ${noun}` : `${formatCount(count)} ${noun}s`;
}

// Show the leaderboard's title, and how many models, directions and translations it has.
function fillHeader() {
  document.title = data.title;
  document.querySelector("h1").textContent = data.title;
  const translations = data.cells.reduce((sum, cell) => sum + cell.segments, 0);
  const counts = [
    counted(data.models.length, "model"),
    counted(data.boards.length, "direction"),
    counted(translations, "translation"),
  ];
  document.querySelector("#scope").textContent = counts.join(" · ");
}

fillHeader();
addEventListener("hashchange", render);
render();
