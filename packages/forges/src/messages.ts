import { blocksIn, digestOf, type Mode } from "@xp-gate/core";
import * as z from "zod/mini";
import type { Comment, RequestReader, User } from "./forge.js";
import { hiddenIn, isFromXpGate, summaryMarker, type Thread, threadsIn } from "./markers.js";
import { PostedFinding } from "./posted-findings.js";

// What people have said to the panel on a request. The forge is the only record of it, so it outlasts a lost cache.

/** What one of our answers hides. */
export const Answered = z.object({
  /** The `ref` of each message that it answers. */
  to: z.array(z.string()),
  /** The finding that a waiver was taken to mean. It holds from then on, whatever becomes of the ids. */
  waives: z.optional(PostedFinding),
  /** The finding that an unclear id was said to stand for now. */
  explains: z.optional(PostedFinding),
});
export type Answered = z.infer<typeof Answered>;

/** Why a command counts for nothing. */
export type Objection =
  "usage" | "byAuthor" | "byJob" | "noRights" | "unknownRights" | "edited" | "unknownId" | "unclearId";

export type Message = {
  /** Tells it from every other message, on any machine. */
  ref: string;
  comment: Comment;
  by: string;
  text: string;
} & (
  | { kind: "reply"; threads: Thread[] }
  | { kind: "answer"; about: PostedFinding }
  | { kind: "waive"; about: PostedFinding; isAnswered: boolean }
  | { kind: "ignored"; objection: Objection; id: string; about?: PostedFinding }
);

/** One account's comments for one mode of review, and what was said to them. */
export interface Discussion {
  summary?: Comment;
  threads: Thread[];
  posted: PostedFinding[];
  /** Those that have no answer yet, and every waiver that was accepted. */
  messages: Message[];
}

interface Command {
  verb: string;
  id: string;
  text: string;
}

/** Only `--pr` reads the messages, and it makes a walkthrough. */
export const CONVERSING_MODE: Mode = "code-walkthrough";

/** A command starts a line, outside code, and runs to the next one. */
export function commandsIn(body: string): Command[] {
  const unfenced = blocksIn(body).map(({ text, isCode }) => (isCode ? text.replace(/^/gm, "> ") : text));
  const [, ...commands] = unfenced.join("\n").split(/^ {0,3}\/delphi(?=\s|$)/im);
  return commands.map((command) => {
    const [, verb = "", id = "", text = ""] = /^\s*(\w*)\s*(F\d+\b)?[\s:：,，]*(.*)/is.exec(command) ?? [];
    return { verb: verb.toLowerCase(), id: id.toUpperCase(), text: text.trim() };
  });
}

export function summariesIn(comments: Comment[], mode: Mode): Comment[] {
  return comments.filter(({ body, startsInlineThread }) => !startsInlineThread && body.startsWith(summaryMarker(mode)));
}

const postedIn = (summary?: Comment) => (summary && hiddenIn(summary.body, "findings", z.array(PostedFinding))) ?? [];

interface Reading {
  mode: Mode;
  /** The id of the account that posts the reviews. */
  poster: number;
  /** A CI job holds the token, so whoever can change the job can write as its account. */
  isJob: boolean;
}

export async function discussionOf(on: RequestReader, comments: Comment[], reading: Reading): Promise<Discussion> {
  const { mode, poster, isJob } = reading;
  const own = comments.filter(({ author }) => author?.id === poster);
  const [summary] = summariesIn(own, mode);
  const threads = threadsIn(
    own.filter(({ startsInlineThread }) => startsInlineThread),
    mode,
  );
  const posted = postedIn(summary);
  if (mode !== CONVERSING_MODE) return { summary, threads, posted, messages: [] };

  // Another account's list can only make an id unclear, so it need not be trusted.
  const postedByAnyone = summariesIn(comments, mode).flatMap(postedIn);
  const answers = own.flatMap(({ body, createdAt }) => {
    const answered = hiddenIn(body, "answer", Answered);
    return answered ? { ...answered, createdAt } : [];
  });
  const rights = new Map<number, Promise<boolean | undefined>>();
  const mayWrite = (user: User) => rights.get(user.id) ?? rights.set(user.id, on.mayWrite(user)).get(user.id);

  async function objectionTo(
    { verb, id, text }: Command,
    comment: Comment,
    author: User,
  ): Promise<Objection | undefined> {
    if (!["waive", "answer"].includes(verb) || !id || !text) return "usage";
    const isAuthor = author.id === on.author?.id;
    if (verb === "waive" && isAuthor) return "byAuthor";
    if (verb === "waive" && isJob && author.id === poster) return "byJob";
    const hasRights = isAuthor || (await mayWrite(author));
    if (!hasRights) return hasRights === undefined ? "unknownRights" : "noRights";
    // Others with write access can edit a comment, the request's author among them.
    if (verb === "waive" && comment.isEdited) return "edited";
    const about = posted.find((one) => one.id === id);
    if (!about) return "unknownId";
    const isExplained = answers.some(
      ({ explains, createdAt }) => explains?.id === id && explains.key === about.key && createdAt <= comment.createdAt,
    );
    return !isExplained && postedByAnyone.some((one) => one.id === id && one.key !== about.key)
      ? "unclearId"
      : undefined;
  }

  async function messageOf(command: Command, comment: Comment, author: User): Promise<Message[]> {
    const { verb, id, text } = command;
    const said = {
      ref: digestOf(comment.id, comment.createdAt, verb, id, text).slice(0, 12),
      comment,
      by: author.name,
      text,
    };
    const answer = answers.find(({ to }) => to.includes(said.ref));
    if (answer) return answer.waives ? [{ ...said, kind: "waive", about: answer.waives, isAnswered: true }] : [];
    const [objection, about] = [await objectionTo(command, comment, author), posted.find((one) => one.id === id)];
    if (objection || !about) return [{ ...said, kind: "ignored", objection: objection ?? "unknownId", id, about }];
    return [
      verb === "waive" ? { ...said, kind: "waive", about, isAnswered: false } : { ...said, kind: "answer", about },
    ];
  }

  async function replyOf(comment: Comment, author: User): Promise<Message[]> {
    const ref = digestOf(comment.id, comment.createdAt).slice(0, 12);
    const above = threads.filter(
      ({ comment: first }) => first.thread === comment.thread && comments.indexOf(first) < comments.indexOf(comment),
    );
    if (above.length === 0 || answers.some(({ to }) => to.includes(ref))) return [];
    if (author.id !== on.author?.id && !(await mayWrite(author))) return [];
    return [{ ref, comment, by: author.name, text: comment.body, kind: "reply", threads: above }];
  }

  const messages: Message[] = [];
  for (const comment of comments) {
    const { author, body, createdAt } = comment;
    if (!author || isFromXpGate(body)) continue;
    const commands = commandsIn(body);
    if (commands.length === 0) messages.push(...(await replyOf(comment, author)));
    // A command that is older than the summary cannot have meant one of its ids.
    if (!summary || createdAt < summary.createdAt) continue;
    for (const command of commands) messages.push(...(await messageOf(command, comment, author)));
  }
  return { summary, threads, posted, messages };
}
