// Each curve maps the elapsed fraction of a step to the fraction of its change. `In` starts slowly,
// `Out` ends slowly, `InOut` does both, and `OutIn` is slow in the middle.

type Curve = (k: number) => number;

const OVERSHOOT = 1.70158;

const mirror =
  (curve: Curve): Curve =>
  (k) =>
    1 - curve(1 - k);
const join =
  (first: Curve, second: Curve): Curve =>
  (k) =>
    k < 0.5 ? first(k * 2) / 2 : (1 + second(k * 2 - 1)) / 2;
const back =
  (overshoot: number): Curve =>
  (k) =>
    k * k * (k + overshoot * (k - 1));
const deepBackIn = /* @__PURE__ */ back(OVERSHOOT * 1.525);

/** Stays at the start. */
export const constant: (k?: number) => number = () => 0;
/** Moves at an even rate. */
export const linear: Curve = (k) => k;
/** Starts and ends at rest. */
export const smooth: Curve = (k) => (k <= 0 ? 0 : k >= 1 ? 1 : k * k * (3 - 2 * k));
/** Starts and ends at rest, more gently than `smooth`. */
export const fade: Curve = (k) => (k <= 0 ? 0 : k >= 1 ? 1 : k * k * k * (k * (k * 6 - 15) + 10));

export const quadIn: Curve = (k) => k * k;
export const quadOut = /* @__PURE__ */ mirror(quadIn);
export const quadInOut = /* @__PURE__ */ join(quadIn, quadOut);
export const quadOutIn = /* @__PURE__ */ join(quadOut, quadIn);

export const cubicIn: Curve = (k) => k * k * k;
export const cubicOut = /* @__PURE__ */ mirror(cubicIn);
export const cubicInOut = /* @__PURE__ */ join(cubicIn, cubicOut);
export const cubicOutIn = /* @__PURE__ */ join(cubicOut, cubicIn);

export const quartIn: Curve = (k) => k * k * k * k;
export const quartOut = /* @__PURE__ */ mirror(quartIn);
export const quartInOut = /* @__PURE__ */ join(quartIn, quartOut);
export const quartOutIn = /* @__PURE__ */ join(quartOut, quartIn);

export const quintIn: Curve = (k) => k * k * k * k * k;
export const quintOut = /* @__PURE__ */ mirror(quintIn);
export const quintInOut = /* @__PURE__ */ join(quintIn, quintOut);
export const quintOutIn = /* @__PURE__ */ join(quintOut, quintIn);

export const sineIn: Curve = (k) => (k === 1 ? 1 : 1 - Math.cos((k * Math.PI) / 2));
export const sineOut = /* @__PURE__ */ mirror(sineIn);
export const sineInOut = /* @__PURE__ */ join(sineIn, sineOut);
export const sineOutIn = /* @__PURE__ */ join(sineOut, sineIn);

export const expoIn: Curve = (k) => k && 1024 ** (k - 1);
export const expoOut = /* @__PURE__ */ mirror(expoIn);
export const expoInOut = /* @__PURE__ */ join(expoIn, expoOut);
export const expoOutIn = /* @__PURE__ */ join(expoOut, expoIn);

export const circIn: Curve = (k) => 1 - Math.sqrt(1 - k * k);
export const circOut = /* @__PURE__ */ mirror(circIn);
export const circInOut = /* @__PURE__ */ join(circIn, circOut);
export const circOutIn = /* @__PURE__ */ join(circOut, circIn);

export const elasticIn: Curve = (k) => expoIn(k) * Math.cos((k - 1) * 5 * Math.PI);
export const elasticOut = /* @__PURE__ */ mirror(elasticIn);
export const elasticInOut = /* @__PURE__ */ join(elasticIn, elasticOut);
export const elasticOutIn = /* @__PURE__ */ join(elasticOut, elasticIn);

export const backIn: Curve = /* @__PURE__ */ back(OVERSHOOT);
export const backOut = /* @__PURE__ */ mirror(backIn);
export const backInOut = /* @__PURE__ */ join(deepBackIn, /* @__PURE__ */ mirror(deepBackIn));
export const backOutIn = /* @__PURE__ */ join(backOut, backIn);

export const bounceOut: Curve = (k) => {
  // One fall and three hops on the same parabola, each hop half as long as the one before.
  const time = k * 2.75;
  const top = time < 1 ? 0 : time < 2 ? 1.5 : time < 2.5 ? 2.25 : 2.625;
  const halfHop = time < 1 ? 1 : time < 2 ? 0.5 : time < 2.5 ? 0.25 : 0.125;
  return 1 - halfHop ** 2 + (time - top) ** 2;
};
export const bounceIn = /* @__PURE__ */ mirror(bounceOut);
export const bounceInOut = /* @__PURE__ */ join(bounceIn, bounceOut);
export const bounceOutIn = /* @__PURE__ */ join(bounceOut, bounceIn);
