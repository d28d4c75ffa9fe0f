// Like library.ts, but it imports only subpaths, so TypeScript never loads the package's index.

import * as uart from "@team/ecosystem/channels/uart";
import * as either from "@team/ecosystem/payloads/either";
import * as photo from "@team/ecosystem/payloads/photo";

export const read = (bytes: Uint8Array) => photo.decode(bytes).corners;
export const write = (corners: photo.Input["corners"]) => ({ ...corners });
export const unwrap = (bytes: Uint8Array) => either.decode(bytes).value;
export const frames = (bytes: Uint8Array) => [...uart.reader().feed(bytes)];
