import { DelphiSetupError } from "@xp-gate/core";
import type { Caller } from "./api.js";
import { type Reachable, reachable, withForges } from "./connections.js";
import { blankRequest, readOnly } from "./dry-run.js";
import { findRequest, reviewsMeant } from "./find.js";
import { type Journal, post, type Step } from "./post.js";
import { jobOf } from "./sites.js";

interface PublishOptions extends Caller {
  root: string;
  id?: string;
  number?: number;
  /** The repository's address, in place of the remotes. */
  repo?: string;
  dryRun?: boolean;
}

export interface Publication {
  review: string;
  /** The request's page. Null on a dry run that asked no forge. */
  url: string | null;
  steps: Step[];
  warnings: string[];
}

/** Puts a review on its pull request. */
export async function publish(options: PublishOptions): Promise<Publication> {
  const { root, env, dryRun } = options;
  const reviews = reviewsMeant(root, options.id, options.number);
  const journal: Journal = { steps: [], warnings: new Set() };
  const done = (review: string, url: string | null) => ({ review, url, ...journal, warnings: [...journal.warnings] });

  let places: Reachable[];
  try {
    places = reachable(root, env, options.repo);
  } catch (error) {
    if (!dryRun || !(error instanceof DelphiSetupError)) throw error;
    journal.warnings.add(`No forge was asked, so this is what a request with no comments would get. ${error.message}`);
    await post(root, reviews[0], blankRequest(reviews[0]), journal, false);
    return done(reviews[0].id, null);
  }

  return withForges(places, options, async (forges) => {
    const { conversation, record } = await findRequest(forges, reviews, options.number ?? places[0]?.target.number);
    await post(root, record, dryRun ? readOnly(conversation) : conversation, journal, Boolean(jobOf(env)));
    return done(record.id, conversation.request.url);
  });
}
