/** UTC in whole seconds, as evidence and other stored files spell a time. */
export function utcOf(milliseconds: number): string {
  return new Date(milliseconds).toISOString().replace(/\.\d+Z$/, "Z");
}
