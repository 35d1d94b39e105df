// Keys and drags, and the helpers that the board's other scripts share.

const FILES = "abcdefgh";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SHORTEST_DRAG = 5; // pixels; a hand that shakes less than this has clicked

const nameOf = (file, rank) => `${FILES[file]}${rank + 1}`;

function add(parent, tag, className = "", text = "") {
  const node = parent.appendChild(document.createElement(tag));
  return Object.assign(node, { className, textContent: text });
}

// Jupyter takes plain keys as cell commands: "d", "d" would delete the cell. Notebook 7 catches
// them on their way down from the document, so they have to be stopped at the window.
function onKey(signal, listener) {
  window.addEventListener("keydown", listener, { capture: true, signal });
}

function keepKeysInside(event) {
  const { key, target, shiftKey } = event;
  const isCommand = event.ctrlKey || event.metaKey || event.altKey;
  if (key !== "Enter" && (isCommand || key === "Escape")) return;
  event.stopPropagation();
  // With Enter, these keys would run the cell again, and so wipe the panel.
  if (key !== "Enter" || !(isCommand || shiftKey)) return;
  event.preventDefault();
  const cell = target.closest(".jp-Cell");
  if (shiftKey && cell) goToNextCell(cell);
}

// A script can't call Jupyter's commands, but it can press their keys.
function goToNextCell(cell) {
  cell.focus({ preventScroll: true });
  // After the last cell, the focus lands on the button that adds a cell. We click that button,
  // because the next Shift+Enter would otherwise run this cell.
  const addCell = ({ relatedTarget }) => relatedTarget?.closest(".jp-Notebook-footer")?.click();
  cell.addEventListener("focusout", addCell, { once: true });
  const down = { key: "ArrowDown", keyCode: 40, bubbles: true, cancelable: true };
  cell.dispatchEvent(new KeyboardEvent("keydown", down));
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

// The window follows the pointer, so a drag may leave the board and come back.
// `drop` gets no square if the piece is let go off the board. This function returns `held`, which
// tells what is being dragged, and `stop`, which cancels the drag.
function enableDragging(stage, { pictureOf, lift, over, drop }, signal) {
  const ghost = add(stage, "div", "chesskit-ghost");
  let press = null; // the pointerdown event on a piece, until the pointer is let go
  let dragged = false;
  const squareAt = (event) => {
    const node = document.elementFromPoint(event.clientX, event.clientY);
    return stage.contains(node) ? node.dataset.square : undefined;
  };
  function stop() {
    const wasDragging = press && dragged;
    press?.target.classList.remove("chesskit-lifted");
    press = null;
    ghost.style.display = "";
    return wasDragging;
  }
  function move(event) {
    if (!press) return;
    if (!dragged) {
      const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
      if (distance < SHORTEST_DRAG) return;
      dragged = true;
      ghost.style.backgroundImage = pictureOf(press.target.dataset);
      press.target.classList.add("chesskit-lifted");
      lift(press.target.dataset);
    }
    const box = stage.getBoundingClientRect();
    Object.assign(ghost.style, {
      display: "block",
      left: `${event.clientX - box.left}px`,
      top: `${event.clientY - box.top}px`,
    });
    over(squareAt(event));
  }
  function release(event) {
    const from = press?.target.dataset;
    if (!stop()) return;
    const to = squareAt(event);
    if (!to || to !== from.square) drop(from, to);
  }
  stage.addEventListener("pointerdown", (event) => {
    dragged = false;
    press = event.button === 0 && pictureOf(event.target.dataset) ? event : null;
  });
  // A drag that ends where it began is no click. A click from the keyboard has no `detail`.
  stage.addEventListener("click", (e) => dragged && e.detail && e.stopPropagation(), true);
  window.addEventListener("pointermove", move, { signal });
  window.addEventListener("pointerup", release, { signal });
  window.addEventListener("pointercancel", stop, { signal });
  return { stop, held: () => (press && dragged ? press.target.dataset : null) };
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
