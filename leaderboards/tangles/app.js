// Shows the view that the address names.
"use strict";

const views = new Map([
  ["board", ["Best model", boardView]],
  ["breakdown", ["Heatmap", breakdownView]],
  ["family", ["Size and family", familyView]],
  ["domain", ["Domains", domainView]],
  ["bias", ["Bias", biasView]],
  ...(data.gender.length ? [["gender", ["Gender", genderView]]] : []),
  ...(data.cells[0]?.files ? [["segments", ["Segments", segmentsView]]] : []),
]);

async function render() {
  const address = location.hash;
  const current = views.has(state().view) ? state().view : "board";
  let content;
  try {
    content = data.boards.length ? await views.get(current)[1]() : [note("Nothing has been scored yet."), data.failures.map(tableSection)];
  } catch (error) {
    content = note(`This view cannot be shown: ${error.message}`);
  }
  if (address !== location.hash) return;
  const [main, focused] = [document.querySelector("main"), document.activeElement.id];
  document.querySelector("nav").replaceChildren(...[...views].map(([view, [name]]) =>
    el("a", { id: `view-${view}`, href: link({ view }), "aria-current": view === current && "page" }, name)));
  main.replaceChildren(el("div", { "data-address": address }, content));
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
