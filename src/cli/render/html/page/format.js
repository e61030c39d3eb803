// Numbers, times and durations as text. Nothing here depends on the reader's locale or zone.

export const MILLISECOND = 1000;
export const SECOND = 1000 * MILLISECOND;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** @param {number} number */
export function formatNumber(number) {
  return number.toLocaleString("en-US");
}

/**
 * "1 read", "2,000 reads".
 * @param {number} count
 * @param {string} noun
 */
export function countOf(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * "2025-03-03 08:00:00", in UTC, with any fraction.
 * @param {number} time
 */
export function formatTime(time) {
  const seconds = Math.floor(time / SECOND);
  const whole = new Date(seconds * 1000).toISOString().slice(0, -5).replace("T", " ");
  const fraction = `${Math.floor(time - seconds * SECOND)}`.padStart(6, "0").replace(/0+$/, "");
  return fraction ? `${whole}.${fraction}` : whole;
}

/**
 * Such as "1h 30m". A day is "24h", as catalogs write it.
 * @param {number} duration
 */
export function formatDuration(duration) {
  const units = Object.entries({ d: DAY, h: HOUR, m: MINUTE, s: SECOND, ms: MILLISECOND, µs: 1 });
  const parts = [];
  let rest = duration;
  for (const [name, size] of units.slice(duration < 2 * DAY ? 1 : 0)) {
    if (rest >= size) parts.push(`${Math.floor(rest / size)}${name}`);
    rest %= size;
  }
  return parts.join(" ") || "0s";
}

/**
 * At most `length` characters.
 * @param {string} text
 * @param {number} length
 */
export function shorten(text, length) {
  return text.length <= length ? text : `${text.slice(0, Math.max(length - 1, 0))}…`;
}
