// Shows the view that the address names.
"use strict";

const hasScores = data.metric !== null;
const views = new Map([
  hasScores && ["board", ["Best model", boardView]],
  hasScores && data.models.length > 1 && ["compare", ["A against B", compareView]],
  hasScores && ["breakdown", ["Heatmap", breakdownView]],
  hasScores && ["family", ["Size and family", familyView]],
  hasScores && ["domain", ["Domains", domainView]],
  (hasScores || data.bias.length > 0) && ["bias", ["Bias", biasView]],
  data.gender.length > 0 && ["gender", ["Gender", genderView]],
  data.cells[0]?.files && ["segments", ["Segments", segmentsView]],
].filter(Boolean));
// A run with no metric opens on the view that it has.
const [firstView] = views.keys();

let lastView;

function absentNames() {
  const { board, model, other } = state();
  const names = [model, other].filter((name) => name && name !== EVERY && !cellsOf(currentBoard() ?? {}).some((cell) => cell.model === name) && board !== EVERY);
  const lacking = [...(board && board !== EVERY && !namedBoard() ? [board] : []), ...(["compare", "segments"].includes(state().view) ? names : [])];
  return lacking.length > 0 && el("p", { class: "answer" }, `Not on this board: ${lacking.join(", ")}. Another is shown in its place.`);
}

async function render() {
  const address = location.hash;
  const current = views.has(state().view) ? state().view : firstView;
  const absent = absentNames();
  let content;
  shownModels = {};
  try {
    content = data.boards.length && current ? await views.get(current)[1]() : note("Nothing has been scored yet.");
  } catch (error) {
    content = note(`This view cannot be shown: ${error.message}`);
  }
  if (address !== location.hash) return;
  // A link must show the same thing after a rebuild in which other models or directions come first.
  if (data.boards.length && address) pin({ board: state().board === EVERY ? EVERY : currentBoard().name, metric: currentMetric() ?? "", ...shownModels });
  const [main, focused] = [document.querySelector("main"), document.activeElement.id];
  document.querySelector("nav").replaceChildren(...[...views].map(([view, [name]]) =>
    el("a", { id: `view-${view}`, href: link({ view, sort: "", ...(state().board === EVERY && { board: "" }) }), "aria-current": view === current && "page" }, name)));
  main.replaceChildren(el("div", { "data-address": location.hash }, absent, content, current === firstView && data.failures.map(tableSection)));
  if (current !== lastView) scrollTo(0, 0);
  lastView = current;
  if (address) (document.getElementById(focused) ?? main).focus({ preventScroll: true });
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
document.title = document.querySelector("h1").textContent = data.title;
document.querySelector("#scope").textContent = [
  counted(data.models.length, "model"),
  counted(data.boards.length, "direction"),
  counted(data.cells.reduce((sum, cell) => sum + cell.segments, 0), "translation"),
].join(" · ");
addEventListener("hashchange", render);
render();
