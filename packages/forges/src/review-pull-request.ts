import {
  blockedResult,
  checkRequest,
  DelphiError,
  DelphiInputError,
  DelphiSetupError,
  type FrontEnd,
  findReview,
  isOpen,
  planReview,
  prepareStore,
  projectRoot,
  type ReviewRecord,
  type ReviewRequest,
  type ReviewResult,
  review,
  SeatError,
  sumSpent,
  waive,
} from "@xp-gate/core";
import { Outage, Refusal } from "./api.js";
import { reachable, withForges } from "./connections.js";
import type { Comment, Forge, RequestReader } from "./forge.js";
import { CONVERSING_MODE, type Discussion, discussionOf, summariesIn } from "./messages.js";
import { findingPostedAs } from "./posted-findings.js";
import { repliesToPut, reviewsOf } from "./replies.js";
import { jobOf } from "./sites.js";

// `--pr`: the request is read from its forge, and goes to the core as plain data. Nothing is written to the forge.

type Asked = Pick<RequestReader, "request" | "title" | "description" | "mergeBase"> & { discussion: Discussion };

const FORGE_NOT_READ =
  "This request's base, description, replies and waivers could not be read from the forge. Without --base, it is compared with the default branch.";

/** The token's own account, unless only another has posted: a CI job, or a writer who is not the request's author. */
async function posterOn(on: RequestReader, comments: Comment[]): Promise<number> {
  const own = await on.accountId();
  const posters = summariesIn(comments, CONVERSING_MODE).flatMap(({ author }) => author ?? []);
  if (posters.some(({ id }) => id === own)) return own;
  for (const user of posters) {
    if (user.id !== on.author?.id && (on.isJobAccount(user) || (await on.mayWrite(user)))) return user.id;
  }
  return own;
}

/** From the first repository that has the request, as the core fetches it. */
async function readRequest([forge, ...others]: Forge[], number: number, isJob: boolean): Promise<Asked> {
  const on = await (forge as Forge).conversation(number).catch((error) => {
    if (others.length === 0 || !(error instanceof Refusal) || error.status !== 404) throw error;
  });
  if (!on) return readRequest(others, number, isJob);
  const comments = await on.comments();
  const poster = await posterOn(on, comments);
  return { ...on, discussion: await discussionOf(on, comments, { mode: CONVERSING_MODE, poster, isJob }) };
}

/** A missing or refused token is a warning. An outage is thrown, since the next run may well read the request. */
async function askForge(
  root: string,
  number: number,
  frontEnd: FrontEnd,
): Promise<{ asked?: Asked; warnings: string[] }> {
  const { env = process.env, signal, onProgress, warnings = [] } = frontEnd;
  const tell = (text: string) => onProgress?.({ type: "notice", text });
  try {
    const read = (forges: Forge[]) => readRequest(forges, number, Boolean(jobOf(env)));
    return { asked: await withForges(reachable(root, env), { env, tell, signal }, read), warnings };
  } catch (error) {
    if (signal?.aborted) return { warnings };
    if (!(error instanceof DelphiSetupError || error instanceof Refusal)) throw error;
    return { warnings: [...warnings, `${FORGE_NOT_READ} ${error.message}`] };
  }
}

const joined = (parts: (string | false | undefined)[]) => parts.filter(Boolean).join("\n") || undefined;
const waiversIn = ({ messages }: Discussion) => messages.filter((message) => message.kind === "waive");

/**
 * A waiver covers a finding's very words, and seats that start afresh would choose others. So where the records are
 * lost they are shown those words, though not that they were waived.
 */
function earlierWordings(discussion: Discussion): string | false {
  const lines = waiversIn(discussion).flatMap(({ about }) => (about.words ? JSON.stringify(about.words) : []));
  const opening =
    "These were raised on the request before. One that still holds keeps its title and quote, word for word:";
  return lines.length > 0 && [opening, ...lines].join("\n");
}

/** In any other mode the text is the subject, and replies are about other findings. */
const converses = (request: ReviewRequest) => checkRequest(request).mode === CONVERSING_MODE;

/** The request with what the forge says, and with the replies on the blockers of the newest of its `reviews`. */
function withAsked(request: ReviewRequest, asked: Asked, reviews: ReviewRecord[]): ReviewRequest {
  const { title, description, mergeBase, discussion } = asked;
  if (!converses(request)) return { ...request, base: request.base ?? mergeBase };
  const replies = repliesToPut(discussion, reviews);
  const claims = ["The request's title and description, which are its author's claims:", title, description];
  return {
    ...request,
    base: request.base ?? mergeBase,
    text: joined([request.text, reviews.length === 0 && earlierWordings(discussion), ...claims]),
    addressed: joined([request.addressed, ...replies.map(({ line }) => line)]),
    addressedTo: request.addressed || replies.length === 0 ? undefined : replies.flatMap(({ origins }) => origins),
  };
}

/** Records each waiver that fits an open blocker of this review, and says whether there was one. */
async function applyWaivers(root: string, record: ReviewRecord, discussion: Discussion): Promise<boolean> {
  let isChanged = false;
  for (const { about, text: reason, by } of waiversIn(discussion)) {
    const finding = findingPostedAs(about, record.findings);
    if (!finding || !isOpen(finding)) continue;
    try {
      await waive(root, { ids: [finding.id], reason, by, reviewId: record.id }, async () => true);
      isChanged = true;
    } catch (error) {
      // The usual rules refuse it, and `publish` says so under the comment.
      if (!(error instanceof DelphiInputError)) throw error;
    }
  }
  return isChanged;
}

/** A verdict on one commit must not pass for that of another. */
function checkHead(number: number, found: string | null, expected: string | undefined): void {
  if (expected === undefined || found?.startsWith(expected)) return;
  throw new DelphiError(
    "REQUEST_MOVED",
    `Request ${number} is at commit ${found?.slice(0, 10)}, and ${expected.slice(0, 10)} was expected. Run the review of its newest commit.`,
  );
}

function rootAndNumberOf(request: ReviewRequest): { root: string; number: number } {
  return { number: checkRequest(request).pr as number, root: projectRoot(request.cwd ?? process.cwd()) };
}

async function askAndReview(request: ReviewRequest, given: FrontEnd, head?: string): Promise<ReviewResult> {
  const { root, number } = rootAndNumberOf(request);
  const { asked, warnings } = await askForge(root, number, given);
  const frontEnd = { ...given, warnings };
  if (asked) checkHead(number, asked.request.head, head);
  // A trial has records of its own, and takes no part in the conversation.
  if (request.trial) return review(asked ? withAsked(request, asked, []) : request, frontEnd);

  async function reviewAtHead(wanted: ReviewRequest): Promise<[ReviewResult, ReviewRecord?]> {
    const result = await review(wanted, frontEnd);
    if (result.error) return [result];
    const record = findReview(root, result.id);
    checkHead(number, record.head, asked?.request.head ?? head);
    return [result, record];
  }
  if (!asked || !converses(request)) return (await reviewAtHead(asked ? withAsked(request, asked, []) : request))[0];

  const { discussion } = asked;
  await prepareStore(root);
  const [last] = reviewsOf(root, asked.request);
  if (last) await applyWaivers(root, last, discussion);
  const opening = withAsked(request, asked, reviewsOf(root, asked.request));
  const [first, record] = await reviewAtHead(opening);
  if (!record) return first;

  // Where the records were lost, the findings that people have answered or waived are only now on record again.
  const isWaived = await applyWaivers(root, record, discussion);
  const reviews = [findReview(root, record.id), ...reviewsOf(root, asked.request)];
  const spent = first.usage.input_tokens + first.usage.output_tokens;
  const budget = request.budget && Math.max(1, request.budget - spent);
  const again = withAsked(
    { ...request, addressed: undefined, fresh: false, reviewId: undefined, budget },
    asked,
    reviews,
  );
  if (!isWaived && !again.addressed) return first;
  const [second] = await reviewAtHead(again);
  return { ...second, reused: first.reused && second.reused, usage: sumSpent([first.usage, second.usage]) };
}

/** As a `SeatError` it ends in `PROCESS_BLOCK`, like the outage of a provider. */
function asUnavailable({ message }: Outage): SeatError {
  return new SeatError("FORGE_UNAVAILABLE", `${message} No seat was asked. Run it again later.`);
}

/** `review`, for a request that has `pr`. */
export async function reviewPullRequest(
  request: ReviewRequest,
  frontEnd: FrontEnd,
  head?: string,
): Promise<ReviewResult> {
  return askAndReview(request, frontEnd, head).catch((error) => {
    if (!(error instanceof Outage)) throw error;
    return blockedResult(asUnavailable(error), checkRequest(request).mode);
  });
}

/** `planReview` in the same way. It records no waiver. */
export async function planPullRequest(request: ReviewRequest, frontEnd: FrontEnd): ReturnType<typeof planReview> {
  const { root, number } = rootAndNumberOf(request);
  const { asked, warnings } = await askForge(root, number, frontEnd).catch((error) => {
    throw error instanceof Outage ? asUnavailable(error) : error;
  });
  return planReview(asked ? withAsked(request, asked, reviewsOf(root, asked.request)) : request, {
    ...frontEnd,
    warnings,
  });
}
