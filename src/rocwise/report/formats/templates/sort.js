for (const table of document.querySelectorAll(".sortable table")) {
  const headings = [...table.tHead.rows[0].cells];
  for (const [place, heading] of headings.entries()) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      const sign = heading.ariaSort === "ascending" ? -1 : 1;
      for (const each of headings) each.ariaSort = null;
      heading.ariaSort = sign > 0 ? "ascending" : "descending";
      const keyed = [...table.tBodies[0].rows].map((row) => [row.cells[place].dataset.value, row]);
      const order = heading.classList.contains("number") ? (a, b) => a - b : (a, b) => a.localeCompare(b);
      keyed.sort(([a], [b]) => (a && b ? sign * order(a, b) : !a - !b));
      table.tBodies[0].replaceChildren(...keyed.map(([, row]) => row));
    });
  }
}
