// The board in a stepper, which calls draw at each step.
if (!customElements.get("chesskit-sketch")) {
  const DOTS = ["#1456b8", "#17603a", "#b71c1c", "#6a1b9a"];
  const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

  class Sketch extends HTMLElement {
    draw(board) {
      const [cells, images] = [{}, JSON.parse(this.dataset.images)];
      for (let rank = 8; rank >= 1; rank--) {
        [..."abcdefgh"].forEach((file, at) => {
          const cell = make("div", { className: (at + rank) % 2 ? "ck-dark" : "", title: file + rank });
          if (rank === 1) cell.dataset.file = file;
          if (at === 0) cell.dataset.rank = rank;
          cells[file + rank] = cell;
        });
      }
      const lists = [...new Set(board.map(([, , name]) => name).filter((name) => name[0] === "•"))];
      const dot = (name) => make("i", { style: `background: ${DOTS[lists.indexOf(name) % DOTS.length]}` });
      for (const [square, tile, name] of board) {
        const picture = () => `data:image/svg+xml,${encodeURIComponent(images[tile])}`;
        if (tile) cells[square][name ? "prepend" : "append"](make("img", { src: picture(), alt: "" }));
        if (name) cells[square].append(lists.includes(name) ? dot(name) : make("b", { textContent: name }));
      }
      this.querySelector(".ck-grid").replaceChildren(...Object.values(cells));
      this.querySelector(".ck-key").replaceChildren(...lists.flatMap((name) => [dot(name), ` ${name.slice(1)} `]));
    }
  }
  customElements.define("chesskit-sketch", Sketch);
}
