export interface Hunk {
  /** Tells it from a hunk with the same lines elsewhere. Empty at the top level, if its lines stand only once. */
  place: string;
  /** The first line of the hunk in each version of the file. */
  oldStart: number;
  newStart: number;
  /** What git shows after the second `@@`: the enclosing function. Masked. */
  heading: string;
  /** Diff lines, each with its mark (space, `+`, `-` or `\`) and no line end. Masked. */
  lines: string[];
  /** The same lines before masking, for telling changes apart. Never sent or stored. */
  rawLines: string[];
}

/** Why a changed file is not sent. Records store these names, so none is ever removed. */
export const LEFT_OUT = ["binary", "lockfile", "generated", "ignored", "submodule", "private", "large"] as const;
export type LeftOut = (typeof LEFT_OUT)[number];

/** That a file's lines are not sent, and what goes with the reason. */
export type Omission = { leftOut: LeftOut } & Partial<
  Pick<ChangedFile, "isIgnoredInBase" | "isRenamedAcross" | "packageChanges">
>;

export interface ChangedFile {
  /** In the new tree; for a deletion, in the old one. */
  path: string;
  /** What became of the file, in words: `added`, `deleted`, `renamed from a.ts, mode 100644 to 100755`. */
  summary: string;
  /** The lines that open this file's diff, from `diff --git` to `+++`, with plain paths and no blob ids. */
  header: string;
  added: number;
  removed: number;
  /** Empty when the file is left out, and for a pure rename or mode change. */
  hunks: Hunk[];
  leftOut: LeftOut | null;
  /** Of a file that is left out as `ignored`: whether the config that is committed in the base ignores it too. */
  isIgnoredInBase: boolean;
  /** It is left out because one of its two names is ignored or private, though the other is not. */
  isRenamedAcross: boolean;
  /** What the seats get of a file that is left out as `lockfile`: new hosts, new versions, and edits under an old version. Masked. */
  packageChanges: string[];
  /** Of this file's patch, byte for byte before masking, without hunk headers and blob ids. Covers left-out files. */
  digest: string;
  /** The id of the file's text at the head. Absent when there is none, or it must not be shown whole. */
  blob?: string;
  /** It was renamed from a name by which it was masked or withheld, so no look-up may show it. */
  hadProtectedName: boolean;
  isSubmodule: boolean;
  /** On how it was read: another encoding, a notebook's cells, data left out. */
  remarks: string[];
}

/** A vendor's token or a private key that a commit adds. A push publishes it, even if a later commit takes it out. */
export interface Leak {
  /** The first commit that adds it. */
  commit: string;
  /** Masked, since the secret may stand in the name itself. Empty for the commit's message. */
  path: string;
  /** In that commit's version of the file. */
  line: number;
  /** Such as `GitHub token`. */
  kind: string;
  /** A hash of the secret alone, and so the same in any file or commit. These secrets are too long to be guessed from it. */
  fingerprint: string;
}

/** The commits that a push would send, as one diff with three lines of context. */
export interface Change {
  head: string;
  /** The commit that the range starts after; null when the range reaches back to a root commit. */
  base: string | null;
  /** Oldest first. Messages are masked. */
  commits: { id: string; message: string }[];
  files: ChangedFile[];
  /** Files that came and went: `commit` adds one, and a later commit deletes it. */
  transientFiles: { path: string; commit: string }[];
  /** Each secret once, oldest first. */
  leaks: Leak[];
  /** Files that were not read as they are saved, and each commit that adds a secret. */
  warnings: string[];
}
