import {
  DelphiInputError,
  findReview,
  listReviews,
  plainLine,
  type ReviewRecord,
  RULES,
  readsCommits,
  tryGit,
} from "@xp-gate/core";
import { Refusal } from "./api.js";
import type { Conversation, Forge, PullRequest } from "./forge.js";
import { CONVERSING_MODE } from "./messages.js";
import { byLastUse } from "./recency.js";

function committed(record: ReviewRecord): ReviewRecord {
  if (!record.work) return record;
  throw new DelphiInputError(`Review ${record.id} is of ${record.work} work. Commit and push it, and review again.`);
}

/** The reviews that may be meant: the one named, else the walkthroughs, those of this request or of HEAD first. */
export function reviewsMeant(root: string, id?: string, number?: number): [ReviewRecord, ...ReviewRecord[]] {
  if (id !== undefined) return [committed(findReview(root, id))];
  const checkedOut = tryGit(root, ["rev-parse", "--verify", "--quiet", "HEAD"]);
  const rank = ({ head, head_ref }: ReviewRecord) => (head_ref === `#${number}` ? 2 : Number(head === checkedOut));
  const [first, ...rest] = byLastUse(listReviews(root))
    .filter(({ mode, work }) => mode === CONVERSING_MODE && !work)
    .sort((a, b) => rank(b) - rank(a));
  if (first) return [first, ...rest];
  throw new DelphiInputError(
    `No code walkthrough is on record in ${root}. Run \`xp-gate review --pr N\` first, or give the id of another review.`,
  );
}

/** The review to print with no forge asked, and a warning where nothing ties it to the request that was named. */
export function reviewToPrint(root: string, id?: string, number?: number): { record: ReviewRecord; warning?: string } {
  const reviews = reviewsMeant(root, id, number);
  if (number === undefined || reviews[0].head_ref === `#${number}`) return { record: reviews[0] };
  const record = id === undefined ? reviews.find(({ head_ref }) => !head_ref?.startsWith("#")) : reviews[0];
  const fix = `\`xp-gate review --pr ${number}\``;
  if (!record) throw new DelphiInputError(`No review of request ${number} is on record. Run ${fix} first.`);
  const subject = plainLine(record.head_ref ?? record.branch);
  const warning = `Review ${record.id} is of ${subject}, and no forge was asked whether that is request ${number}. If it is not, run ${fix}.`;
  return { record, warning };
}

/** The one open request of the reviewed commit, or else the one that the review was asked for. */
async function requestFor(forge: Forge, { head, branch, head_ref }: ReviewRecord): Promise<PullRequest | undefined> {
  const related: PullRequest[] = [];
  for await (const request of forge.openRequests()) {
    if (request.head === head || [request.branch, `#${request.number}`].includes(head_ref ?? branch))
      related.push(request);
  }
  const exact = related.filter((request) => request.head === head);
  const found = exact.length > 0 ? exact : related;
  if (found.length <= 1) return found[0];
  const numbers = found.map(({ number }) => number).join(", ");
  throw new DelphiInputError(`Several open requests fit this review: ${numbers}. Choose one with --pr N.`);
}

/** A review of documents is about their text. Any other verdict holds for its own commit alone. */
function fits({ mode, head }: ReviewRecord, request: PullRequest): boolean {
  return !readsCommits(RULES[mode]) || head === request.head;
}

/** A diff from another base has other commits than the request, so its verdict is not the request's. */
function checkBase({ id, mode, base }: ReviewRecord, { request, mergeBase }: Conversation): void {
  if (!RULES[mode].isDiff || base === mergeBase) return;
  throw new DelphiInputError(
    `${request.url} starts at commit ${mergeBase.slice(0, 10)}, but review ${id} has another base${base ? `, ${base.slice(0, 10)}` : ""}. Run \`xp-gate review --pr ${request.number}\` with the forge's token and no --base, and publish that review.`,
  );
}

/** The request and its review. A fork and its upstream each have a request 7, so the commit decides between them. */
export async function findRequest(
  forges: Forge[],
  reviews: [ReviewRecord, ...ReviewRecord[]],
  given?: number,
): Promise<{ conversation: Conversation; record: ReviewRecord }> {
  let fault: Error | undefined;
  for (const forge of forges) {
    try {
      const number = given ?? (await requestFor(forge, reviews[0]))?.number;
      if (number === undefined) continue;
      const conversation = await forge.conversation(number);
      const record = byLastUse(reviews).find((review) => fits(review, conversation.request));
      if (record) {
        checkBase(record, conversation);
        return { conversation, record };
      }
      const { url, head } = conversation.request;
      fault = new DelphiInputError(
        `${url} is at commit ${head.slice(0, 10)}, but review ${reviews[0].id} is of ${reviews[0].head?.slice(0, 10)}. Push that commit, or run \`xp-gate review --pr ${number}\`.`,
      );
    } catch (error) {
      if (!(error instanceof Refusal) || error.status !== 404) throw error;
      fault ??= error;
    }
  }
  const { id, branch, head_ref } = reviews[0];
  throw (
    fault ??
    new DelphiInputError(
      `No open request has the commit or the branch (${plainLine(head_ref ?? branch)}) of review ${id}. Open one, or give --pr N.`,
    )
  );
}
