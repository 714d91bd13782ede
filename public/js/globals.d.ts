// What the scripts share with Go's wasm_exec.js, the Go programs and the site's builder.

declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

interface Navigator {
  deviceMemory?: number;
}

/** A file of the site. Size is its gzipped size, and Length its own. */
interface SiteFile {
  URL: string;
  Size: number;
  Length: number;
  Integrity: string;
  /** What has been downloaded of a program that is not yet compiled. */
  Pack?: Blob;
}

/** The builder writes this at the top of the service worker. */
declare const release: { Name: string; Pages: SiteFile[]; Core: SiteFile[]; Rest: SiteFile[] };
