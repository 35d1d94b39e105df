// See work_bar.py. On a website the page can reach JupyterLab, to save and reload the open tabs.

const PIECE = 2 ** 20; // a much larger message would cut the link to the kernel

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function openDocuments() {
  const tabs = [...(window.jupyterapp?.shell.widgets("main") ?? [])];
  return tabs.map((tab) => tab.context).filter(Boolean);
}

async function reloadChanged() {
  for (const context of openDocuments()) {
    const saved = await window.jupyterapp.serviceManager.contents.get(context.path, { content: false });
    if (saved.last_modified !== context.contentsModel.last_modified) await context.revert();
  }
}

function render({ model, el }) {
  el.classList.add("chesskit-work");
  add(el, "p", { textContent: model.get("warning"), style: "font-weight: bold; max-width: 640px" });
  const row = add(el, "div", { style: "display: flex; flex-wrap: wrap; gap: 4px" });
  const said = add(el, "p", { role: "status", style: "white-space: pre-wrap" });
  const className = "jupyter-widgets jupyter-button";
  const button = (textContent, onclick) =>
    add(row, "button", { textContent, onclick, className, style: "padding: 0 12px" });

  async function ask(message) {
    said.textContent = "Waiting for Python…";
    if (model.get("on_a_site")) {
      await Promise.all(openDocuments().map((context) => context.model.dirty && context.save()));
    }
    model.send(message);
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

  model.on("msg:custom", (message, [zip] = []) => {
    said.textContent = message.said.join("\n");
    if (zip) {
      const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
      add(el, "a", { href, download: model.get("zip_name") }).click();
    } else if (model.get("on_a_site")) {
      reloadChanged();
    }
  });
}
