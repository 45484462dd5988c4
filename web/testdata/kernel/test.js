// Runs a Go test binary, and returns its output.
"use strict";

async function work() {
  let output = "";
  globalThis.fs.writeSync = (_, bytes) => {
    output += new TextDecoder().decode(bytes);
    return bytes.length;
  };
  const go = new Go();
  go.argv = ["js", "-test.v", "-test.run=AgreesWithPlainGo"];
  const { ended } = await startGo(go, {});
  await ended;
  return output;
}
