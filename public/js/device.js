// What is on the visitor's device: saved and opened files, the clipboard.

/**
 * Hands the visitor a file.
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} contents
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
 * @param {DataTransfer} transfer
 */
function filesOf(transfer) {
  const text = transfer.getData("text/plain");
  const files = [...transfer.files];
  const isRows = /[\r\n]\s*\S|"strokes"/.test(text.trim()) && !files.some((file) => text.includes(file.name));
  return isRows ? [new File([text], "pasted")] : files;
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
