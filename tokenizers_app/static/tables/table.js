// Shows at once which rows and columns the teacher's choices leave out.

/** @param {HTMLTableElement} table @param {HTMLFormElement} form */
function mark(table, form) {
  const chosen = new FormData(form);
  const roles = chosen.getAll("roles");
  const rows = [...table.tBodies[0].rows];
  const first = Math.max(
    0,
    rows.findIndex((row) => row.querySelector(":checked")),
  );
  rows.forEach((row, at) => {
    const isHeading = at === first && chosen.get("heading") !== "false";
    row.classList.toggle("is-heading", isHeading);
    row.querySelectorAll("td").forEach((cell, column) => {
      cell.classList.toggle("is-left-out", at < first || !String(roles[column]).trim());
    });
  });
}

const table = document.querySelector(".as-read table");
const form = table?.closest("form");
if (table instanceof HTMLTableElement && form) {
  mark(table, form);
  form.addEventListener("input", ({ target }) => {
    mark(table, form);
    // What the old choices gave must not be confirmed under the new ones.
    const outcome = form.querySelector("[data-outcome]");
    if (target instanceof Node && !outcome?.contains(target)) outcome?.setAttribute("hidden", "");
  });
}
