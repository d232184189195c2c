// Searching, scaling and printing numbers. A missing number is null.

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// The last index with sorted[index] <= value, or -1.
function indexAtOrBefore(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

// [least, greatest]. Math.min(...values) would overflow the stack on a long series.
function extent(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return [low, high];
}

// The smallest of 1, 2 or 5 times a power of ten that is at least `length`.
function roundStep(length) {
  const power = 10 ** Math.floor(Math.log10(length));
  return power * ([1, 2, 5].find((factor) => factor * power >= length) ?? 10);
}

function multiplesWithin(low, high, step) {
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, i) => (first + i) * step);
}

// Drops rounding noise: 0.30000000000000004 prints as 0.3.
const plain = (value) => String(Number(value.toPrecision(10)));

function quantity(value, decimals, unit = "") {
  if (!Number.isFinite(value)) return "–";
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const number = value.toLocaleString("en", { ...digits, signDisplay: "negative" });
  return number.replace("-", "−") + (unit && `\u00a0${unit}`);
}

const counted = (number, noun) => `${quantity(number, 0)} ${noun}${number === 1 ? "" : "s"}`;
