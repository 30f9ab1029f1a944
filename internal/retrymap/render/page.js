"use strict";

const body = document.querySelector("tbody");
const rows = [...body.rows];
const [search, retried, unsafe] = document.querySelectorAll("#controls input");

/** Shows the rows that pass every control. @returns {void} */
function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    row.hidden =
      !words.every((word) => text.includes(word)) ||
      (retried.checked && ["0", "1"].includes(row.dataset.sends)) ||
      (unsafe.checked && row.dataset.safety === "safe");
  }
  document.querySelector("#count").textContent = rows.filter((row) => !row.hidden).length + " of " + rows.length + " rows";
}

/**
 * Sorts by a column: names from A and figures from the worst, then the other way.
 * @param {HTMLButtonElement} button
 * @returns {void}
 */
function sortBy(button) {
  const key = button.dataset.key;
  const header = button.parentElement;
  const ascending = header.ariaSort ? header.ariaSort === "descending" : key === "entry";
  document.querySelector("[aria-sort]").ariaSort = null;
  header.ariaSort = ascending ? "ascending" : "descending";
  const { compare } = new Intl.Collator("en", { numeric: true });
  body.append(...rows.toSorted((a, b) => (ascending ? 1 : -1) * compare(a.dataset[key], b.dataset[key])));
}

document.querySelector("#controls").addEventListener("input", filter);
for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button));
}
filter();
