import { isObject } from "../json.js";
import type { ToolCall } from "../models/model.js";
import type { LookUpMade } from "../store/turns.js";
import { LookUpError, type Snapshot } from "../subject/snapshot/snapshot.js";
import { digestOf } from "../system/hash.js";
import { estimateTokens } from "../system/tokens.js";
import { type Arguments, type Found, loadSearch, RUN_TOOL } from "./lookup-tools.js";

export { TOOLS } from "./lookup-tools.js";

export interface ToolResult {
  text: string;
  /** What was read, searched for or listed, in a few words. Absent when the call failed. */
  opened?: string;
  /** By which a later run tells whether this call would still find the same. */
  read?: LookUpMade;
}

export interface LookUps {
  /** How many turns of a conversation may call tools. */
  turns: number;
  /** Lists the project while the seats are still on their first turn, so that no look-up has to wait for that. */
  prepare(): void;
  /** Runs one turn's calls at once. Together their results take about `room` tokens at most. */
  run(calls: ToolCall[], room: number): Promise<ToolResult[]>;
  /** Runs a call of an earlier review again, and tells whether it finds the same, line numbers aside. */
  findsTheSame(made: LookUpMade): Promise<boolean>;
  /** On the files that the seats have seen otherwise than they are saved. */
  warnings(): string[];
}

/** Enough for a call on each file of a full part. The room in the window bounds their results. */
const MOST_CALLS = 64;
/** The fence around a result, and the line that says that it was cut. */
const FRAME_TOKENS = 70;

type Call = Pick<ToolCall, "name" | "arguments">;

function argumentsOf(call: Call): Arguments {
  try {
    const given: unknown = JSON.parse(call.arguments.trim() || "{}");
    if (isObject(given)) return given;
  } catch {}
  throw new LookUpError("The arguments must be one JSON object.");
}

/** An error is a result too, such as that a file is not there. */
function failure({ message, advice }: LookUpError): Found {
  const notes = () => [`Error: ${message} ${advice}`.trim()];
  return { opened: "", pieces: [], mostTokens: 0, notes, trace: { digest: digestOf("error", message) } };
}

async function find(snapshot: Snapshot, call: Call): Promise<Found> {
  try {
    const run = RUN_TOOL.get(call.name);
    if (!run) throw new LookUpError(`There is no such tool. The tools are ${[...RUN_TOOL.keys()].join(", ")}.`);
    return await run(snapshot, argumentsOf(call));
  } catch (error) {
    if (error instanceof LookUpError) return failure(error);
    throw error;
  }
}

const tokensOfPiece = (piece: string) => estimateTokens(`${piece}\n`);
const frameTokens = ({ notes, pieces }: Found) =>
  FRAME_TOKENS + estimateTokens(notes(pieces.length).filter(Boolean).join());

/** As many pieces as fit, inside a fence that they cannot close, since no text can hold the hash of itself. */
function fenced(found: Found, room: number): string {
  const { pieces, notes } = found;
  let left = room - frameTokens(found);
  const beyond = pieces.findIndex((piece) => {
    left -= tokensOfPiece(piece);
    return left < 0;
  });
  const count = beyond < 0 ? pieces.length : beyond;
  const body = pieces.slice(0, count).join("\n");
  const fence = digestOf(body).slice(0, 12);
  return [body && `<lookup-${fence}>\n${body}\n</lookup-${fence}>`, ...notes(count)].filter(Boolean).join("\n");
}

/** The most tokens that each result may take. What the short ones leave of an even share goes to the long ones. */
function shareOf(all: Found[], room: number): number {
  const needOf = (found: Found) => found.pieces.reduce((sum, piece) => sum + tokensOfPiece(piece), frameTokens(found));
  const needs = all.map((found) => Math.min(needOf(found), found.mostTokens)).sort((a, b) => a - b);
  let left = room;
  for (const [at, need] of needs.entries()) {
    const share = left / (needs.length - at);
    if (need > share) return share;
    left -= need;
  }
  return room;
}

function resultOf({ name, arguments: given }: Call, found: Found, share: number): ToolResult {
  return {
    text: fenced(found, Math.min(share, found.mostTokens)),
    ...(found.opened && { opened: found.opened.slice(0, 200).toWellFormed() }),
    read: { name, arguments: given, ...found.trace },
  };
}

export function lookUpsIn(snapshot: Snapshot, turns: number): LookUps {
  // The snapshot never changes, and three seats on one subject often ask for the same thing.
  const foundByCall = new Map<string, Promise<Found>>();
  function findOnce(call: Call): Promise<Found> {
    const key = JSON.stringify([call.name, call.arguments]);
    const found = foundByCall.get(key) ?? find(snapshot, call);
    foundByCall.set(key, found);
    return found;
  }

  return {
    turns,
    prepare() {
      // A failure comes again to the first look-up, and matters to nobody if there is none.
      loadSearch()
        .then(({ prepareSearch }) => prepareSearch(snapshot))
        .catch(() => {});
    },
    async findsTheSame(made) {
      const { trace, bearsOut } = await findOnce(made);
      return bearsOut ? bearsOut(made) : trace.digest === made.digest;
    },
    warnings: snapshot.warnings,
    async run(calls, room) {
      const all = await Promise.all(calls.slice(0, MOST_CALLS).map(findOnce));
      const share = shareOf(all, room);
      const tooMany = { text: `Error: one turn may make ${MOST_CALLS} calls. Make this one again in the next.` };
      return calls.map((call, at) => (all[at] ? resultOf(call, all[at], share) : tooMany));
    },
  };
}
