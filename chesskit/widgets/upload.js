// An upload button that sends no more than Python needs to see that a file is too large.
// The ipywidgets one sends the whole file, and a large one cuts the link to the kernel.

function render({ model, el }) {
  el.classList.add("chesskit-upload");
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = document.createElement("button");
  button.className = "jupyter-widgets jupyter-button";
  button.textContent = "Upload a file";
  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const start = await file.slice(0, model.get("most_bytes")).arrayBuffer();
    el.dispatchEvent(new Event("chesskit-ask", { bubbles: true })); // the board awaits the answer
    model.send({ name: file.name }, undefined, [start]);
    input.value = ""; // so that the same file can be chosen again after an edit
  };
  el.append(button, input);
}
