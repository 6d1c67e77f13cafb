// The page's files between visits, in IndexedDB.

const FILES = "files";
/** The window's own folder. */
const OWN = ".surefoot/";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @type {Promise<IDBDatabase>} */
const database = (async () => {
  const request = indexedDB.open("surefoot");
  request.onupgradeneeded = () => request.result.createObjectStore(FILES, { keyPath: "path" });
  return answer(request);
})();

/** @returns {Promise<{path: string, bytes: Uint8Array, time: number}[]>} */
export async function readAll() {
  return answer((await database).transaction(FILES).objectStore(FILES).getAll());
}

/**
 * The files that this tab starts with. Of those that were dropped, the oldest beyond `mostBytes` are forgotten.
 * Unsaved work that an open tab holds is left to that tab.
 * @param {number} mostBytes
 */
export async function recall(mostBytes) {
  const held = (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? [];
  const all = (await readAll()).sort((a, b) => b.time - a.time);
  let total = 0;
  const old = all.filter(({ path, bytes }) => !path.startsWith(OWN) && (total += bytes.length) > mostBytes);
  await change((files) => old.forEach(({ path }) => files.delete(path)));
  return all.filter((file) => !old.includes(file) && !held.includes(file.path));
}

/**
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function keep(path, bytes) {
  // The lock lasts as long as the tab. A page that is served over plain HTTP has no locks.
  if (path.startsWith(`${OWN}recovery/`)) navigator.locks?.request(path, { ifAvailable: true }, () => new Promise(() => {}));
  return change((files) => files.put({ path, bytes, time: Date.now() }));
}

/** @param {string} path */
export function forget(path) {
  return change((files) => files.delete(path));
}

/**
 * @param {(files: IDBObjectStore) => void} edit
 * @returns {Promise<void>} It fails if the change is not kept, as when the disk is full.
 */
async function change(edit) {
  const transaction = (await database).transaction(FILES, "readwrite");
  edit(transaction.objectStore(FILES));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}
