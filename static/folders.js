// Lists the files in dropped folders.
"use strict";

/**
 * Returns the dropped files, and all those in dropped folders. It must be called
 * while the drop is handled.
 * @param {DataTransferItem[]} items
 */
async function inputsDropped(items) {
  const read = (/** @type {DataTransferItem} */ item) => {
    // Chromium reads no entry for a page that is a file. Elsewhere entries are better:
    // it gives no handle for some folders that hold logs, such as those in ~/Library.
    if (location.protocol === "file:" && item.getAsFileSystemHandle) {
      return item.getAsFileSystemHandle().then((handle) => inputsOfHandle(handle, handle.name));
    }
    const entry = item.webkitGetAsEntry();
    return entry ? inputsOfEntry(entry) : [];
  };
  return (await Promise.all(items.map(read)).catch(() => [unreadable("That folder")])).flat();
}

/**
 * @param {string} name
 * @returns {Input[]}
 */
function unreadable(name) {
  trouble(`${name} could not be read. For a folder of logs, try “Choose a folder” in Usage.`);
  return [];
}

/**
 * @param {FileSystemFileHandle | FileSystemDirectoryHandle} handle
 * @param {string} name its path within the drop
 * @returns {Promise<Input[]>}
 */
async function inputsOfHandle(handle, name) {
  try {
    if (handle.kind === "file") return [{ name, content: await handle.getFile() }];
    const found = [];
    for await (const child of handle.values()) found.push(inputsOfHandle(child, `${name}/${child.name}`));
    return (await Promise.all(found)).flat();
  } catch {
    return unreadable(name);
  }
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Input[]>}
 */
async function inputsOfEntry(entry) {
  const name = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      const content = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
      return [{ name, content }];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const found = [];
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
      if (!batch.length) return (await Promise.all(found)).flat();
      found.push(...batch.map(inputsOfEntry));
    }
  } catch {
    return unreadable(name);
  }
}
