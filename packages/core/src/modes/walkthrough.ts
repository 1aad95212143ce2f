import { DelphiInputError } from "../errors.js";
import type { Change, ChangedFile } from "../subject/change/change.js";
import { readChange } from "../subject/change/read-change.js";
import { maskSecrets } from "../subject/secrets.js";
import type { Passage } from "../subject/subject.js";
import { digestOf } from "../system/hash.js";
import { type Gather, givenContext, NothingToReview } from "./mode.js";
import { backgroundOf } from "./walkthrough-background.js";

function summaryOf(file: string, header: string, line: string, content: string): Passage {
  return { kind: "summary", file, header, heading: "", line: 1, oldLine: 1, lines: [line], rawLines: [content] };
}

function describe({ summary, added, removed, leftOut }: ChangedFile): string {
  return `${summary}, +${added} -${removed}${leftOut ? `, content left out (${leftOut})` : ""}`;
}

function passagesOf(file: ChangedFile): Passage[] {
  const { path, header, hunks, digest } = file;
  if (hunks.length === 0) return [summaryOf(path, header, `[${describe(file)}]`, digest)];
  return hunks.map(({ newStart, oldStart, ...hunk }) => ({
    ...hunk,
    kind: "hunk",
    file: path,
    header,
    line: newStart,
    oldLine: oldStart,
  }));
}

function titleOf({ commits }: Change): string {
  const newest = commits.at(-1)?.message.split("\n")[0] ?? "";
  return commits.length > 1 ? `${newest} (and ${commits.length - 1} more)` : newest;
}

export const gather: Gather = async (request, place) => {
  if (request.files?.length) {
    throw new DelphiInputError(
      "A code walkthrough reviews commits, not files. Leave the file names out, and choose the range with --base REF.",
    );
  }
  const change = await readChange(place.root, place.config, request.base);
  const { head, base, commits, files, warnings } = change;
  if (commits.length === 0) {
    const cause = request.base
      ? `HEAD has no commit beyond ${request.base}`
      : "there is no commit that a push would send";
    const message = `The range is empty, so there is nothing to review: ${cause}. Commit your work, or name an earlier start with --base REF.`;
    throw new NothingToReview("EMPTY_RANGE", [message, ...warnings].join(" "));
  }
  const authorsNote = { label: "The author's note", text: maskSecrets(request.text ?? "").text };
  const background = backgroundOf(place.root, change);
  const unchanged = summaryOf("", "", "[Taken together, these commits change no file.]", head);
  const digest = files.length > 0 ? digestOf(files.map((file) => `${file.digest} ${file.leftOut}`).join()) : head;
  return {
    subject: {
      mode: "code-walkthrough",
      input: "complete",
      title: titleOf(change),
      digest,
      passages: files.length > 0 ? files.flatMap(passagesOf) : [unchanged],
      files: files.map((file) => ({ path: file.path, left_out: file.leftOut })),
      lineCount: files.reduce((sum, file) => sum + (file.leftOut ? 0 : file.added + file.removed), 0),
      given: givenContext(request, place),
      outline: files.map((file) => `${file.path}: ${describe(file)}`).join("\n"),
      background: (...wanted) => [authorsNote, ...background(...wanted)],
      warnings,
    },
    attested: { mode: "code-walkthrough", head, base, branch: place.branch, patch: digest },
  };
};
