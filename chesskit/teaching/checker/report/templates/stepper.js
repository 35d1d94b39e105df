// The stepper only shows what Python recorded. All of a learner's text goes in as textContent.
if (!customElements.get("chesskit-stepper")) {
  const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

  class Stepper extends HTMLElement {
    connectedCallback() {
      setTimeout(() => this.run || this.start()); // a page that is still loading has no children yet
    }

    start() {
      this.run = JSON.parse(this.dataset.run);
      this.slider = this.querySelector("input");
      this.slider.oninput = () => this.show();
      for (const button of this.querySelectorAll("button")) {
        button.onclick = () => this.move(Number(button.dataset.by));
      }
      this.show();
    }

    move(by) {
      this.slider.valueAsNumber += by;
      this.show();
    }

    frame(index) {
      return this.run.frames[index].map((part) => this.run.pool[part]);
    }

    show() {
      const index = this.slider.valueAsNumber;
      const last = this.run.frames.length - 1;
      const [[code, line], event, notes, stack, variables, board, printed] = this.frame(index);
      const say = (name, text) => (this.querySelector(name).textContent = text);
      const [back, forward] = this.querySelectorAll("button");
      back.ariaDisabled = index === 0;
      forward.ariaDisabled = index === last;
      say(".ck-count", `step ${index + 1} of ${last + 1}`);
      say(".ck-event", index === last ? `${event.replace(/\.?$/, ".")} ${this.run.ending}` : event);
      say(".ck-notes", notes.join("\n"));
      say(".ck-stack", `Variables in ${stack.join(" › ")}`);
      say(".ck-printed", printed);
      this.querySelectorAll(".ck-source").forEach((source, number) => {
        source.hidden = number !== code;
        [...source.children].forEach((row, at) => row.classList.toggle("ck-now", at + 1 === line));
        if (number === code) source.scrollTop = source.children[line - 1].offsetTop - 120;
      });
      const before = index ? this.frame(index - 1)[4] : variables;
      this.querySelector("dl").replaceChildren(
        ...Object.entries(variables).flatMap(([name, value]) => [
          make("dt", { textContent: name }),
          make("dd", { textContent: value, className: before[name] === value ? "" : "ck-new" }),
        ]),
      );
      this.querySelector(".ck-sketch")?.draw(board);
    }
  }
  customElements.define("chesskit-stepper", Stepper);

  // Jupyter takes plain keys as cell commands, unless they are stopped at the window.
  const KEYS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
  const onKey = (event) => {
    const stepper = event.target.closest?.("chesskit-stepper");
    if (!stepper?.run || event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    event.stopPropagation();
    if (event.key in KEYS) {
      event.preventDefault();
      stepper.move(KEYS[event.key]);
    }
  };
  window.addEventListener("keydown", onKey, true);
}
