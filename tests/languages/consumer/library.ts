// A library whose exported functions have inferred types. TypeScript must be able to name each of
// those types in the library's declarations, in every kind of module resolution.

import { channels, payloads } from "@team/ecosystem";

export const read = (bytes: Uint8Array) => payloads.photo.decode(bytes);
export const corners = (bytes: Uint8Array) => read(bytes).corners;
export const open = () => channels.uart.reader();
export const everything = { ...payloads };

export function blobs(bytes: Uint8Array): Blob {
  const [record] = payloads.tags.decode(bytes);
  return new Blob([read(bytes).image, payloads.raw.decode(bytes), open().content, record.id]);
}

export function write(image: Uint8Array, curve: number[]) {
  const point = { x: 1, y: 2 };
  payloads.tags.encode([{ id: image }]);
  // @ts-expect-error The array has three points.
  payloads.photo.encode({ title: "", image, corners: [point, point] });
  return payloads.photo.encode({ title: "", image, corners: [point, point, point], curve });
}

export const lengths = (bytes: Uint8Array): [3, 8] => [read(bytes).corners.length, read(bytes).curve.length];
