// Tests that the generated packages run in Chromium with no build step.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

import { INSTALLED, PACKAGES, recordedNames } from "./support.js";

const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((dir) => join(dir, name)),
);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
after(() => browser.close());

test("every package gives the results recorded from Rust, and reads shared memory", async (t) => {
  const roots = { tests: import.meta.dirname, packages: PACKAGES, installed: INSTALLED };
  const server = createServer(async (request, response) => {
    const [, root, ...rest] = request.url.split("/");
    response.setHeader("Content-Type", request.url.endsWith(".js") ? "text/javascript" : "text/html");
    // A page can use SharedArrayBuffer only with these two cross-origin isolation headers.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    response.end(root in roots ? await readFile(join(roots[root], ...rest)) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);

  let lines = 0;
  for (const name of recordedNames()) {
    const tally = await page.evaluate(async (name) => {
      const { replay } = await import("/tests/replay.js");
      const dir = name === "manifold" ? "installed/node_modules/manifold-contract" : `packages/typescript/${name}`;
      const verdicts = await fetch(`/packages/verdicts/${name}.jsonl`);
      return replay(await import(`/${dir}/src/index.js`), await verdicts.text());
    }, name);
    assert.deepEqual(tally.mismatches.slice(0, 3), [], name);
    lines += tally.accepted + tally.refused;
  }
  assert.ok(lines > 30_000);

  const ends = await page.evaluate(async () => {
    const { payloads } = await import("/packages/typescript/showcase/src/index.js");
    const message = payloads.byName.encode(new Map([["é", 1]]));
    const shared = new Uint8Array(new SharedArrayBuffer(message.length));
    shared.set(message);
    try {
      payloads.chain.decode(new Uint8Array(1e6).fill(1), { maxDepth: Infinity });
    } catch (error) {
      return [[...payloads.byName.decode(shared)], error.kind];
    }
  });
  assert.deepEqual(ends, [[["é", 1]], "TooDeep"]);
});

test("the thermostat example's page calls device.py, and shows its readings and a lost link", async (t) => {
  const [python, script] = ["venv/bin/python", "thermostat/device.py"].map((path) => join(INSTALLED, path));
  const device = spawn(python, [script, "0"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => device.kill());
  const [address] = await once(device.stdout, "data", { signal: AbortSignal.timeout(60_000) });
  const page = await browser.newPage();
  await page.goto(address.toString().trim());

  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const shows = (selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();
  const click = async (button, celsius, status) => {
    await page.getByLabel("Heat to").fill(celsius);
    await page.getByRole("button", { name: button }).click();
    await shows("#status", status);
  };

  await shows("#room", /^1\d\.\d °C$/);
  await shows("#target", "off");
  await click("Heat", "30", "Heating to 30 °C.");
  await shows("#target", "30 °C");
  await shows("#room", /^2\d\.\d °C$/);
  assert.match(await page.getAttribute("#room-line", "d"), /^M400 [\d.]+(L[\d.]+ [\d.]+)+$/);
  await click("Heat", "90", "The device takes only 16 to 30 °C.");
  await click("Heat", "300", "EncodeError: 300 is out of the range of u8");
  await click("Off", "22", "The heating is off.");
  await shows("#target", "off");

  device.kill();
  await shows("#status", "LinkClosedError: the link was lost");
  assert.ok(await page.getByRole("button", { name: "Heat" }).isDisabled());
  assert.deepEqual(errors, []);
});

test("the page of the browser guide controls the simulator, directly and as a Web Serial port", async (t) => {
  const guide = await readFile(join(import.meta.dirname, "../../../docs/guides/browser-page.md"), "utf8");
  const cwd = await mkdtemp(join(INSTALLED, "browser-guide-"));
  for (const [, name, text] of guide.matchAll(/^```\w+ file=(\S+)\n(.*?)^```/gms)) await writeFile(join(cwd, name), text);
  for (const [, line] of guide.matchAll(/^\$ postcard-contract (.*)/gm)) {
    execFileSync(process.env.CONTRACT_TOOL, line.split(" "), { cwd });
  }
  // The guide's own command serves the folder, on a free port instead of 8000.
  const [, serve] = guide.match(/^python3 (.*)/m);
  const server = spawn("python3", ["-u", ...serve.replace("8000", "0").split(" ")], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [banner] = await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) });

  for (const button of ["Simulate", "Connect"]) {
    const page = await browser.newPage();
    await page.goto(banner.toString().match(/http:[^)]+/)[0]);
    await page.evaluate(async () => {
      const { simulatedPort } = await import("/simulator.js");
      // Like a real port, this one has no streams until it is opened.
      const port = {
        async open() {
          const { readable, writable } = simulatedPort();
          Object.assign(port, { readable, writable });
        },
      };
      Object.defineProperty(navigator, "serial", { value: { requestPort: async () => port } });
    });
    const shows = (selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();
    const click = (name) => page.getByRole("button", { name }).click();

    await click(button);
    await shows("#temp", "18");
    await click("Heat");
    await shows("#temp", "25");
    await page.getByLabel("Target").fill("31");
    await click("Heat");
    await shows("#status", "Refused: too hot");
    assert.equal(await page.textContent("#temp"), "25");
    await page.close();
  }
});
