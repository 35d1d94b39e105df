// Python takes seconds to start, so a worker is started before JupyterLite asks for one: at once
// for the first lesson, and then always one more for the next.

const SITE = new URL("..", location.href).href;
const SPARE_AFTER_MS = 2500;

// Python reaches the learner's files through JupyterLite's service worker, which must be in charge
// of this page before a worker is made.
async function hasServiceWorker() {
  const workers = navigator.serviceWorker;
  if (workers?.controller) return true;
  try {
    const inCharge = new Promise((resolve) => (workers.oncontrollerchange = resolve));
    const registration = await workers.register(`${SITE}service-worker.js?enableCache=false`);
    // A reload with Shift held down bypasses the service worker, so reload again normally.
    if (registration.active && !workers.controller) location.reload();
    await inCharge;
    return true;
  } catch {
    return false;
  }
}

const PlainWorker = window.Worker;
const newKernel = () => new PlainWorker(`${SITE}python/kernel.mjs`, { type: "module" });
let spare = null;
let isFirstTaken = false;

const reachesFiles = hasServiceWorker();
// On a cross-origin isolated page, JupyterLite uses another kind of worker, so we start no spare.
if (!crossOriginIsolated) reachesFiles.then(() => isFirstTaken || (spare = newKernel()));

window.Worker = function (url, options) {
  if (!String(url).includes("comlink.worker")) return new PlainWorker(url, options);
  const kernel = spare ?? newKernel();
  [spare, isFirstTaken] = [null, true];
  return kernel;
};
window.Worker.prototype = PlainWorker.prototype;

// Call this whenever a kernel starts or ends some work. The spare waits for a quiet moment.
let spareTimer = null;
function planSpare(isIdle) {
  clearTimeout(spareTimer);
  if (!isIdle || crossOriginIsolated) return;
  spareTimer = setTimeout(() => (spare ??= newKernel()), SPARE_AFTER_MS);
}
