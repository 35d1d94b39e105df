// One page of a table. Clicking a row, or a page button, asks Python to select a row.

function render({ model, el }) {
  el.classList.add("chesskit-table");
  function select(row) {
    el.dispatchEvent(new Event("chesskit-ask", { bubbles: true })); // the board awaits the answer
    model.send({ row });
  }
  const table = el.appendChild(document.createElement("table"));
  const head = table.createTHead().insertRow();
  for (const title of ["Piece", "Color", "Verdict", "Why"]) {
    head.appendChild(document.createElement("th")).textContent = title;
  }
  const body = table.createTBody();
  const pager = el.appendChild(document.createElement("div"));
  const [previous, next] = ["previous", "next"].map((direction) => {
    const button = pager.appendChild(document.createElement("button"));
    button.className = "jupyter-button";
    button.textContent = direction === "next" ? "Next page" : "Previous page";
    button.onclick = () => select(model.get("page")[direction]);
    return button;
  });
  const summary = pager.appendChild(document.createElement("span"));

  function update() {
    const page = model.get("page");
    table.hidden = !page.rows?.length;
    pager.hidden = !page.previous && !page.next;
    previous.disabled = !page.previous;
    next.disabled = !page.next;
    summary.textContent = page.summary;
    body.replaceChildren();
    for (const cells of page.rows ?? []) {
      const row = body.insertRow();
      row.setAttribute("aria-current", cells[0] === page.selected);
      row.onclick = () => select(cells[0]);
      for (const text of cells) row.insertCell().textContent = text;
    }
  }
  model.on("change:page", update);
  update();
  return () => model.off("change:page", update);
}
