// The visitor's stored work. docs/hosting.md lists its keys.

/**
 * Runs a transaction on the one object store, and resolves once it is committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T} use
 * @returns {Promise<T>}
 */
function transact(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("polylab", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("work");
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      try {
        const transaction = opening.result.transaction("work", mode);
        const value = use(transaction.objectStore("work"));
        transaction.oncomplete = () => resolve(value);
        transaction.onabort = () => reject(transaction.error);
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

/** @typedef {[IDBValidKey, Uint8Array | undefined][]} Entries undefined stands for a key that has no value */

/** Tells the other tabs which key has changed. */
const tabs = new BroadcastChannel("polylab-work");
/** @type {(entries: Entries) => void} */
let hearWork = () => {};
/** @type {(lasting: boolean) => void} */
let hearPromise = () => {};
let askedToLast = false;
/** The changes that are under way. News of their keys is out of date. @type {Set<{key: string}>} */
const changing = new Set();

/** Has the browser ask before it leaves, which would abort the changes. @param {Event} event */
const holdOn = (event) => event.preventDefault();

/**
 * Changes one key, then tells this tab what it holds and the others that it has changed.
 * @param {string} key
 * @param {(store: IDBObjectStore) => void} write
 */
async function change(key, write) {
  const mark = { key };
  changing.add(mark);
  addEventListener("beforeunload", holdOn);
  await transact("readwrite", write).finally(() => {
    changing.delete(mark);
    if (changing.size === 0) removeEventListener("beforeunload", holdOn);
  });
  tabs.postMessage(key);
  await reread(key);
}

/** @param {string} key */
async function reread(key) {
  const value = await transact("readonly", (store) => store.get(key));
  if (![...changing].some((mark) => mark.key === key)) hearWork([[key, value.result]]);
}

const work = {
  /**
   * Gives all that is stored, and then every change that any tab makes.
   * @param {(entries: Entries) => void} hear
   * @param {(lasting: boolean) => void} promised is told whether the browser has agreed to keep it
   */
  watch(hear, promised) {
    [hearWork, hearPromise] = [hear, promised];
    tabs.onmessage = ({ data: key }) => reread(key).catch(() => {});
    transact("readonly", (store) => [store.getAllKeys(), store.getAll()])
      .then(([keys, values]) => hear(keys.result.map((key, i) => [key, values.result[i]])), () => hear([]));
    navigator.storage?.persisted().then(promised, () => {});
  },

  /**
   * Stores a value unless its key has one, and asks the browser not to erase it.
   * @param {string} key
   * @param {Uint8Array} value
   */
  add(key, value) {
    // Firefox asks the visitor, so this waits until there is something to keep.
    if (!askedToLast) navigator.storage?.persist().then(hearPromise, () => {});
    askedToLast = true;
    return change(key, (store) => {
      const count = store.count(key);
      count.onsuccess = () => count.result || store.put(value, key);
    });
  },

  /**
   * @param {string} key
   * @param {Uint8Array | undefined} value undefined deletes the key
   */
  put: (key, value) => change(key, (store) => (value ? store.put(value, key) : store.delete(key))),
};
