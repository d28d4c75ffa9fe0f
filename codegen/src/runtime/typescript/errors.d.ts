/** Why a message was refused. A later release may add kinds. */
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
  | "TooMuchMemory";

/** Why a value was refused. A later release may add kinds. */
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

/** Why one frame was not read or written. A later release may add kinds. */
export type FrameErrorKind =
  | "TooLong"
  | "BadFraming"
  | "CutOff"
  | "BadCrc"
  | "BadHeader"
  | "UnknownId"
  | "BadPayload";

/** A fault in a message. */
export class DecodeError extends Error {
  constructor(message: string, kind: DecodeErrorKind, offset: number, path: string);
  readonly kind: DecodeErrorKind;
  /** The offset of the fault from the start of the message. */
  readonly offset: number;
  /** The way from the root to the faulty value, such as `tree.VBox.children[3]`. */
  readonly path: string;
}

/** A value that does not fit its shape. */
export class EncodeError extends Error {
  constructor(message: string, kind: EncodeErrorKind, offset: number, path: string);
  readonly kind: EncodeErrorKind;
  /** How many bytes came before the faulty value. */
  readonly offset: number;
  /** The way from the root to the faulty value, such as `tree.VBox.children[3]`. */
  readonly path: string;
}

/** A bad frame. */
export class FrameError extends Error {
  constructor(message: string, kind: FrameErrorKind, cause?: DecodeError);
  readonly kind: FrameErrorKind;
  /** For `BadHeader` and `BadPayload`, the fault in that part. */
  readonly cause: DecodeError | undefined;
}
