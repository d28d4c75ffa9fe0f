// A test as a user of jest writes it, with no configuration.

const { DecodeError, channels, payloads } = require("@team/ecosystem");
const photo = require("@team/ecosystem/payloads/photo");

test("the package works", () => {
  const point = { x: 1, y: 2 };
  const title = "Küche \ufffd ".repeat(20);
  const bytes = payloads.photo.encode({ title, image: new Uint8Array(2), corners: [point, point, point] });
  expect(photo.decode(Buffer.from(bytes)).title).toBe(title);
  expect(() => photo.decode(bytes.subarray(1))).toThrow(DecodeError);
  expect([...channels.uart.reader().feed(Uint8Array.of(2, 1, 0))]).toEqual([{ message: "count", value: 1 }]);
  expect(payloads.from.NAME).toBe("from");
  expect(require("@team/ecosystem/package.json").name).toBe("@team/ecosystem");
});
