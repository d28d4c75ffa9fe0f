// Replays recorded inputs on a generated package, and compares its results with the Rust crate's.
// This file runs both in Node and in the browser.

export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Decodes recorded inputs with the generated package `contract`. Each line of `lines` is JSON with
 * an input's bytes and Rust's result. Returns how many inputs were accepted, were refused, or
 * differ from Rust's result only in a NaN's bits, and a list of the mismatches.
 */
export function replay(contract, lines) {
  const tally = { accepted: 0, refused: 0, nans: 0, mismatches: [] };
  const byName = (modules) => new Map(Object.values(modules ?? {}).map((it) => [it.NAME, it]));
  const payloads = byName(contract.payloads);
  const channels = byName(contract.channels);
  for (const line of lines.split("\n").filter(Boolean).map((text) => JSON.parse(text))) {
    // Pass the message as a slice of a larger buffer, to check that decoders respect a
    // `Uint8Array`'s offset and length.
    const bytes = fromHex(`ff${line.hex}ff`).subarray(1, -1);
    const ours = line.payload
      ? [messageResult(contract, payloads.get(line.payload), bytes)]
      : [1, 5, Infinity].map((piece) => streamResults(contract, channels.get(line.channel), bytes, piece, line.skipped));
    for (const verdict of ours) {
      const outcome = compare(verdict, line.verdict);
      if (outcome === "differs") tally.mismatches.push({ ...line, ours: verdict });
      if (outcome === "nan") tally.nans++;
    }
    tally[[line.verdict].flat().some((it) => it.kind) ? "refused" : "accepted"]++;
  }
  return tally;
}

function messageResult({ DecodeError, EncodeError }, payload, bytes) {
  let value;
  try {
    value = payload.decode(bytes);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    const { kind, offset, path, message } = error;
    // Rust spells the name of a limit in snake case.
    const inSnakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    return { kind, offset, path, message: message.replace(/\(max\w+\)/, inSnakeCase) };
  }
  const verdict = written(value, payload.encode(value));
  if (!payload.encodeAt) return verdict;
  verdict.formats = [];
  for (let format = payload.OLDEST_FORMAT_VERSION; format <= payload.FORMAT_VERSION; format++) {
    try {
      verdict.formats.push([format, written(value, payload.encodeAt(value, format))]);
    } catch (error) {
      if (!(error instanceof EncodeError)) throw error;
      verdict.formats.push([format, { kind: error.kind, path: error.path }]);
    }
  }
  return verdict;
}

function streamResults({ FrameError }, channel, bytes, piece, skipped) {
  const attempt = (action) => {
    try {
      return action();
    } catch (error) {
      if (error instanceof FrameError) return error;
      throw error;
    }
  };
  const frameResult = (frame) => {
    if (frame instanceof FrameError) return { kind: frame.kind, message: frame.message };
    const again = attempt(() => channel.encode(frame));
    return again instanceof FrameError ? { again: null } : written(frame, again);
  };
  if (!channel.reader) return [frameResult(attempt(() => channel.decode(bytes)))];
  const reader = channel.reader();
  const verdicts = [];
  for (let start = 0; start < bytes.length; start += piece) {
    for (const frame of reader.feed(bytes.subarray(start, start + piece))) {
      verdicts.push({ ...frameResult(frame), content: toHex(reader.content) });
    }
  }
  const cutOff = attempt(() => reader.finish());
  if (reader.skipped !== skipped) verdicts.push({ skipped: reader.skipped });
  return cutOff ? [...verdicts, frameResult(cutOff)] : verdicts;
}

const written = (value, bytes) => ({ again: toHex(bytes), hasNan: hasNan(value) });

function hasNan(value) {
  if (typeof value !== "object" || value === null) return Number.isNaN(value);
  return (Symbol.iterator in value ? [...value] : Object.values(value)).some(hasNan);
}

/**
 * Compares a result with Rust's, and returns "same", "differs" or "nan". "nan" means that only the
 * bytes of a value with a NaN differ, which is allowed because JavaScript may change a NaN's bits.
 */
function compare(ours, theirs) {
  if (typeof ours !== "object" || ours === null || typeof theirs !== "object" || theirs === null) {
    // Rust abbreviates a long error path differently, so compare only the text after the path.
    const afterPath = typeof ours === "string" && ours.match(/…\S*(: .*)/s)?.[1];
    return ours === theirs || (afterPath && theirs?.endsWith(afterPath)) ? "same" : "differs";
  }
  const keys = new Set([...Object.keys(ours), ...Object.keys(theirs)].filter((key) => key !== "hasNan"));
  const outcomes = [...keys].map((key) => {
    const outcome = compare(ours[key], theirs[key]);
    const isExcused = key === "again" && ours.hasNan && ours.again.length === theirs.again?.length;
    return outcome === "differs" && isExcused ? "nan" : outcome;
  });
  return ["differs", "nan"].find((outcome) => outcomes.includes(outcome)) ?? "same";
}
