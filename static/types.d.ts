// The messages between the page and its worker. They mirror app.Action and app.Reply.

interface Input {
  /** A file's name, or its path in a folder that was given; empty for pasted text. */
  name: string;
  /**
   * A file, bytes, or pasted text, which becomes bytes as it is sent. A Blob of
   * those would go through the browser's own process, which is slow.
   */
  content: Blob | Uint8Array | string;
}

interface Action {
  name: string;
  arg: string;
  value: string;
  inputs: Input[];
  quiet?: boolean;
}

/** An input as the worker has it. */
interface SentInput extends Input {
  content: Blob | Uint8Array;
}

interface SentAction extends Action {
  inputs: SentInput[];
}

interface Reply {
  html: string;
  journal: SentAction[];
  spares: string[];
  refused: boolean;
  unsaved: boolean;
  more: boolean;
  tab: string;
  focus: string;
  say: string;
  file: string;
  download: Uint8Array<ArrayBuffer>;
}

type ToWorker =
  | { kind: "engine"; bytes: Uint8Array<ArrayBuffer> }
  | { kind: "vocabulary"; name: string; bytes: Uint8Array }
  | { kind: "action"; seq: number; action: SentAction; journal: SentAction[] };

type FromWorker =
  | { kind: "alive" }
  | { kind: "want"; name: string }
  | { kind: "progress"; done: number; total: number; text: string }
  | { kind: "reply"; seq: number; reply: Reply }
  | { kind: "crash" };

/** The build puts this before worker.js. */
declare const kernelBase64: string;

/** Only Chromium has this. */
interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemFileHandle | FileSystemDirectoryHandle>;
}
