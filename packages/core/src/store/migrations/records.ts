import { isObject } from "../../json.js";
import { isBlocker, isOpen, wordingsOf } from "../../protocol/finding.js";
import type { Wording } from "../../protocol/types.js";
import { isRejection } from "../../terms.js";
import { mapWordings, outcomesOf, withOrigins } from "../outcomes.js";
import { ReviewRecord } from "../record.js";
import { type BlockerOutcome, isDecided, type VerdictUse } from "../review-index.js";
import { presentDigestOf } from "./format-1-digest.js";

/** Records of formats 1 and 2, and their docket, as records of the present format. */

/** A line of the docket. A review has several if it was reused in other places. */
interface DocketLine {
  id: string;
  branch?: string;
  head?: string;
  tree?: string;
  files?: string[];
}

interface Older {
  format: number;
  record: ReviewRecord;
  tree?: string;
  /** Of format 2: the blockers that it closed, which need not be in its ledger. */
  closed: string[];
}

function olderOf(stored: unknown): Older[] {
  if (!isObject(stored) || !Array.isArray(stored.findings) || ![1, 2, 3].includes(Number(stored.format))) return [];
  // Format 1 called chunks pieces, and merged no findings.
  const renamed = ({ pieces, ...rest }: Record<string, unknown>) => ({ chunks: pieces, ...rest });
  const findings = stored.findings.map((one) => ({ raised_by: [one?.votes?.[0]?.role], ...renamed(one) }));
  const parsed = ReviewRecord.safeParse({
    uses: [],
    blockers: [],
    rejections: 0,
    ...renamed(stored),
    findings,
    format: 3,
  });
  const rulings: { state: string; origin: string }[] = Array.isArray(stored.rulings) ? stored.rulings : [];
  const closed = rulings.flatMap(({ state, origin }) => (state === "closed" ? origin : []));
  const tree = typeof stored.tree === "string" ? stored.tree : undefined;
  return parsed.success ? [{ format: Number(stored.format), record: parsed.data, tree, closed }] : [];
}

/** Format 1 knew a blocker by its id in the first review of its ledger. */
function withFormat1Origins(record: ReviewRecord, done: Map<string, ReviewRecord>): ReviewRecord {
  const earlier = done.get(record.continues ?? "")?.findings.flatMap(wordingsOf) ?? [];
  const inherited = <T extends Wording>(one: T): T => ({
    ...one,
    origin: earlier.find(({ id }) => id === one.id)?.origin,
  });
  return { ...record, findings: record.findings.map((finding) => mapWordings(finding, inherited)) };
}

function withBlockers({ record: older, closed }: Older, done: Map<string, ReviewRecord>): ReviewRecord {
  const earlier = done.get(older.continues ?? "");
  // A stopped review had its blockers under `heard` only if it had ended in order.
  const heard = older.heard ?? older.findings.filter((one) => isBlocker(one) && isOpen(one) && !one.origin);
  const record = {
    ...older,
    findings: isDecided(older) ? withOrigins(older.id, older.findings) : older.findings,
    heard: isDecided(older) ? undefined : withOrigins(older.id, heard),
  };
  const all = record.files.length > 0 ? record.files.map(({ path }) => path) : [""];
  const stillOpen = earlier?.blockers.flatMap(({ state, origin }) => (state === "open" ? origin : [])) ?? [];
  const blockers = outcomesOf(record, {
    isDiff: record.mode === "code-walkthrough",
    pathsOf: ({ file }) => (all.includes(file) ? [file] : all),
    onBallot: new Set([...stillOpen, ...closed]),
  });
  const closedUnseen = closed
    .filter((origin) => !blockers.some((one) => one.origin === origin))
    .map((origin): BlockerOutcome => ({ origin, id: "", state: "resolved", title: "", paths: [], quote: [] }));
  const rejections = isRejection(record.verdict) ? (earlier?.rejections ?? 0) + 1 : 0;
  return { ...record, blockers: [...blockers, ...closedUnseen], rejections };
}

/** `sequence` is the last one that the store has given out, and `tree` the work tree that had these records. */
export async function upgradeRecords(
  root: string,
  stored: unknown[],
  docket: unknown,
  { sequence, tree }: { sequence: number; tree?: string },
): Promise<ReviewRecord[]> {
  const all = stored.flatMap(olderOf).sort((a, b) => a.record.started_at.localeCompare(b.record.started_at));
  const done = new Map<string, ReviewRecord>();
  for (const older of all.filter(({ format }) => format < 3)) {
    const record =
      older.format === 1
        ? { ...withFormat1Origins(older.record, done), digest: await presentDigestOf(root, older.record) }
        : older.record;
    done.set(record.id, withBlockers({ ...older, record }, done));
  }

  const lines: DocketLine[] = isObject(docket) && Array.isArray(docket.entries) ? docket.entries : [];
  const listed = new Set(lines.map(({ id }) => id));
  const unlisted = all.flatMap(({ record: { id }, tree }) => (listed.has(id) ? [] : { id, tree }));
  for (const [at, line] of [...(unlisted as DocketLine[]), ...lines].entries()) {
    const record = done.get(line.id);
    if (!record) continue;
    const isDiff = record.mode === "code-walkthrough";
    const use: VerdictUse = {
      sequence: sequence + at + 1,
      branch: line.branch ?? record.branch,
      commit: line.head ?? record.head,
      base: record.base,
      tree: line.tree ?? tree,
      documents: isDiff ? [] : line.files?.length ? line.files : record.files.map(({ path }) => path),
      is_foreign: record.head_ref ? true : undefined,
    };
    record.uses.push(use);
  }
  return [...done.values()];
}
