// Holds a package to the verdicts of the Rust crate. Node and the browser both run this.

export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Returns how many of `lines` were accepted, refused, or differ in a NaN, and each mismatch. */
export function replay(contract, lines) {
  const tally = { accepted: 0, refused: 0, nans: 0, mismatches: [] };
  const byName = (modules) => new Map(Object.values(modules ?? {}).map((it) => [it.NAME, it]));
  const [payloads, channels] = [byName(contract.payloads), byName(contract.channels)];
  for (const line of lines.split("\n").filter(Boolean).map((text) => JSON.parse(text))) {
    // No message starts at the front of its buffer.
    const bytes = fromHex(`ff${line.hex}ff`).subarray(1, -1);
    const ours = line.payload
      ? [judgeMessage(contract, payloads.get(line.payload), bytes)]
      : [1, 5, Infinity].map((piece) => judgeStream(contract, channels.get(line.channel), bytes, piece));
    for (const verdict of ours) {
      const outcome = compare(verdict, line.verdict);
      if (outcome === "differs") tally.mismatches.push({ ...line, ours: verdict });
      if (outcome === "nan") tally.nans++;
    }
    tally[[line.verdict].flat().some((it) => it.kind) ? "refused" : "accepted"]++;
  }
  return tally;
}

function judgeMessage({ DecodeError, EncodeError }, payload, bytes) {
  let value;
  try {
    value = payload.decode(bytes);
  } catch (error) {
    if (!(error instanceof DecodeError)) throw error;
    const { kind, offset, path, message } = error;
    return { kind, offset, path, message };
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

function judgeStream({ FrameError }, channel, bytes, piece) {
  const attempt = (action) => {
    try {
      return action();
    } catch (error) {
      if (error instanceof FrameError) return error;
      throw error;
    }
  };
  const judge = (frame) => {
    if (frame instanceof FrameError) return { kind: frame.kind, message: frame.message };
    const again = attempt(() => channel.encode(frame));
    return again instanceof FrameError ? { again: null } : written(frame, again);
  };
  if (!channel.reader) return [judge(attempt(() => channel.decode(bytes)))];
  const [reader, verdicts] = [channel.reader(), []];
  for (let start = 0; start < bytes.length; start += piece) {
    for (const frame of reader.feed(bytes.subarray(start, start + piece))) {
      verdicts.push({ ...judge(frame), content: toHex(reader.content) });
    }
  }
  const cutOff = attempt(() => reader.finish());
  return cutOff ? [...verdicts, judge(cutOff)] : verdicts;
}

const written = (value, bytes) => ({ again: toHex(bytes), hasNan: hasNan(value) });

function hasNan(value) {
  if (typeof value !== "object" || value === null) return Number.isNaN(value);
  return (Symbol.iterator in value ? [...value] : Object.values(value)).some(hasNan);
}

/** JavaScript may change the bits of a NaN, and so the bytes of a value that holds one. */
function compare(ours, theirs) {
  if (typeof ours !== "object" || ours === null || typeof theirs !== "object" || theirs === null) {
    // Rust shortens a long path in its own way.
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
