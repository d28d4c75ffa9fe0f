// Calls the thermostat that device.py simulates, and shows its readings as they come.

import { services } from "./typescript/src/index.js";

/** @import { types } from "./typescript/src/index.js" */

const CHART_READINGS = 100;
/** @type {types.Reading[]} */
const readings = [];

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(text: string, style?: "error") => void} */
function showStatus(text, style) {
  Object.assign(element("status"), { textContent: text, className: style ?? "" });
}

/** @type {(reading: types.Reading) => void} */
function showReading(reading) {
  element("room").textContent = `${reading.room.toFixed(1)} °C`;
  element("target").textContent = reading.target === null ? "off" : `${reading.target} °C`;
  readings.unshift(reading);
  readings.splice(CHART_READINGS);
  for (const series of /** @type {const} */ (["room", "target"])) {
    // The line has a gap where there was no target.
    const steps = readings.map(({ [series]: celsius }, age) => {
      const verb = age > 0 && readings[age - 1][series] !== null ? "L" : "M";
      return celsius === null ? "" : `${verb}${400 - 3.7 * age} ${320 - 10 * celsius}`;
    });
    element(`${series}-line`).setAttribute("d", steps.join(""));
  }
}

/** Returns the two streams of a link to device.py. An open Web Serial port has the same two. */
async function openLink() {
  const path = `/link/${crypto.randomUUID()}`;
  const writable = new WritableStream({
    async write(body) {
      await fetch(path, { method: "POST", body });
    },
  });
  return { readable: (await fetch(path)).body, writable };
}

/** @type {(button: string, call: () => Promise<void>) => void} */
function onClick(button, call) {
  element(button).onclick = () => call().catch((error) => showStatus(`${error}`, "error"));
}

try {
  const device = new services.thermostat.Client(await openLink());
  onClick("heat", async () => {
    const celsius = /** @type {HTMLInputElement} */ (element("celsius")).valueAsNumber;
    const { tag, value } = await device.heat(celsius);
    if (tag === "Ok") showStatus(`Heating to ${celsius} °C.`);
    else showStatus(`The device takes only ${value.min} to ${value.max} °C.`, "error");
  });
  onClick("off", async () => {
    await device.off();
    showStatus("The heating is off.");
  });
  element("controls").removeAttribute("disabled");
  showStatus("Connected.");
  // The loop throws a `LinkClosedError` when the link is lost.
  for await (const reading of device.reading()) showReading(reading);
} catch (error) {
  element("controls").setAttribute("disabled", "");
  showStatus(`${error}. Start device.py, and reload the page.`, "error");
}
