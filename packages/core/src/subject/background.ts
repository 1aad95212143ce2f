import type { Snapshot } from "./snapshot/snapshot.js";
import type { Note, Section } from "./subject.js";

/** The lines of a file, and how far the function that a hunk is in reaches above and below it. */
export interface Enclosure {
  lines: string[];
  above: number;
  below: number;
}

/** What lies around a subject. */
export interface Background {
  snapshot: Snapshot;
  /** The notes that go with these sections, the most useful first. They take about `room` tokens at most. */
  notes(sections: Section[], room: number): Note[];
  /** The whole texts that govern the verdict, which holds only while they stay the same. No commit message is one. */
  governing: Note[];
  enclosureOf?(hunk: Section): Enclosure | undefined;
  warnings: string[];
}
