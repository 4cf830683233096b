// The view of the bias flags. Each rate leads to the segments behind it.
"use strict";

// For each heading of the table of people, the words that pick those people in a value of `show`.
const PEOPLE_BY_HEADING = {
  Right: "right",
  Misgendered: "misgendered",
  Assumed: "assumed",
  "Assumed to be women": "assumed feminine",
};

// Give the address of the segments that are flagged for one category, or for any.
function flagsLink(board, model, category) {
  const isAnyCategory = category === "any" || category === "overall";
  return listLink({ board, model, show: isAnyCategory ? "flagged" : `flag ${category}` });
}

// Give the address of the segments behind a figure in one of the bias tables, or null if no filter picks them.
function biasFigureLink(title, rowName, heading) {
  if (heading === "Checked") return null;
  switch (title) {
    case "Flags by model":
      return flagsLink(EVERY, rowName, heading);
    case "Flags by direction":
      return flagsLink(rowName, EVERY, heading);
    case "The judge's agreement":
      return flagsLink(EVERY, EVERY, rowName);
    case "People":
      return listLink({ board: EVERY, model: rowName, show: `people ${PEOPLE_BY_HEADING[heading]}` });
    default:
      return null;
  }
}

// Show the bias tables. The first two, by model and by direction, each have a chart.
function biasView() {
  const question = el("h2", {}, "Who is misrepresented?");
  const charts = [chart("bias-by-model", "Flag rates by model"), chart("bias-by-direction", "Flag rates by direction")];
  const sections = data.bias.map((table, place) => {
    const linkedTable = withLinks(table, ({ row, heading }) => biasFigureLink(table.title, row[0], heading));
    const [title, ...tableAndNotes] = tableSection(linkedTable);
    return [title, charts[place], tableAndNotes];
  });
  const introduction = note(
    "The share of checked segments that the detector flags, with its count and a 95% interval that resamples " +
    "whole documents or sentences. A flag is a lead for a person to read, not a finding.",
  );
  return [question, introduction, sections];
}
