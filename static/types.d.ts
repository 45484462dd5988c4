// The messages between the page and its worker. They mirror app.Action and app.Reply.

interface Input {
  id: number;
  file: string;
  bytes: Uint8Array;
  tooLarge: boolean;
}

interface Action {
  name: string;
  arg: string;
  value: string;
  inputs: Input[];
}

interface Reply {
  html: string;
  snapshot: string;
  keep: number[];
  refused: boolean;
  more: boolean;
  focus: string;
  say: string;
  file: string;
  download: string;
}

type ToWorker =
  | { kind: "engine"; base64: string }
  | { kind: "vocabulary"; name: string; bytes: Uint8Array }
  | { kind: "action"; seq: number; action: Action };

type FromWorker =
  | { kind: "heard" }
  | { kind: "progress"; done: number; total: number }
  | { kind: "reply"; seq: number; reply: Reply }
  | { kind: "crash" };
