import { type FrontEnd, planReview, type ReviewRequest, type ReviewResult, review } from "@xp-gate/core";

// What the front ends call in place of the core's own. The forges' code is loaded only for a request that has `pr`.

const pullRequests = () => import("./review-pull-request.js");

/** Given `head`, it fails unless the pull request is at that commit. */
export async function reviewWithForge(
  request: ReviewRequest,
  frontEnd: FrontEnd,
  head?: string,
): Promise<ReviewResult> {
  if (request.pr === undefined) return review(request, frontEnd);
  return (await pullRequests()).reviewPullRequest(request, frontEnd, head);
}

export async function planWithForge(request: ReviewRequest, frontEnd: FrontEnd): ReturnType<typeof planReview> {
  if (request.pr === undefined) return planReview(request, frontEnd);
  return (await pullRequests()).planPullRequest(request, frontEnd);
}
