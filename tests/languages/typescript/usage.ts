// Uses of an installed package that `tsc` must accept or refuse. This file is never run.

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
