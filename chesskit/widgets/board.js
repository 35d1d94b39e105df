// The live board: 64 buttons and a caption. It knows no chess; Python says what lies where.

const FILES = "abcdefgh";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const PATIENCE_MS = 4000;
const NO_ANSWER = "Python is not answering. If no cell is running, run this cell again.";

function add(parent, tag, className) {
  const node = parent.appendChild(document.createElement(tag));
  node.className = className;
  return node;
}

const nameOf = (file, rank) => `${FILES[file]}${rank + 1}`;
const isPiece = (tile) => tile.length === 1;

// Jupyter takes plain keys as cell commands: "d", "d" would delete the cell. Notebook 7 catches
// them on their way down from the document, so they have to be stopped at the window.
function onKey(signal, listener) {
  window.addEventListener("keydown", listener, { capture: true, signal });
}

function keepKeysInside(event) {
  const forJupyter =
    event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape" ||
    (event.shiftKey && event.key === "Enter");
  if (!forJupyter && event.target.closest?.(".chesskit-panel")) event.stopPropagation();
}

// A view is rendered before it is on the page, so wait until the panel around it can be found.
function whenInPanel(node, action) {
  const observer = new ResizeObserver(() => {
    if (!node.isConnected) return;
    observer.disconnect();
    action(node.closest(".chesskit-panel") ?? node);
  });
  observer.observe(node);
}

function enableArrows(board, squares, isFlipped, signal) {
  onKey(signal, (event) => {
    const from = board.contains(event.target) && event.target.dataset.square;
    if (!from || !(event.key in ARROWS)) return;
    event.preventDefault();
    const [right, up] = ARROWS[event.key].map((step) => (isFlipped() ? -step : step));
    squares.get(nameOf(FILES.indexOf(from[0]) + right, from[1] - 1 + up))?.focus();
  });
  // The board is one tab stop, which stays on the square that was used last.
  board.addEventListener("focusin", (event) => {
    for (const button of squares.values()) button.tabIndex = button === event.target ? 0 : -1;
  });
}

function enableDragging(board, pictureOf, onDrop) {
  const ghost = add(board, "div", "chesskit-ghost");
  let from = null;
  const stop = () => {
    from = null;
    ghost.style.display = "";
  };
  const squareAt = (event) => {
    const node = document.elementFromPoint(event.clientX, event.clientY);
    return board.contains(node) ? node.dataset.square : undefined;
  };
  board.addEventListener("pointerdown", (event) => {
    const square = event.target.dataset.square;
    from = event.button === 0 && pictureOf(square) ? square : null;
  });
  board.addEventListener("pointermove", (event) => {
    if (!from) return;
    const box = board.getBoundingClientRect();
    Object.assign(ghost.style, {
      display: "block",
      backgroundImage: pictureOf(from),
      left: `${event.clientX - box.left}px`,
      top: `${event.clientY - box.top}px`,
    });
  });
  board.addEventListener("pointerup", (event) => {
    const to = squareAt(event);
    if (from && to && to !== from) onDrop(from, to);
    stop();
  });
  board.addEventListener("pointerleave", stop);
  board.addEventListener("pointercancel", stop);
}

function render({ model, el }) {
  const urls = new Map();
  for (const [tile, svg] of Object.entries(model.get("tiles"))) {
    urls.set(tile, URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })));
  }
  // Holding on to the images keeps a tile ready before its first use.
  const loaded = [...urls.values()].map((src) => Object.assign(new Image(), { src }));
  const background = (tiles) => tiles.map((tile) => `url(${urls.get(tile)})`).reverse().join();

  el.classList.add("chesskit-live");
  const board = add(el, "div", "chesskit-board");
  board.setAttribute("role", "group");
  board.setAttribute("aria-label", "Chess board. Arrow keys move between squares; Enter picks one.");
  for (const [name, color] of Object.entries(model.get("colors"))) {
    board.style.setProperty(`--${name}`, color);
  }
  const caption = add(el, "div", "chesskit-caption");
  caption.setAttribute("role", "status");
  const [problem, headline, notes, hint] = ["problem", "headline", "notes", "hint"].map((part) =>
    add(caption, "div", `chesskit-${part}`),
  );

  const squares = new Map();
  const placed = []; // [node, file, rank], where null stands for the margin
  for (let rank = 7; rank >= 0; rank--) {
    for (let file = 0; file < 8; file++) {
      const button = add(board, "button", (file + rank) % 2 ? "chesskit-light" : "chesskit-dark");
      button.dataset.square = nameOf(file, rank);
      button.tabIndex = file === 3 && rank === 3 ? 0 : -1;
      squares.set(button.dataset.square, button);
      placed.push([button, file, rank]);
    }
    for (const [text, ...place] of [[rank + 1, null, rank], [FILES[rank], rank, null]]) {
      const label = add(board, "span", "chesskit-coordinate");
      label.textContent = text;
      label.setAttribute("aria-hidden", "true");
      placed.push([label, ...place]);
    }
  }

  let flipped = null;
  let impatience = null;
  function update() {
    const view = model.get("view");
    if (!view.squares) return;
    clearTimeout(impatience);
    if (view.flip !== flipped) {
      flipped = view.flip;
      for (const [node, file, rank] of placed) {
        node.style.gridColumn = file === null ? 1 : flipped ? 9 - file : file + 2;
        node.style.gridRow = rank === null ? 10 : flipped ? rank + 2 : 9 - rank;
      }
    }
    for (const [name, button] of squares) {
      const [tiles, description] = view.squares[name] ?? [[], name];
      if (button.getAttribute("aria-label") === description) continue;
      button.setAttribute("aria-label", description);
      button.style.backgroundImage = background(tiles);
      button.classList.toggle("chesskit-occupied", tiles.some(isPiece));
    }
    caption.dataset.tone = view.tone;
    problem.textContent = view.problem;
    headline.textContent = view.headline;
    notes.textContent = view.notes.join("\n");
    hint.textContent = view.hint;
  }

  function expectAnswer() {
    clearTimeout(impatience);
    impatience = setTimeout(() => (problem.textContent = NO_ANSWER), PATIENCE_MS);
  }
  function send(message) {
    expectAnswer();
    model.send(message);
  }

  board.addEventListener("click", (event) => {
    if (event.target.dataset.square) send({ click: event.target.dataset.square });
  });
  const removal = new AbortController();
  // A listener of its own, so that removing another panel can't take it away.
  onKey(removal.signal, (event) => keepKeysInside(event));
  enableArrows(board, squares, () => flipped, removal.signal);
  enableDragging(
    board,
    (square) => background(model.get("view").squares[square]?.[0].filter(isPiece) ?? []),
    (from, to) => send({ drag: [from, to] }),
  );
  whenInPanel(board, (panel) => {
    panel.addEventListener("change", (event) => event.target.matches("select") && expectAnswer());
    panel.addEventListener("click", (event) => {
      if (event.target.closest(".widget-button")) expectAnswer();
    });
  });
  model.on("change:view", update);
  update();

  return () => {
    removal.abort();
    clearTimeout(impatience);
    for (const image of loaded) URL.revokeObjectURL(image.src);
  };
}

export default { render };
