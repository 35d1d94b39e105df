// See work_bar.py. On a site and under `chesskit lab`, the page can reach JupyterLab, to save the
// open tabs before Python reads them, and to load them again afterward.

const PIECE = 2 ** 20; // a much larger message would cut the link to the kernel
const PATIENCE_MS = 3000;
const NO_ANSWER =
  "Python is not answering. If it has been restarted, choose Run > Run All Cells for new buttons.";
// Two courses on one host share the browser's storage, so the key holds the address.
const DOWNLOADED = `chesskit downloaded ${location.pathname.replace(/lab(\/.*)?$/, "")}`;

function lastDownload() {
  const when = localStorage[DOWNLOADED];
  const style = { dateStyle: "medium", timeStyle: "short" };
  if (!when) return "You have not downloaded your work from this browser yet.";
  return `You last downloaded your work on ${new Date(Number(when)).toLocaleString("en-US", style)}.`;
}

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function openDocuments() {
  const tabs = [...(window.jupyterapp?.shell.widgets("main") ?? [])];
  return tabs.map((tab) => tab.context).filter(Boolean);
}

// Loading a notebook again scrolls it to the top, away from the buttons and what they say.
async function reloadChanged(bar) {
  const notebook = window.jupyterapp?.shell.currentWidget?.content;
  const id = notebook?.widgets?.find((cell) => cell.node.contains(bar))?.model.id;
  for (const context of openDocuments()) {
    const saved = await window.jupyterapp.serviceManager.contents.get(context.path, { content: false });
    if (saved.last_modified !== context.contentsModel.last_modified) await context.revert();
  }
  const at = notebook?.widgets?.findIndex((cell) => cell.model.id === id);
  if (bar.isConnected || !(at >= 0)) return;
  await notebook.scrollToItem((notebook.activeCellIndex = at));
  setTimeout(() => notebook.widgets[at].node.scrollIntoView({ block: "end" }), 700);
}

function render({ model, el }) {
  el.classList.add("chesskit-work");
  add(el, "p", { textContent: model.get("warning"), style: "font-weight: bold; max-width: 640px" });
  const downloaded = add(el, "p", { textContent: lastDownload(), hidden: !model.get("warning") });
  const row = add(el, "div", { style: "display: flex; flex-wrap: wrap; gap: 4px" });
  const said = add(el, "p", { role: "status", style: "white-space: pre-wrap" });
  const className = "jupyter-widgets jupyter-button";
  const button = (textContent, onclick) =>
    add(row, "button", { textContent, onclick, className, style: "padding: 0 12px" });

  const showSaid = () => (said.textContent = model.get("said").join("\n"));
  showSaid();
  let impatience = null;

  async function ask(message) {
    said.textContent = "Waiting for Python…";
    await Promise.all(openDocuments().map((context) => context.model.dirty && context.save()));
    clearTimeout(impatience);
    impatience = setTimeout(() => (said.textContent = NO_ANSWER), PATIENCE_MS);
    model.send({ ...message, tabs_follow: Boolean(window.jupyterapp) });
  }

  const file = add(el, "input", { type: "file", accept: ".zip", hidden: true });
  file.onchange = async () => {
    const content = await file.files[0].arrayBuffer();
    file.value = ""; // so that the same file can be chosen again
    for (let at = 0; at < content.byteLength; at += PIECE) {
      model.send({ do: "receive" }, undefined, [content.slice(at, at + PIECE)]);
    }
    ask({ do: "bring back" });
  };
  button("Download my work", () => ask({ do: "download" }));
  button("Bring my work back", () => file.click());
  if (model.get("is_outdated")) button("Get the newer lessons", () => ask({ do: "update" }));
  const lessons = add(row, "select", { ariaLabel: "Lesson" });
  lessons.append(new Option("Choose a lesson", ""), ...model.get("lessons").map((name) => new Option(name)));
  const fresh = button("Get a fresh copy", () => ask({ do: "reset", lesson: lessons.value }));
  (lessons.onchange = () => (fresh.disabled = !lessons.value))();

  function onMessage(message, [zip] = []) {
    if (impatience === null) return; // the reply is for another view of these buttons
    clearTimeout(impatience);
    said.textContent = "Working…";
    if (!message.is_done) return;
    impatience = null;
    showSaid();
    if (!zip) return reloadChanged(el);
    const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
    add(el, "a", { href, download: model.get("zip_name") }).click();
    localStorage[DOWNLOADED] = Date.now();
    downloaded.textContent = lastDownload();
  }
  model.on("msg:custom", onMessage);
  return () => model.off("msg:custom", onMessage);
}
