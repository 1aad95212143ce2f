/** Not `toLocaleString`, whose first call loads the locale data and slows a command's start. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Three significant digits, and never fewer than the cents. */
export function amount(cost: number): string {
  return String(Number(cost >= 10 ? cost.toFixed(2) : cost.toPrecision(3)));
}

/** The first `most` items, and a count of the rest. */
export function shortList(items: string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? `, and ${items.length - most} more` : "");
}
