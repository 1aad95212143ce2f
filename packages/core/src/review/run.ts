import { existsSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Config, loadConfig } from "../config/config.js";
import { DelphiInputError } from "../errors.js";
import { gather as design } from "../modes/design.js";
import type { Gather, Gathered } from "../modes/mode.js";
import { gather as requirements } from "../modes/requirements.js";
import { RULES } from "../modes/rules.js";
import type { ModeRules } from "../protocol/types.js";
import type { FrontEnd, ReviewRequest } from "../request.js";
import { type Panel, seatPanel } from "../seat/panel.js";
import { adoptRecords } from "../store/adopt.js";
import { type Blocker, blockersIn } from "../store/blockers.js";
import type { DocketEntry } from "../store/docket.js";
import { openRecords, type RecordFolder, TRIALS_FOLDER } from "../store/folder.js";
import type { ReviewKey } from "../store/history.js";
import type { ReviewRecord } from "../store/record.js";
import { docketOf, findReview, panelDigest, readRecord } from "../store/reviews.js";
import { maskSecrets } from "../subject/secrets.js";
import { branchOf } from "../system/git.js";
import { digestOf } from "../system/hash.js";
import { projectRoot } from "../system/project.js";
import { isRejection, type Mode } from "../terms.js";
import { type CheckedRequest, checkRequest } from "./check-request.js";

/** What one run has read before it takes any lock: the request, the config, the subject and the panel. */
export interface Run extends Gathered {
  request: CheckedRequest;
  config: Config;
  rules: ModeRules;
  folder: RecordFolder;
  panel: Panel;
  /** By which the earlier reviews of the same work are found. */
  key: ReviewKey;
  warnings: string[];
}

const GATHER: Record<Mode, Gather> = {
  design,
  requirements,
  "code-walkthrough": async (...given) => (await import("../modes/walkthrough.js")).gather(...given),
};

function folderOf(cwd = "."): string {
  if (existsSync(cwd) && statSync(cwd).isDirectory()) return realpathSync(cwd);
  throw new DelphiInputError(`cwd names ${resolve(cwd)}, which is not a folder. Give the project's folder.`);
}

/** A request that continues a review need not say its mode, files or branch again. */
function continuing(request: CheckedRequest, named: ReviewRecord, root: string): CheckedRequest {
  const { mode = named.mode, files, text } = request;
  if (mode !== named.mode) {
    throw new DelphiInputError(`Review ${named.id} is in ${named.mode} mode, not ${mode}. Use --mode ${named.mode}.`);
  }
  const hasSubject = RULES[mode].isDiff || text || files?.length;
  const { head_ref = "" } = named;
  const [, pr] = /^#(\d+)$/.exec(head_ref) ?? [];
  const hasTarget = request.head || request.pr || request.staged || request.uncommitted;
  if (head_ref && !hasTarget) return { ...request, mode, ...(pr ? { pr: Number(pr) } : { head: head_ref }) };
  return { ...request, mode, files: hasSubject ? files : named.files.map(({ path }) => join(root, path)) };
}

interface Options {
  /** No call will be made, so keys need not be present. */
  dryRun?: boolean;
  /** The subject is the files or the text that were handed in, also in a mode that would look for commits. */
  isHandedIn?: boolean;
}

/** Reads the config and the subject, and seats the panel. It calls no model. */
export async function prepareRun(
  asked: ReviewRequest,
  frontEnd: FrontEnd,
  { dryRun, isHandedIn }: Options = {},
): Promise<Run> {
  const { env = process.env, sources = [], agents, confirm } = frontEnd;
  const checked = checkRequest(asked);
  const cwd = folderOf(checked.cwd);
  const root = projectRoot(cwd);
  const named = checked.reviewId ? findReview(root, checked.reviewId) : undefined;
  const request = named ? continuing(checked, named, root) : checked;
  const mode = request.mode ?? "design";

  const config = loadConfig({ root, cwd, env, path: request.config });
  const branch = branchOf(root);
  const folder = openRecords(root, request.trial ? TRIALS_FOLDER : undefined);
  if (!dryRun && !request.trial) await adoptRecords(folder);
  const lastReview = (name: string) => {
    const isTelling = (entry: DocketEntry) => entry.branch === name || isRejection(entry.verdict);
    const entry = docketOf(folder).findLast((one) => one.mode === mode && isTelling(one));
    return entry && readRecord(folder, entry.id);
  };
  let known: Blocker[] | undefined;
  const blockers = () => (known ??= blockersIn(docketOf(folder), { mode }));
  const gather = isHandedIn && RULES[mode].isDiff ? design : GATHER[mode];
  const gathered = await gather(request, { root, cwd, branch, config, lastReview, blockers });
  const panel = frontEnd.panel ?? (await seatPanel(config, request, { env, sources, agents, confirm, dryRun }));

  const { subject, older, aside } = gathered;
  const context = digestOf(...subject.given.map((note) => note.text.trimEnd()));
  const olderSubject = older && digestOf(mode, older.digest, context);
  const key: ReviewKey = {
    mode,
    subject: digestOf(mode, subject.digest, context),
    context,
    panel: panelDigest(panel.seats),
    isOlderOf: (entry) => entry.subject === olderSubject && entry.sample === undefined && Boolean(older?.fits(entry)),
    branch: gathered.branch,
    aside,
    decisions: gathered.decisions,
    partial: subject.input === "partial",
    addressed: maskSecrets(request.addressed?.trim() ?? "").text,
    maxRounds: request.maxRounds ?? panel.maxRounds ?? config.maxRounds,
    fresh: request.fresh ?? false,
    named,
  };
  const ofFiles = [...(frontEnd.warnings ?? []), ...subject.given.flatMap((note) => note.warnings ?? [])];
  const warnings = [...panel.warnings, ...subject.warnings, ...ofFiles, ...folder.warnings];
  const rules = { ...RULES[mode], ...(aside && { writesSpecification: false }) };
  return { ...gathered, request, config, rules, folder, panel, key, warnings };
}
