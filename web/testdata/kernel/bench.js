// Times passes of Tare and of onnxruntime-web in turn, on one thread. Returns each one's milliseconds and vector.
"use strict";

async function startTare(text) {
  const host = {
    text,
    kernel: await download("kernel.wasm"),
    weights: await download("model.safetensors"),
    vocabulary: await download("vocab.txt"),
  };
  await startGo(new Go(), host);
  return async () => host.pass();
}

async function startPeer(ids) {
  const ort = await import(address("ort.mjs"));
  ort.env.wasm.wasmBinary = await download("ort.wasm");
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create(await download("model.onnx"));
  const tensor = (values) => new ort.Tensor("int64", BigInt64Array.from(values, BigInt), [1, ids.length]);
  const inputs = {
    input_ids: tensor(ids),
    attention_mask: tensor(ids.map(() => 1)),
    token_type_ids: tensor(ids.map(() => 0)),
  };
  return async () => (await session.run(inputs)).last_hidden_state;
}

// The peer's pooling is outside its time.
function pooled({ data, dims }) {
  const sum = new Array(dims[2]).fill(0);
  data.forEach((x, i) => (sum[i % sum.length] += x));
  const length = Math.hypot(...sum);
  return sum.map((x) => x / length);
}

async function work() {
  const { text, ids, rounds } = await (await fetch(address("input.json"))).json();
  const passes = { tare: await startTare(text), peer: await startPeer(ids) };
  const times = { tare: [], peer: [] };
  for (let round = 0; round < rounds; round++) {
    for (const name of round % 2 ? ["tare", "peer"] : ["peer", "tare"]) {
      const start = performance.now();
      await passes[name]();
      times[name].push(performance.now() - start);
    }
    await fetch(address("round"), { method: "POST" });
  }
  return JSON.stringify({
    tare: { times: times.tare, vector: await passes.tare() },
    peer: { times: times.peer, vector: pooled(await passes.peer()) },
  });
}
