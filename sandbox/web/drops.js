// What is dropped on the page, folders too.

/** @typedef {{path: string, file: File}} Dropped */

/** All that a scene, a level or a mesh can name. A folder's other files are passed over. */
const USEFUL = /\.(toml|surefoot|world|ldtkl?|t[ms][xj]|t[xj]|json|png|glb|gltf|bin)$/i;

/**
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<Dropped>}
 */
async function* filesUnder(entry) {
  if (entry.isFile && USEFUL.test(entry.name)) {
    const found = /** @type {FileSystemFileEntry} */ (entry);
    yield { path: entry.fullPath.slice(1), file: await new Promise((...ends) => found.file(...ends)) };
  } else if (entry.isDirectory && !entry.name.startsWith(".")) {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {() => Promise<FileSystemEntry[]>} */
    const next = () => new Promise((...ends) => reader.readEntries(...ends));
    for (let batch = await next(); batch.length > 0; batch = await next()) {
      for (const child of batch) yield* filesUnder(child);
    }
  }
}

/**
 * @param {Iterable<File>} files
 * @returns {Dropped[]}
 */
export function loose(files) {
  return [...files].map((file) => ({ path: file.name, file }));
}

/**
 * @param {DataTransfer} transfer It can be read only until the first `await`.
 * @returns {Promise<Dropped[]>}
 */
export async function filesOf(transfer) {
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const dropped = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) {
      for await (const found of filesUnder(entry)) dropped.push(found);
    } else if (file) {
      dropped.push(...loose([file]));
    }
  }
  return dropped;
}
