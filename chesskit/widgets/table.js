// The piece-file panel's table and upload button. Both `tell` Python through the board.

// Returns a function that shows one page. A click on a row or a page button selects a row.
function makeTable(parent, tell) {
  const area = add(parent, "div", "chesskit-table");
  const table = add(area, "table");
  const head = table.createTHead().insertRow();
  for (const title of ["Piece", "Color", "Verdict", "Why"]) add(head, "th", "", title);
  const body = table.createTBody();
  const pager = add(area, "div");
  const previous = add(pager, "button", "jupyter-button", "Previous page");
  const next = add(pager, "button", "jupyter-button", "Next page");
  const summary = add(pager, "span");
  return (page) => {
    area.hidden = !page.rows?.length;
    pager.hidden = !page.previous && !page.next;
    for (const [button, row] of [[previous, page.previous], [next, page.next]]) {
      button.disabled = !row;
      button.onclick = () => tell({ row });
    }
    summary.textContent = page.summary;
    body.replaceChildren();
    for (const cells of page.rows ?? []) {
      const row = body.insertRow();
      row.ariaCurrent = cells[0] === page.selected;
      row.onclick = () => tell({ row: cells[0] });
      for (const text of cells) add(row, "td", "", text);
    }
  };
}

// ipywidgets' FileUpload would send a whole file, and a large one cuts the link to the kernel.
function enableUpload(panel, parent, mostBytes, tell, signal) {
  const input = Object.assign(add(parent, "input"), { type: "file", hidden: true });
  const choose = ({ target }) => target.closest(".chesskit-upload") && input.click();
  panel.addEventListener("click", choose, { signal });
  input.onchange = async () => {
    const [file] = input.files;
    if (file) tell({ upload: file.name }, [await file.slice(0, mostBytes).arrayBuffer()]);
    input.value = ""; // so that the same file can be chosen again after an edit
  };
}
