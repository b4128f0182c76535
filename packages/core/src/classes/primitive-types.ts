/** Names a primitive for `@property`, where a class cannot. */
export class PrimitiveType<T> {
  default: T;

  constructor(
    public name: string,
    defaultValue: T,
  ) {
    this.default = defaultValue;
  }

  toString(): string {
    return this.name;
  }
}

export const CCInteger = /* @__PURE__ */ new PrimitiveType('Integer', 0);
export const CCFloat = /* @__PURE__ */ new PrimitiveType('Float', 0);
export const CCBoolean = /* @__PURE__ */ new PrimitiveType('Boolean', false);
export const CCString = /* @__PURE__ */ new PrimitiveType('String', '');
