// On a phone, the lesson gets the whole width, and two buttons stand in for the keys and side bars.

const isNarrow = matchMedia("(max-width: 760px), (max-height: 480px)");

function fitSmallScreens({ commands, shell, restored }) {
  const buttons = addToPage("div", { className: "chesskit-touch" });
  buttons.onpointerdown = (event) => event.preventDefault(); // the cell keeps the focus
  let wantsFiles = false;
  function fit() {
    if (!isNarrow.matches) return;
    for (const side of ["left", "right"]) {
      if (shell.isSideTabBarVisible(side)) shell.toggleSideTabBarVisibility(side);
    }
    if (!wantsFiles && !shell.leftCollapsed) shell.collapseLeft();
  }
  function showFiles(isWanted) {
    wantsFiles = isWanted;
    if (isWanted) shell.activateById("filebrowser");
    fit();
  }
  // The Run button stays on its cell, since moving on would scroll past the start of a report.
  // On a board it moves on without running the cell again, as Shift+Enter does.
  function run() {
    const isOnBoard = document.activeElement.closest(".chesskit-panel");
    commands.execute(`notebook:${isOnBoard ? "move-cursor-down" : "run-cell"}`);
  }
  const files = { className: "chesskit-files", onclick: () => showFiles(!wantsFiles) };
  addToPage("button", { ...files, textContent: "Lessons" }, buttons);
  addToPage("button", { className: "chesskit-run", textContent: "▶ Run", onclick: run }, buttons);
  // The file list opens on a double click, which is hard on a touch screen, so one tap will do.
  addEventListener("click", ({ target }) => {
    if (wantsFiles && target.closest(".jp-DirListing-item")) commands.execute("filebrowser:open");
  });
  shell.currentChanged.connect(() => showFiles(false));
  shell.layoutModified.connect(fit);
  restored.then(fit);
  isNarrow.onchange = () => {
    if (!isNarrow.matches && !shell.isSideTabBarVisible("left")) shell.toggleSideTabBarVisibility("left");
    fit();
  };
}
