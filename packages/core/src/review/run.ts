import { existsSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Config, loadConfig } from "../config/config.js";
import { DelphiInputError, DelphiSetupError } from "../errors.js";
import { type Gathered, hiddenBy } from "../modes/mode.js";
import { gatherOf } from "../modes/modes.js";
import { RULES, readsCommits } from "../modes/rules.js";
import type { Finding, ModeRules } from "../protocol/types.js";
import type { FrontEnd, ReviewRequest } from "../request.js";
import { type Panel, seatPanel } from "../seat/panel.js";
import type { Outcome } from "../store/blockers.js";
import { openStore, type Store } from "../store/folder.js";
import type { ReviewKey } from "../store/history.js";
import { indexOf } from "../store/indexing.js";
import { prepareStore } from "../store/migrations/migrate.js";
import type { ReviewRecord } from "../store/record.js";
import type { ReviewIndex, VerdictUse } from "../store/review-index.js";
import { findReview, panelDigest } from "../store/reviews.js";
import type { Background } from "../subject/background.js";
import { maskSecrets } from "../subject/secrets.js";
import type { Subject } from "../subject/subject.js";
import { branchOf, oldGitFault } from "../system/git.js";
import { digestOf } from "../system/hash.js";
import { projectRoot } from "../system/project.js";
import { repositoryOf } from "../system/repository.js";
import { DEFAULT_MODE, type Mode } from "../terms.js";
import { type CheckedRequest, checkRequest } from "./check-request.js";
import { splitByWaiver } from "./found-by-code.js";
import { type Inputs, inputsOf } from "./inputs.js";

/** What one run has read before it takes any lock: the request, the config, the subject and the panel. */
export interface Run extends Omit<Gathered, "background"> {
  request: CheckedRequest;
  config: Config;
  rules: ModeRules;
  store: Store;
  /** As it was when the run began. */
  index: ReviewIndex;
  place: Omit<VerdictUse, "sequence">;
  background: Background;
  inputs: Inputs;
  openByCode: Finding[];
  waivedByCode: Outcome[];
  panel: Panel;
  /** By which the earlier reviews of the same work are found. */
  key: ReviewKey;
  warnings: string[];
}

/** Of the subject together with the context that is given with it. */
export function subjectDigest(mode: Mode, subject: Subject, context: string): string {
  return digestOf(mode, subject.digest, context);
}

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
  const target = head_ref && !hasTarget && (pr ? { pr: Number(pr) } : { head: head_ref });
  return { ...request, mode, ...target, files: hasSubject ? files : named.files.map(({ path }) => join(root, path)) };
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
  const oldGit = existsSync(join(root, ".git")) && oldGitFault();
  if (oldGit) throw new DelphiSetupError(oldGit);
  await prepareStore(root);
  const named = checked.reviewId ? findReview(root, checked.reviewId) : undefined;
  const request = named ? continuing(checked, named, root) : checked;
  const mode = request.mode ?? DEFAULT_MODE;

  const config = loadConfig({ root, cwd, env, path: request.config });
  const store = openStore(root, request.trial);
  const index = indexOf(store);
  const gather = await gatherOf(isHandedIn && readsCommits(RULES[mode]) ? DEFAULT_MODE : mode);
  const gathered = await gather(request, { root, cwd, branch: branchOf(root), config, store, index });
  const panel = frontEnd.panel ?? (await seatPanel(config, request, { env, sources, agents, confirm, dryRun }));

  const background = await gathered.background(hiddenBy(config, panel));

  const { subject, aside } = gathered;
  const rules = { ...RULES[mode], ...(aside && { writesSpecification: false }) };
  const context = digestOf(...subject.given.map((note) => note.text.trimEnd()));
  const key: ReviewKey = {
    mode,
    aside,
    subject: subjectDigest(mode, subject, context),
    context,
    panel: panelDigest(panel.seats),
    decisions: gathered.decisions,
    partial: subject.input === "partial",
    addressed: maskSecrets(request.addressed?.trim() ?? "").text,
    addressedTo: request.addressedTo,
    maxRounds: request.maxRounds ?? panel.maxRounds ?? config.maxRounds,
    isOneRoundPerRun: rules.isOneRoundPerRun,
    fresh: request.fresh ?? false,
    named,
  };
  const ofFiles = [...(frontEnd.warnings ?? []), ...subject.given.flatMap((note) => note.warnings ?? [])];
  return {
    ...gathered,
    ...splitByWaiver(gathered.foundByCode ?? [], index),
    request,
    config,
    rules,
    store,
    index,
    panel,
    key,
    background,
    place: { ...gathered.place, tree: repositoryOf(root).tree },
    inputs: inputsOf(subject, background, gathered),
    warnings: [...panel.warnings, ...subject.warnings, ...ofFiles],
  };
}
