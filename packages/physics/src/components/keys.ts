// The members that components share with the rest of physics. As symbols, they cannot collide with
// the members of a script's subclass.

/** The body that a component is part of. */
export const BODY = /* @__PURE__ */ Symbol('body');
export const FIND_BODY = /* @__PURE__ */ Symbol('findBody');
/** A collider's present shape in the world. */
export const SHAPE = /* @__PURE__ */ Symbol('shape');
/** Writes a collider's form at a world scale, and returns whether it has one. */
export const DESCRIBE = /* @__PURE__ */ Symbol('describe');
export const LISTENERS = /* @__PURE__ */ Symbol('listeners');
/** A bit for each of `EVENT_TYPES` that has a listener. */
export const LISTENING = /* @__PURE__ */ Symbol('listening');
/** Returns how a constraint wants its bodies joined. */
export const PLAN = /* @__PURE__ */ Symbol('plan');
/** A constraint's joint, while it is enabled. */
export const JOINT = /* @__PURE__ */ Symbol('joint');
