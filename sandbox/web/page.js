// Starts the window, and does for it what only a page can. `platform/browser` is the other half.

import init, { Page } from "./surefoot.js";
import { filesOf, loose } from "./drops.js";
import * as store from "./store.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const status = /** @type {HTMLElement} */ (document.querySelector("p"));
/** @type {Page | undefined} */
let page;
let isKeeping = true;

/** @param {unknown} error */
function stopKeeping(error) {
  if (page && isKeeping) {
    page.complain(`This browser keeps no files, so save before you reload: ${error}`);
    isKeeping = false;
  }
}

/** @type {import("./surefoot.js").Host} */
const host = {
  // The view is of the window's own memory, and is gone after this call.
  keep: (path, view) => store.keep(path, view.slice()).catch(stopKeeping),
  forget: (path) => store.forget(path).catch(stopKeeping),
  download(download, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  pick() {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = () => take(Promise.resolve(loose(input.files ?? [])));
    input.click();
  },
  site: () => location.href.split("#")[0],
  showAddress: (link) => history.replaceState(null, "", host.site() + (link?.slice(link.indexOf("#")) ?? "")),
};

/** @param {Promise<import("./drops.js").Dropped[]>} coming */
async function take(coming) {
  try {
    const dropped = await coming;
    if (dropped.length === 0) throw new Error("there is no scene, level or mesh among them");
    if (dropped.reduce((sum, { file }) => sum + file.size, 0) > Page.mostBytes()) {
      throw new Error(`they are over ${Page.mostBytes() >> 20} MB; drop only the level and its tilesets`);
    }
    const contents = await Promise.all(dropped.map(({ file }) => file.arrayBuffer()));
    dropped.forEach(({ path }, index) => page?.put(path, new Uint8Array(contents[index])));
    page?.open(dropped.map(({ path }) => path));
  } catch (error) {
    page?.complain(`The files were not opened: ${error instanceof Error ? error.message : error}.`);
  }
  canvas.focus();
}

function followLink() {
  if (location.hash.startsWith("#scene")) page?.open([location.href]);
}

/** @param {string} news */
function stop(news) {
  Object.assign(status, { textContent: news, hidden: false });
}

async function start() {
  await init();
  const kept = await store.recall(Page.mostBytes()).catch(() => []);
  kept.forEach(({ path, bytes }) => Page.restore(path, bytes));
  page = await Page.start(canvas, host);
  Object.assign(globalThis, { surefoot: page });
  status.hidden = true;
  canvas.focus();
  followLink();
}

// The window's own handler knows no folders, so this one goes first.
addEventListener(
  "drop",
  (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.dataTransfer) take(filesOf(event.dataTransfer));
  },
  { capture: true },
);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("beforeunload", (event) => isKeeping || event.preventDefault());
addEventListener("hashchange", followLink);
addEventListener(
  "keydown",
  (event) => {
    const isOurs = ["F1", "F9"].includes(event.key) || ((event.ctrlKey || event.metaKey) && /^[dy]$/.test(event.key));
    if (isOurs) event.preventDefault();
  },
  { capture: true },
);
addEventListener("error", (event) => {
  if (event.error instanceof WebAssembly.RuntimeError) stop("Surefoot has stopped. Reload the page to get your work back.");
});

start().catch((error) => stop(`Surefoot could not start. It needs WebGL2. ${error}`));
