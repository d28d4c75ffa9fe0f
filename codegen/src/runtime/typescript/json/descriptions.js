// Building shapes from their generated descriptions, each when it is first used.

import { scalar } from "./scalars.js";
import { refusal } from "./syntax.js";

/** @import { Description, Shape } from "./shape.js" */

/** @type {Map<Description, Shape>} */
const built = /* @__PURE__ */ new Map();

/** @type {(description: Description) => Shape} */
export function shapeOf(description) {
  if (typeof description === "object") return description;
  let shape = built.get(description);
  if (!shape) {
    shape = typeof description === "string" ? scalar(description) : shapeOf(description());
    built.set(description, shape);
  }
  return shape;
}

/** A use of a recursive type, which counts as one level towards the depth limit. */
export class Recursive {
  /** @param {() => Description} describe */
  constructor(describe) {
    this.describe = describe;
  }

  /** @type {Shape["toJson"]} */
  toJson(r) {
    return shapeOf(this.describe).toJson(r);
  }

  /** @type {Shape["fromJson"]} */
  fromJson(w, json) {
    if (!(--w.levelsLeft >= 0)) throw refusal("TooDeep", "nesting exceeds the depth limit (maxDepth)");
    shapeOf(this.describe).fromJson(w, json);
    w.levelsLeft++;
  }
}
