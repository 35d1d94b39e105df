// The words beside the board, and the buttons that copy or download a position or a game.

async function copyText(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A class server on plain http has no clipboard API.
    const box = add(button.parentNode, "textarea", "", text);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    button.focus();
    return copied;
  }
}

function download(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// `caughtUp` waits until Python has answered all that was done, so that no export lacks a move.
function makeExports(parent, caughtUp) {
  const area = add(parent, "div", "chesskit-exports");
  let latest = [];
  function build([label, , fileName, isShown], index) {
    if (isShown) add(area, "code").dataset.index = index;
    const copy = add(area, "button", "", `Copy ${label}`);
    copy.onclick = async () => {
      await caughtUp();
      copy.dataset.result = (await copyText(latest[index][1], copy)) ? "Copied" : "Not allowed";
      setTimeout(() => delete copy.dataset.result, 1500);
    };
    if (!fileName) return;
    const save = add(area, "button", "", `Download ${label}`);
    save.onclick = () => caughtUp().then(() => download(latest[index][1], fileName));
  }
  return (exports) => {
    const isNew = exports.length !== latest.length;
    latest = exports;
    if (isNew) {
      area.replaceChildren();
      exports.forEach(build);
    }
    for (const code of area.querySelectorAll("code")) {
      code.textContent = exports[code.dataset.index][1];
    }
  };
}

function makeCaption(parent, caughtUp) {
  const side = add(parent, "div", "chesskit-side");
  const caption = add(side, "div", "chesskit-caption");
  caption.role = "status";
  const parts = ["problem", "faults", "headline", "notes"];
  const [problem, faults, headline, notes] = parts.map((p) => add(caption, "div", `chesskit-${p}`));
  const showExports = makeExports(side, caughtUp);
  return {
    complain: (text) => (problem.textContent = text),
    show(view) {
      caption.dataset.tone = view.tone;
      problem.textContent = view.problem;
      faults.textContent = view.faults;
      headline.textContent = view.headline;
      notes.replaceChildren();
      for (const note of view.notes) {
        // Only a list of moves grows long enough to scroll, and its end matters most.
        const line = add(add(notes, "div", "chesskit-note"), "div", "", note);
        line.parentNode.classList.toggle("chesskit-long", note.length > 400);
      }
      showExports(view.exports);
    },
  };
}
