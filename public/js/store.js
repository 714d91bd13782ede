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

/** @returns {Promise<[IDBValidKey, Uint8Array][]>} */
async function stored() {
  const [keys, values] = await transact("readonly", (work) => [work.getAllKeys(), work.getAll()]);
  return keys.result.map((key, i) => [key, values.result[i]]);
}

/**
 * @param {string} key
 * @param {Uint8Array | undefined} value undefined deletes the key
 */
const store = (key, value) => transact("readwrite", (work) => (value ? work.put(value, key) : work.delete(key)));

const work = { store, stored };
