// What is on the visitor's device: saved and opened files, and the clipboard.

/**
 * Hands the visitor a file.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer> | Blob} contents
 * @param {boolean} paint whether the contents are SVG, to be saved as PNG
 */
async function save(name, contents, paint) {
  /** @param {Blob} blob */
  const lend = (blob) => {
    const address = URL.createObjectURL(blob);
    setTimeout(() => URL.revokeObjectURL(address), 60000);
    return address;
  };
  let file = new Blob([contents], { type: paint ? "image/svg+xml" : "application/octet-stream" });
  if (paint) {
    const image = Object.assign(new Image(), { src: lend(file) });
    await image.decode();
    const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    file = await canvas.convertToBlob();
  }
  checkDownloads();
  Object.assign(document.createElement("a"), { href: lend(file), download: name }).click();
}

/** @param {string} text */
const copy = async (text) => navigator.clipboard.writeText(text);

/**
 * Returns the files that were dropped or pasted. Rows of text count as one,
 * and win over the picture of its cells that a spreadsheet copies with them.
 * With a folder among them, it returns a promise.
 * @param {DataTransfer} transfer
 */
function filesOf(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.some((entry) => entry.isDirectory)) return filesUnder(entries).then(byName);
  const text = transfer.getData("text/plain");
  const files = [...transfer.files];
  const isRows = /[\r\n]\s*\S|"strokes"/.test(text.trim()) && !files.some((file) => text.includes(file.name));
  return isRows ? [new File([text], "pasted")] : files;
}

/** Matches a path with a file or folder that a system put there. */
const hiddenPath = /\/(\.|~\$|(__MACOSX|Thumbs\.db|desktop\.ini)(\/|$))/i;

/** @param {File[]} files */
const byName = (files) => files.sort((a, b) => (a.name < b.name ? -1 : 1));

/**
 * Returns the files in and beneath some entries, each named by its path.
 * @param {FileSystemEntry[]} entries
 * @returns {Promise<File[]>}
 */
async function filesUnder(entries) {
  const found = entries.filter((entry) => !hiddenPath.test(entry.fullPath)).map(async (entry) => {
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
      return [new File([file], entry.fullPath.slice(1))];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {FileSystemEntry[][]} */
    const batches = [];
    do batches.push(await new Promise((resolve, reject) => reader.readEntries(resolve, reject)));
    while (batches[batches.length - 1].length > 0);
    return filesUnder(batches.flat());
  });
  return (await Promise.all(found)).flat();
}

/**
 * Returns a picker's files, those of a folder named by their paths.
 * @param {HTMLInputElement} picker
 */
function picked(picker) {
  const files = [...(picker.files ?? [])];
  if (!picker.webkitdirectory) return files;
  return byName(files.filter((file) => !hiddenPath.test(file.webkitRelativePath)).map((file) => new File([file], file.webkitRelativePath)));
}

let lastDrawing = "";

/** @param {string} drawing as JSON */
const noteDrawing = (drawing) => void (lastDrawing = drawing);

/** Keeps the drawing across a load that the page itself asks for: another language, or a restart. */
function carry() {
  try {
    sessionStorage.setItem("polylab-drawing", lastDrawing);
  } catch {
    // Storage is denied.
  }
}

function carried() {
  try {
    const drawing = sessionStorage.getItem("polylab-drawing");
    sessionStorage.removeItem("polylab-drawing");
    return drawing ?? "";
  } catch {
    return "";
  }
}
