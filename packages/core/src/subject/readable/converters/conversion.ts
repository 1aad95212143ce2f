export type Format = "page" | "word" | "pdf" | "mime";

export interface Job {
  format: Format;
  bytes: Uint8Array;
}

export interface Conversion {
  text: string;
  /** What the user must be told of what was left out. */
  remarks: string[];
}

/** Its message follows the file's name, and gives the cause and the fix. */
export class Unreadable extends Error {}

/** A `refusal` is the message of an `Unreadable`, and a `failure` is a library's own. */
export type Outcome = Conversion | { refusal: string } | { failure: string };
