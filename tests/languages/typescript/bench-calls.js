// Measures calls of `ping` to the real postcard-rpc server, and the heap before and after them.
//
//     node bench-calls.js PACKAGE_DIR HOST:PORT IN_FLIGHT CALLS
//
// PACKAGE_DIR holds the package of tests/data/cases/services/lamp.json.

import { connect } from "node:net";
import { join } from "node:path";
import process from "node:process";
import { Duplex } from "node:stream";
import { pathToFileURL } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const WARM_UP_CALLS = 20_000;

const [dir, address, inFlight, calls] = process.argv.slice(2);
const [host, port] = address.split(":");
const { services } = await import(pathToFileURL(join(dir, "src/index.js")));
const device = new services.lamp.Client(Duplex.toWeb(connect({ host, port: Number(port), noDelay: true })));

async function ping(count) {
  let started = 0;
  const caller = async () => {
    while (started < count) {
      const number = started++;
      if ((await device.ping(number)) !== number) throw new Error(`ping ${number} got another call's reply`);
    }
  };
  await Promise.all(Array.from({ length: Number(inFlight) }, caller));
}

// This gives the function of `node --expose-gc` without that flag.
setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

/** Returns the least of several readings, since one collection may leave some garbage counted. */
function heapBytes() {
  const readings = Array.from({ length: 5 }, () => {
    collectGarbage();
    return process.memoryUsage().heapUsed;
  });
  return Math.min(...readings);
}

await ping(WARM_UP_CALLS);
const before = heapBytes();
const start = performance.now();
await ping(Number(calls));
const rate = Math.round(Number(calls) / ((performance.now() - start) / 1000));
const after = heapBytes();
await device.close();
console.log(JSON.stringify({ client: "TypeScript", calls_per_second: rate, memory_before: before, memory_after: after }));
