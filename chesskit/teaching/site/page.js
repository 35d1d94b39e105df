// What the site adds to JupyterLite's page, so that a beginner is never stuck and loses nothing.
// The build puts left_off.js, spare_kernel.js and small_screen.js above this line.

const STARTING = "Python is starting. Read on: a cell that you run now will start when it can.";
const NO_FILES =
  "In this window, Python can't reach your notebooks, so input(), ck.mine and ck.progress don't " +
  "work. Use an address that starts with https, in a window that is not private and that allows " +
  "site data. To take a notebook along, choose File > Download.";
const NO_INTERRUPT = "A cell can't be interrupted here, but a restart stops it. Your notebook stays.";
const RESTARTED = "Python has restarted and forgotten its variables, so run the cells above again.";

function addToPage(tag, properties, parent = document.body) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Each topic has at most one notice. Calling notify with no text removes it.
const notices = addToPage("div", { className: "chesskit-notices", role: "status" });
function notify(topic, text, buttons = {}) {
  notices.querySelector(`.${topic}`)?.remove();
  if (!text) return;
  const notice = addToPage("div", { className: topic, textContent: text }, notices);
  for (const [label, action] of Object.entries(buttons)) {
    const button = addToPage("button", { textContent: label }, notice);
    button.addEventListener("click", () => notice.remove());
    button.addEventListener("click", action);
  }
}

notify("starting", "The lesson is loading. On a first visit, that can take half a minute.");

function beforeEachCommand(app, hook) {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = (id, options) => {
    const panel = app.shell.currentWidget;
    const waiting = panel?.sessionContext && panel.content.activeCell && hook(id, panel);
    return waiting ? waiting.then(() => execute(id, options)) : execute(id, options);
  };
}

// JupyterLab ignores a cell that is run before its notebook has a kernel, so we delay the run.
function beforeRun(id, { content, context, sessionContext }) {
  if (!/^(notebook|runmenu):run/.test(id)) return null;
  const cell = content.activeCellIndex;
  rememberPlace(context.path, id.includes("run-all") ? null : content.activeCell.model.id);
  navigator.storage?.persist?.();
  notify("restarted");
  if (sessionContext.isReady) return null;
  return sessionContext.ready.then(() => (content.activeCellIndex = cell));
}

// The browser can't interrupt its Python. All it can do is to end it and start another.
function beforeInterrupt(id, { sessionContext }) {
  if (!id.includes("interrupt") || sessionContext.kernelDisplayStatus !== "busy") return;
  async function restart() {
    await sessionContext.restartKernel();
    notify("restarted", RESTARTED, { OK: null });
  }
  notify("stuck", NO_INTERRUPT, { "Restart Python": restart, Wait: null });
}

// A notebook is saved before a cell runs, since that may freeze the page, and again afterward.
function saveOnEveryRun({ context, sessionContext }) {
  // Queue the saves, or Jupyter would mistake one of them for an outside change to the file.
  const save = context.save.bind(context);
  let latest = Promise.resolve();
  let next = null;
  context.save = () => {
    next ??= latest.catch(() => {}).then(() => {
      next = null;
      return context.isDisposed ? null : save();
    });
    return (latest = next);
  };
  function follow() {
    sessionContext.session?.kernel?.anyMessage.connect((_, { msg }) => {
      if (msg.header.msg_type === "execute_request") context.save();
      if (msg.header.msg_type === "execute_reply") setTimeout(context.save);
    });
  }
  sessionContext.kernelChanged.connect(follow);
  follow();
}

function followKernel(app, panel) {
  const { sessionContext, content } = panel;
  function onStatus() {
    const status = sessionContext.kernelDisplayStatus;
    if (status === "restarting") {
      // Clear any open input() box, since the kernel that asked is gone.
      for (const cell of content.widgets) {
        if (cell.node.querySelector(".jp-Stdin-input")) cell.model.clearExecution();
      }
    }
    if (app.shell.currentWidget !== panel) return;
    const hasNone = sessionContext.isReady && !sessionContext.session;
    notify("starting", ["idle", "busy"].includes(status) || hasNone ? "" : STARTING);
    if (status !== "busy") notify("stuck");
    planSpare(status === "idle");
  }
  sessionContext.statusChanged.connect(onStatus);
  sessionContext.connectionStatusChanged.connect(onStatus);
  app.shell.currentChanged.connect(onStatus);
  onStatus();
}

async function resume({ context, content, revealed }) {
  const [path, id] = leftOff();
  await revealed;
  const at = content.widgets.findIndex((cell) => cell.model.id === id);
  if (context.path !== path || at < 0) return;
  await content.scrollToItem((content.activeCellIndex = at), "start");
  // The cells above it get their real heights only a moment later.
  setTimeout(() => content.widgets[at]?.node.scrollIntoView(), 500);
}

async function improve(app) {
  beforeEachCommand(app, (id, panel) => beforeRun(id, panel) ?? beforeInterrupt(id, panel));
  fitSmallScreens(app);
  const known = new WeakSet();
  function adoptNotebooks() {
    for (const panel of app.shell.widgets("main")) {
      if (!panel.sessionContext || !panel.content.widgets || known.has(panel.context)) continue;
      known.add(panel.context);
      saveOnEveryRun(panel);
      followKernel(app, panel);
      resume(panel);
    }
    if (!app.shell.currentWidget?.sessionContext) notify("starting");
  }
  app.shell.currentChanged.connect(adoptNotebooks);
  await app.restored;
  adoptNotebooks();
  const link = { href: "../licenses.html", target: "_blank", textContent: "Licenses" };
  addToPage("a", { ...link, className: "chesskit-licenses" });
  if (!(await reachesFiles) && !crossOriginIsolated) notify("files", NO_FILES, { OK: null });
}

// JupyterLite sets window.jupyterapp when it starts, which is our cue to add to the app.
let application;
Object.defineProperty(window, "jupyterapp", {
  get: () => application,
  set: (app) => improve((application = app)),
});
