/** The same for the same value, however its JSON was written. */
export function fingerprint(whole: object): string {
  const text = JSON.stringify(whole, (_, value: unknown) => {
    if (typeof value === "number") return value.toPrecision(12);
    if (typeof value !== "object" || Array.isArray(value)) return value;
    return value ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : undefined;
  });
  let [first, second] = [1, 1];
  for (let at = 0; at < text.length; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = (Math.imul(second, 31) + text.charCodeAt(at)) | 0;
  }
  return `${text.length} ${first} ${second}`;
}
