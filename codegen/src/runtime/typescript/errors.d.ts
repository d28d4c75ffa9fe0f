/** The reason that a message could not be decoded. A later release may add kinds. */
export type DecodeErrorKind =
  | "UnexpectedEnd"
  | "LengthTooLong"
  | "TrailingBytes"
  | "PartialRecord"
  | "BadVarint"
  | "BadBool"
  | "BadOptionTag"
  | "BadUtf8"
  | "BadChar"
  | "BoundExceeded"
  | "UnexpectedZero"
  | "UnknownVariant"
  | "UnknownValue"
  | "UnsupportedFormat"
  | "Pending"
  | "TooDeep"
  | "InputTooLarge"
  | "TooMuchMemory"
  | "CollidingKeys";

/** The reason that a value could not be encoded. A later release may add kinds. */
export type EncodeErrorKind =
  | "WrongType"
  | "MissingField"
  | "WrongLength"
  | "OutOfRange"
  | "BadUtf8"
  | "BadChar"
  | "BoundExceeded"
  | "UnexpectedZero"
  | "UnknownVariant"
  | "DuplicateKey"
  | "Pending"
  | "UnsupportedFormat"
  | "VariantNotInFormat"
  | "ValueNotInFormat"
  | "TooDeep"
  | "TooMuchMemory";

/** The reason that one frame could not be read or written. A later release may add kinds. */
export type FrameErrorKind =
  | "TooLong"
  | "BadFraming"
  | "CutOff"
  | "Skipped"
  | "BadCrc"
  | "BadHeader"
  | "UnknownId"
  | "BadPayload";

/** The reason that JSON could not be read. A later release may add kinds. */
export type JsonErrorKind =
  | "BadJson"
  | "WrongType"
  | "MissingField"
  | "UnknownField"
  | "DuplicateField"
  | "UnknownVariant"
  | "UnknownFlag"
  | "WrongLength"
  | "OutOfRange"
  | "UnexpectedZero"
  | "BadUtf8"
  | "BadChar"
  | "BadText"
  | "BoundExceeded"
  | "DuplicateKey"
  | "Pending"
  | "TooDeep"
  | "InputTooLarge"
  | "TooMuchMemory"
  | "CollidingKeys"
  | "BadFrame"
  | "UnknownMessage"
  | "TooLong";

/** The error for a message that cannot be decoded. */
export class DecodeError extends Error {
  constructor(message: string, kind: DecodeErrorKind, offset: number, path: string);
  readonly kind: DecodeErrorKind;
  /** The byte offset of the error from the start of the message. */
  readonly offset: number;
  /** The path from the root to the invalid value, such as `tree.VBox.children[3]`. */
  readonly path: string;
}

/**
 * The error for a value that cannot be encoded, because it does not fit its type in the contract.
 */
export class EncodeError extends Error {
  constructor(message: string, kind: EncodeErrorKind, offset: number, path: string);
  readonly kind: EncodeErrorKind;
  /** The number of bytes that were written before the invalid value. */
  readonly offset: number;
  /** The path from the root to the invalid value, such as `tree.VBox.children[3]`. */
  readonly path: string;
}

/** The error for a frame that cannot be read or written. */
export class FrameError extends Error {
  constructor(message: string, kind: FrameErrorKind, cause?: DecodeError);
  readonly kind: FrameErrorKind;
  /** For `BadHeader` and `BadPayload`, the error from decoding that part. */
  readonly cause: DecodeError | undefined;
}

/** The error for text that is not the JSON of a message or frame. */
export class JsonError extends Error {
  constructor(message: string, kind: JsonErrorKind, path: string);
  readonly kind: JsonErrorKind;
  /** The path from the root to the invalid value, such as `tree.VBox.children[3]`. */
  readonly path: string;
}
