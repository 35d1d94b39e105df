// The live board: 64 buttons and a caption. It knows no chess. Python says what lies where, and
// sends ahead what each square would show, so a click is answered before Python hears of it.

const PATIENCE_MS = 2000;
const TICK_MS = 400;
const NO_ANSWER = "Python is not answering. If no cell is running, choose Run > Run All Cells.";

const isPiece = (tile) => tile.length === 1;

function makeBoard(parent, colors) {
  const board = add(parent, "div", "chesskit-board");
  board.role = "group";
  board.ariaLabel = "Chess board. Arrows move between squares; Enter picks one.";
  for (const [name, color] of Object.entries(colors)) parent.style.setProperty(`--${name}`, color);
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
      const label = add(board, "span", "chesskit-coordinate", text);
      label.ariaHidden = true;
      placed.push([label, ...place]);
    }
  }
  function turn(flipped) {
    for (const [node, file, rank] of placed) {
      node.style.gridColumn = file === null ? 1 : flipped ? 9 - file : file + 2;
      node.style.gridRow = rank === null ? 10 : flipped ? rank + 2 : 9 - rank;
    }
  }
  return { board, squares, turn };
}

function render({ model, el }) {
  const removal = new AbortController();
  const { signal } = removal;
  el.classList.add("chesskit-live");
  const stage = add(el, "div", "chesskit-stage");
  const blackTray = add(stage, "div", "chesskit-tray");
  const { board, squares, turn } = makeBoard(stage, model.get("colors"));
  const whiteTray = add(stage, "div", "chesskit-tray");
  const hint = add(stage, "div", "chesskit-hint");
  const caption = makeCaption(el, caughtUp);
  const showTable = makeTable(el, tell);

  const images = new Map(); // holding on to them keeps a tile ready before its first use
  const background = (tiles) =>
    tiles.map((tile) => `url(${images.get(tile).src})`).reverse().join();
  function loadTiles(tiles) {
    for (const [tile, svg] of Object.entries(tiles)) {
      if (images.has(tile)) continue;
      const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      images.set(tile, Object.assign(new Image(), { src }));
    }
  }
  function fillTrays(pieces) {
    for (const tray of [blackTray, whiteTray]) tray.replaceChildren();
    for (const [letter, name] of Object.entries(pieces)) {
      const button = add(letter === letter.toUpperCase() ? whiteTray : blackTray, "button");
      button.dataset.piece = letter;
      button.title = button.ariaLabel = name;
      button.style.backgroundImage = background([letter]);
    }
  }

  let panel = el;
  let shown = {}; // the view on the screen: Python's latest, or one that it sent ahead
  let ahead = null; // null while it may be out of date
  let pointedAt = null;
  let lastStamp = 0;
  let awaitedTarget = null;
  let impatience = null;
  let nextTick = null;
  let mayBeBehind = false; // something was done that Python's latest view may not include
  let pressedButton = null;
  const awaitingPython = [];
  const drags = model.get("drags");
  const targetDropdown = () => panel.querySelector(".chesskit-target select");
  const piecesOn = (name) => shown.squares?.[name]?.[0].filter(isPiece) ?? [];

  function paint(view) {
    if (view.flip !== shown.flip) turn(view.flip);
    shown = view;
    for (const [name, button] of squares) {
      const [tiles, description] = view.squares[name] ?? [[], name];
      if (button.painted === `${tiles} ${description}`) continue;
      button.painted = `${tiles} ${description}`;
      button.ariaLabel = description;
      button.style.backgroundImage = background(tiles);
      button.classList.toggle("chesskit-occupied", tiles.some(isPiece));
    }
    for (const button of stage.querySelectorAll("[data-piece]")) {
      button.ariaPressed = button.dataset.piece === view.held;
    }
    panel.classList.toggle("chesskit-busy", Boolean(view.busy));
    caption.show(view);
    preview(pointedAt);
  }

  function withChanges(changes) {
    const { base } = ahead;
    const notes = changes.notes.map((note) => (typeof note === "number" ? base.notes[note] : note));
    const squares = { ...base.squares, ...changes.squares };
    return { ...shown, ...base, ...changes, notes, squares, problem: "" };
  }

  // What was sent ahead tells what a move would do. It doesn't apply to a dragged piece that may
  // be put anywhere, unless Python has made a scene for placing that piece.
  function foretellsDrop() {
    const dragged = dragging.held();
    return !dragged || drags === "moves" || (shown.placing && shown.held === dragged.square);
  }

  function preview(name) {
    pointedAt = name;
    const isSilent = [shown.target, shown.held].includes(name) || !foretellsDrop();
    const entry = isSilent ? null : ahead?.squares[name];
    hint.textContent = entry?.answer ? withChanges(entry.answer).notes[0] : shown.hint;
    stage.dataset.preview = entry?.tone ?? "";
    for (const [other, button] of squares) {
      button.classList.toggle("chesskit-pointed", other === name);
      button.classList.toggle("chesskit-blamed", Boolean(entry?.blame?.includes(other)));
    }
  }

  function showAnswer(name) {
    const changes = ahead?.squares[name]?.answer;
    if (changes) paint(withChanges(changes));
    return changes;
  }

  // Shows a scene that was sent ahead. The rest of what was sent doesn't hold in the new scene.
  function leaveFor(view) {
    ahead = null;
    paint(view);
  }

  function showClick(name) {
    const changes = ahead?.squares[name]?.click;
    if (changes) leaveFor(withChanges(changes));
    else if (!showAnswer(name)) ahead = null;
  }

  function expectAnswer() {
    clearTimeout(impatience);
    mayBeBehind = true;
    panel.classList.add("chesskit-waiting");
    impatience = setTimeout(() => {
      impatience = setTimeout(giveUp, PATIENCE_MS);
      // A control that was set to the value it had brings no answer, so ask outright.
      awaitedTarget = null;
      model.send({ ping: true, stamp: lastStamp });
    }, PATIENCE_MS);
  }

  function giveUp() {
    caption.complain(NO_ANSWER);
    for (const resume of awaitingPython.splice(0)) resume();
  }

  async function caughtUp() {
    if (!mayBeBehind && shown.seen >= lastStamp) return;
    send({ ping: true });
    await new Promise((resume) => awaitingPython.push(resume));
  }

  function send(message, buffers) {
    expectAnswer();
    mayBeBehind = false; // the stamp will tell
    awaitedTarget = null;
    lastStamp = Math.max(lastStamp + 1, Date.now());
    model.send({ ...message, stamp: lastStamp }, undefined, buffers);
  }

  function takeFocus() {
    const place = board.offsetParent ? board.querySelector("[tabindex='0']") : panel;
    place.focus({ preventScroll: true });
  }

  function receive(view) {
    if (!view.squares) return; // it is empty until Python's first scene
    clearTimeout(nextTick);
    if (model.get("ticks")) nextTick = setTimeout(() => model.send({ tick: view.serial }), TICK_MS);
    // The answer to an earlier click or choice would undo, for a moment, what a later one shows.
    const isBehind = awaitedTarget === targetDropdown()?.value && awaitedTarget !== view.target;
    if (view.seen < lastStamp || (isBehind && !view.problem)) return;
    clearTimeout(impatience);
    panel.classList.remove("chesskit-waiting");
    awaitedTarget = null;
    if (view.held !== shown.held) ahead = null;
    paint(view);
    for (const resume of awaitingPython.splice(0)) resume();
    if (pressedButton && hasLostFocus(pressedButton)) {
      takeFocus();
      pressedButton = null;
    }
  }

  function receiveAhead(sent) {
    if (!sent.squares || sent.serial !== shown.serial || shown.seen < lastStamp) return;
    ahead = sent;
    preview(pointedAt);
  }

  function tell(message, buffers) {
    ahead = null;
    send(message, buffers);
  }

  function lift({ square }) {
    if (!square || square === shown.held) return;
    if (ahead?.squares[square].click?.held === square) showClick(square);
    tell({ lift: square });
  }

  function drop({ square, piece }, to) {
    if (!to && !(square && drags === "edited")) return square && tell({ escape: true });
    const entry = drags === "moves" && square === shown.held && ahead?.squares[to];
    if (entry?.tone === "no") showAnswer(to);
    else if (entry?.tone === "yes") showClick(to);
    else {
      const moved = { [square]: [[], square], [to]: [piece ? [piece] : piecesOn(square), to] };
      leaveFor({ ...shown, squares: { ...shown.squares, ...moved } });
    }
    send(piece ? { put: [piece, to] } : to ? { drag: [square, to] } : { remove: square });
  }

  stage.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.piece) tell({ take: dataset.piece });
    if (!dataset.square) return;
    showClick(dataset.square);
    send({ click: dataset.square });
  });
  for (const type of ["pointerover", "focusin"]) {
    board.addEventListener(type, (event) => preview(event.target.dataset.square));
  }
  for (const type of ["pointerleave", "focusout"]) {
    board.addEventListener(type, () => preview(null));
  }
  enableArrows(board, squares, () => shown.flip, signal);
  const pictureOf = ({ square, piece }) => background(piece ? [piece] : piecesOn(square));
  const dragging = enableDragging(stage, { pictureOf, lift, over: preview, drop }, signal);

  onKey(signal, (event) => {
    const { key, target } = event;
    if (!panel.contains(target)) return;
    keepKeysInside(event);
    if (key === "Escape" && (dragging.stop() || shown.held)) {
      event.stopPropagation();
      tell({ escape: true });
    } else if (["Delete", "Backspace"].includes(key) && piecesOn(target.dataset.square).length) {
      drop(target.dataset, null);
    } else if (key === "Enter" && !event.shiftKey && target.matches(".chesskit-load textarea")) {
      event.preventDefault();
      target.dispatchEvent(new Event("change", { bubbles: true }));
      target.closest(".chesskit-load").querySelector("button").click();
    }
  });

  function onControl({ type, target }) {
    if (type === "change" && target === targetDropdown()) {
      awaitedTarget = showAnswer(target.value) ? target.value : null;
      return expectAnswer();
    }
    if (type === "change" && target.closest(".chesskit-load")) return;
    if (type === "click" && !target.closest(".widget-button")) return;
    ahead = awaitedTarget = null;
    pressedButton = document.activeElement.closest("button");
    expectAnswer();
  }

  function ignoreWhileBusy(event) {
    if (shown.busy && !event.target.closest(".chesskit-any-time")) event.stopPropagation();
  }

  whenInPanel(board, (found) => {
    panel = found;
    keepValuesInOrder(panel, model, signal);
    panel.tabIndex = -1; // otherwise a click on the panel's text would leave the focus on the cell
    panel.dataset.jpSuppressContextMenu = ""; // JupyterLab's own menu has no Paste
    for (const type of ["change", "click"]) panel.addEventListener(type, onControl, { signal });
    for (const type of ["pointerdown", "click"]) {
      panel.addEventListener(type, ignoreWhileBusy, { capture: true, signal });
    }
    panel.addEventListener("click", keepDoubleClickOnButton, { signal });
    enableUpload(panel, el, model.get("most_to_send"), tell, signal);
    const limit = ({ target }) => {
      if ("maxLength" in target) target.maxLength = model.get("most_to_send");
    };
    panel.addEventListener("focusin", limit, { signal });
    // The button that led to this board is gone, so the board takes the focus.
    if (model.get("takes_focus") && document.activeElement.contains(panel)) takeFocus();
  });

  const updates = { tiles: loadTiles, tray: fillTrays, view: receive, ahead: receiveAhead };
  for (const [name, update] of Object.entries({ ...updates, table: showTable })) {
    model.on(`change:${name}`, () => update(model.get(name)), removal);
    update(model.get(name));
  }

  return () => {
    removal.abort();
    clearTimeout(nextTick);
    clearTimeout(impatience);
    panel.classList.remove("chesskit-waiting");
    model.off(null, null, removal); // removes each listener that was added with this context
    for (const image of images.values()) URL.revokeObjectURL(image.src);
  };
}
