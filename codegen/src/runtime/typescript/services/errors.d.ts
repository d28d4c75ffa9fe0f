/**
 * The reason that a postcard-rpc call failed. The first seven are the variants of the server's
 * `WireError`. A later release may add kinds.
 */
export type CallErrorKind =
  | "FrameTooLong"
  | "FrameTooShort"
  | "DeserFailed"
  | "SerFailed"
  | "UnknownKey"
  | "FailedToSpawn"
  | "KeyTooSmall"
  | "Unreadable"
  | "AmbiguousKey";

/** The error for a call that a postcard-rpc server answered with an error of the protocol. */
export class CallError extends Error {
  constructor(message: string, kind: CallErrorKind, len?: number, max?: number);
  readonly kind: CallErrorKind;
  /** For `FrameTooLong` and `FrameTooShort`, the length of the frame that the server got. */
  readonly len: number | undefined;
  /** For `FrameTooLong`, the greatest length that the server takes. */
  readonly max: number | undefined;
}

/** The error for a call that did not end in time. The server may still carry the call out. */
export class TimeoutError extends Error {
  constructor(message: string);
}

/** The error for a call or subscription whose client was closed, or whose link was lost. */
export class LinkClosedError extends Error {
  constructor(message: string, cause?: unknown);
  /** The transport's own error, if one ended the link. */
  readonly cause: unknown;
}
