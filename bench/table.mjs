export const whole = (number) => Math.round(number).toLocaleString("en");
export const seconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
/** Rounded down, so that 100% means all. */
export const percent = (share) => `${Math.floor(share * 1000) / 10}%`;
export const ratio = (number) => number.toFixed(2);

export function table(heads, rows) {
  return [heads, heads.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Each result has `what`, a `value`, how to `show` it, `from` which figures it comes, and `most` or `least`. */
export function targetTable(results) {
  const holds = ({ value, most = Infinity, least = -Infinity }) => value <= most && value >= least;
  const rows = results.map((result) => {
    const { what, value, show, most, least, from = "" } = result;
    const isExact = most === 0 || least === 1;
    const target = `${isExact ? "" : most === undefined ? "at least " : "at most "}${show(most ?? least)}`;
    return [what, target, holds(result) ? show(value) : `**${show(value)}, missed**`, from];
  });
  return { text: table(["What", "Target", "Measured", "From"], rows), holds: results.every(holds) };
}
