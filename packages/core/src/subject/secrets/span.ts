/** Where a secret stands in a text. A span never holds a line end. */
export interface Span {
  start: number;
  end: number;
  kind: string;
}
