// What the site adds to JupyterLite's page, so that a beginner is never stuck and loses nothing.
// The build puts left_off.js and spare_kernel.js above this line.

const STARTING = "Python is starting. Read on: a cell that you run now will start when it can.";
const NO_FILES =
  "In this window, Python can't reach your notebooks, so input(), ck.mine and ck.progress don't " +
  "work. Use an address that starts with https, in a window that is not private and that allows " +
  "site data. To take a notebook along, choose File > Download.";
const NO_INTERRUPT = "A cell can't be interrupted here, but a restart stops it. Your notebook stays.";
const RESTARTED = "Python has restarted, and has forgotten its variables. Choose Run > Run All Cells.";
const isNarrow = matchMedia("(max-width: 760px)");

function addToPage(tag, properties, parent = document.body) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Each topic has at most one notice. Without a text, it goes away.
const notices = addToPage("div", { className: "chesskit-notices", role: "status" });
function notify(topic, text, buttons = {}) {
  notices.querySelector(`.${topic}`)?.remove();
  if (!text) return;
  const notice = addToPage("div", { className: topic, textContent: text }, notices);
  for (const [label, action] of Object.entries(buttons)) {
    const onclick = () => (notice.remove(), action());
    addToPage("button", { textContent: label, onclick }, notice);
  }
}

// JupyterLab ignores a cell that is run before its notebook has a kernel.
function runLater(app) {
  const execute = app.commands.execute.bind(app.commands);
  app.commands.execute = async (id, options) => {
    const panel = app.shell.currentWidget;
    if (/^(notebook|runmenu):run/.test(id) && panel?.sessionContext?.isReady === false) {
      const cell = panel.content.activeCellIndex;
      await panel.sessionContext.ready;
      if (panel !== app.shell.currentWidget) return;
      panel.content.activeCellIndex = cell;
    }
    return execute(id, options);
  };
}

// A cell is saved before it runs, since it may freeze the page, and again with its output.
function saveOnEveryRun({ context, sessionContext, content }) {
  // Two saves at once would take each other for a change from elsewhere.
  const save = context.save.bind(context);
  let latest = Promise.resolve();
  context.save = () => (latest = latest.catch(() => {}).then(save));
  let isDue = false;
  function saveSoon() {
    if (isDue) return;
    isDue = true;
    latest.catch(() => {}).then(() => {
      isDue = false;
      if (!context.isDisposed) context.save();
    });
  }
  function onMessage(_, { msg }) {
    if (!["execute_request", "execute_reply"].includes(msg.header.msg_type)) return;
    saveSoon();
    navigator.storage?.persist?.();
    if (RESUMED.includes(context.path)) {
      localStorage[LEFT_OFF] = JSON.stringify([context.path, content.activeCell.model.id]);
    }
  }
  sessionContext.kernelChanged.connect((_, { newValue }) => newValue?.anyMessage.connect(onMessage));
  sessionContext.session?.kernel?.anyMessage.connect(onMessage);
}

function followKernel(app, { sessionContext, content }) {
  let wasRestarted = false;
  function onStatus() {
    const status = sessionContext.kernelDisplayStatus;
    if (status === "restarting") {
      wasRestarted = true;
      // Nobody waits for the reply to an input() any more.
      for (const cell of content.widgets) {
        if (cell.node.querySelector(".jp-Stdin-input")) cell.outputArea.future = null, cell.model.clearExecution();
      }
    }
    if (app.shell.currentWidget?.sessionContext !== sessionContext) return;
    const isUp = ["idle", "busy"].includes(status) || sessionContext.hasNoKernel && sessionContext.isReady;
    notify("starting", isUp ? "" : STARTING);
    if (status !== "busy") notify("stuck");
    if (status === "busy" && sessionContext.session.kernel.hasPendingInput === false) notify("restarted");
    planSpare(status === "idle");
  }
  sessionContext.statusChanged.connect(onStatus);
  sessionContext.connectionStatusChanged.connect(onStatus);
  app.shell.currentChanged.connect(onStatus);
  onStatus();
}

function offerRestart(app) {
  app.commands.commandExecuted.connect((_, { id }) => {
    const session = app.shell.currentWidget?.sessionContext;
    if (!id.includes("interrupt") || session?.kernelDisplayStatus !== "busy") return;
    async function restart() {
      await session.restartKernel();
      notify("restarted", RESTARTED, { OK: () => {} });
    }
    notify("stuck", NO_INTERRUPT, { "Restart Python": restart, Wait: () => {} });
  });
}

// With no keyboard there is no Shift+Enter. Like those keys, it doesn't run a board's cell again.
function addRunButton(app) {
  const button = addToPage("button", { className: "chesskit-run", textContent: "▶ Run" });
  button.onpointerdown = (event) => event.preventDefault(); // the cell keeps the focus
  button.onclick = () => {
    const isOnBoard = document.activeElement.closest(".chesskit-panel");
    app.commands.execute(`notebook:${isOnBoard ? "move-cursor-down" : "run-cell-and-select-next"}`);
  };
}

async function resume(panel) {
  const [path, id] = leftOff();
  if (panel.context.path !== path) return;
  await panel.revealed;
  const at = panel.content.widgets.findIndex((cell) => cell.model.id === id);
  if (at >= 0) panel.content.scrollToItem((panel.content.activeCellIndex = at), "center");
}

async function improve(app) {
  runLater(app);
  offerRestart(app);
  addRunButton(app);
  const known = new WeakSet();
  function adopt() {
    for (const panel of app.shell.widgets("main")) {
      if (!panel.content?.widgets || !panel.sessionContext || known.has(panel.context)) continue;
      known.add(panel.context);
      saveOnEveryRun(panel);
      followKernel(app, panel);
      resume(panel);
    }
    if (!app.shell.currentWidget?.sessionContext) notify("starting");
  }
  app.shell.currentChanged.connect(adopt);
  app.shell.layoutModified.connect(adopt);
  await app.restored;
  adopt();
  if (isNarrow.matches) app.shell.collapseLeft(), app.shell.collapseRight();
  if (!(await reachesFiles) && !crossOriginIsolated) notify("files", NO_FILES, { OK: () => {} });
}

// JupyterLite hands over its application by setting this.
let application;
Object.defineProperty(window, "jupyterapp", {
  get: () => application,
  set: (app) => improve((application = app)),
});
