// What generated code uses to describe shapes and to convert messages.

export * from "./containers.js";
export * from "./descriptions.js";
export * from "./messages.js";
export * from "./records.js";
export * from "./scalars.js";
export * from "./text.js";
