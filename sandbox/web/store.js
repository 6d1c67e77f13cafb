// The page's files between visits, in IndexedDB.

const FILES = "files";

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

/** @returns {Promise<{path: string, bytes: Uint8Array}[]>} */
export async function readAll() {
  return answer((await database).transaction(FILES).objectStore(FILES).getAll());
}

/**
 * @param {(files: IDBObjectStore) => void} edit
 * @returns {Promise<void>} It fails if the change is not kept, as when the disk is full.
 */
export async function change(edit) {
  const transaction = (await database).transaction(FILES, "readwrite");
  edit(transaction.objectStore(FILES));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}
