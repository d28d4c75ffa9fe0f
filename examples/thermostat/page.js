// Sends commands to device.py, and shows the frames that come back.

import { EncodeError, FrameError, channels } from "./typescript/src/index.js";

/** @import { inputs } from "./typescript/src/index.js" */

const celsius = /** @type {HTMLInputElement} */ (document.getElementById("celsius"));

/** @type {(line: string) => void} */
const show = (line) => document.getElementById("log")?.append(`${line}\n`);

/** @type {(frame: channels.up.Frame) => string} */
function describe(frame) {
  switch (frame.message) {
    case "status":
      return `room ${frame.value.room.toFixed(1)} °C, target ${frame.value.target ?? "none"}`;
    case "log":
      return `device: ${frame.value}`;
  }
}

/** @type {(command: inputs.Command) => Promise<void>} */
async function send(command) {
  try {
    const body = channels.down.encode({ message: "command", value: command });
    const response = await fetch("/link", { method: "POST", body });
    // The reader accepts a stream in pieces of any size, so this loop also suits Web Serial and
    // WebSockets.
    const pieces = response.body?.getReader();
    const reader = channels.up.reader();
    for (let piece; (piece = (await pieces?.read())?.value); ) {
      for (const frame of reader.feed(piece)) {
        show(frame instanceof FrameError ? `bad frame: ${frame.message}` : describe(frame));
      }
    }
    reader.finish();
  } catch (error) {
    show(error instanceof EncodeError ? `not sent: ${error.message}` : `${error}`);
  }
}

document.getElementById("heat")?.addEventListener("click", () => {
  void send({ tag: "Heat", celsius: celsius.valueAsNumber });
});
document.getElementById("off")?.addEventListener("click", () => void send({ tag: "Off" }));
