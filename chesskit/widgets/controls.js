// The ipywidgets controls that stand beside a board.

// While the kernel has yet to confirm one value, a control holds its later ones back, and a button
// or the board would overtake them. So they are sent as soon as the user turns to anything else.
// This must use the private `_msg_buffer`, since ipywidgets has no public way to empty it.
async function keepValuesInOrder(panel, model, signal) {
  const ids = model.get("controls");
  const controls = await Promise.all(ids.map((id) => model.widget_manager.get_model(id)));
  function sendHeldValues() {
    for (const control of controls.filter((each) => each._msg_buffer)) {
      const id = control.send_sync_message(control._msg_buffer, control._msg_buffer_callbacks);
      control.rememberLastUpdateFor(id);
      control._msg_buffer = null;
    }
  }
  for (const type of ["focusout", "click"]) {
    panel.addEventListener(type, sendHeldValues, { capture: true, signal });
  }
}

// A button that has done its job may be hidden or disabled, and then nothing has the focus.
function hasLostFocus(button) {
  const isGone = button.disabled || !button.offsetParent;
  const focused = document.activeElement;
  return isGone && (focused === button || focused.contains(button));
}

// If a click replaces its button, the second half of a double click must not hit what is there now.
// The listeners last until the next single click, since the whole panel may have been replaced.
function keepDoubleClickOnButton({ target }) {
  const button = target.closest("button");
  if (!button) return;
  const over = new AbortController();
  function guard(event) {
    if (event.detail < 2) return over.abort();
    if (button.contains(event.target)) return;
    event.stopPropagation();
    event.preventDefault();
  }
  for (const type of ["mousedown", "mouseup", "click", "dblclick"]) {
    window.addEventListener(type, guard, { capture: true, signal: over.signal });
  }
}
