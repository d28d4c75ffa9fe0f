// Uses of an installed package that `tsc` must accept or refuse. This file is never run.

import * as desk from "desk-contract";
import { CallError, LinkClosedError, openUsb, services } from "lamp-contract";
import type { PacketTransport, Subscription, UsbDevice } from "lamp-contract";
import { Client } from "lamp-contract/services/lamp";
import { DecodeError, FINGERPRINT, FrameError, channels, flags, payloads } from "showcase-contract";
import type { Limits, inputs, types } from "showcase-contract";
import { decode } from "showcase-contract/payloads/commands";

export function describe(command: types.Command): string {
  // There is no `default`, so this compiles only if `tag` narrows the union and the cases cover it.
  switch (command.tag) {
    case "Off": return "off";
    case "Move": return command.value.x.toFixed();
    case "Label": return command.tag_ + command.level;
    case "Reply": return command.value[1].tag === "Err" ? command.value[1].value : "ok";
    case "Play": return command.value;
  }
}

export function roundTrip(bytes: Uint8Array, limits: Limits): Promise<Response> | number {
  try {
    return fetch("/", { body: payloads.commands.encode(decode(bytes, limits)) });
  } catch (error) {
    return error instanceof DecodeError && error.kind === "TooDeep" ? error.offset : 0;
  }
}

export function blobs(bytes: Uint8Array): Uint8Array[] {
  const frames = [...channels.uart.reader().feed(bytes)];
  return frames.flatMap((frame) => (frame instanceof FrameError || frame.message !== "blob" ? [] : [frame.value]));
}

export const minimal: inputs.Defaults = { id: 1 };
export const limit: bigint | null = payloads.defaults.decode(payloads.defaults.encode(minimal)).limit;
export const hidden: types.Map = { dict: new Map([[1, new Uint8Array()]]) };
export const lamps: types.TestLamps = flags.TestLamps.Name | flags.TestLamps.None;
export const line: string = channels.uart.toJson(channels.uart.fromJson(""));
export const fingerprint: bigint = FINGERPRINT;

// @ts-expect-error A flag is a constant.
flags.TestLamps.Name = 1;
// @ts-expect-error A required field is missing.
payloads.defaults.encode({ name: "" });
// @ts-expect-error A 64-bit integer is a bigint.
payloads.defaults.encode({ id: 1, limit: 1 });
// @ts-expect-error `types.Defaults` is the decoded type, so it needs even the optional fields.
export const partial: types.Defaults = minimal;
// @ts-expect-error A nested option must be written as `{ some: 1 }`.
payloads.nested.encode([1, null, null]);
// @ts-expect-error `Play` holds a type that the contract leaves `pending`, so no value fits.
payloads.commands.encode([{ tag: "Play", value: {} }]);
// @ts-expect-error A `blob` message holds bytes, not an array.
channels.uart.encode({ message: "blob", value: [] });

export async function light(port: ReadableWritablePair<Uint8Array, Uint8Array>, signal: AbortSignal): Promise<number> {
  const device = new services.lamp.Client(port, { timeoutMs: 100, limits: { maxDepth: 8 } });
  try {
    const result = await device.setLed({ index: 1, rgb: new Uint8Array(3) }, { timeoutMs: 500, signal });
    if (result.tag === "Err" && result.value.tag === "NoSuchLed") return result.value.value;
    const samples: Subscription<{ temp: number }> = device.sample({ capacity: 1, signal });
    for await (const sample of samples) return sample.temp + samples.missed;
  } catch (error) {
    if (error instanceof CallError && error.kind === "FrameTooLong") return error.max ?? 0;
    if (!(error instanceof LinkClosedError)) throw error;
  }
  await device.close();
  return device.badFrames;
}

declare const packets: PacketTransport;
export const overUsb = async (usb: UsbDevice) => (await new Client(await openUsb(usb)).info()).label;
export const doubled: Promise<bigint> = new desk.services.keyboard.Client(packets).double(2);
export const suffixed: Promise<number | null> = new desk.services.keyboard.Client(packets).close_(null);

// @ts-expect-error A call whose request is `unit` takes no value.
new Client(packets).info(null);
// @ts-expect-error A request is needed.
new Client(packets).getLed();
// @ts-expect-error A topic to the server has no reply.
export const reply: Promise<number> = new Client(packets).brightness(1);
// @ts-expect-error The count is the client's to change.
new Client(packets).sample().missed = 0;
// @ts-expect-error A transport needs both directions.
new Client({ readable: new ReadableStream() });
