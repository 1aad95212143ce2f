import { estimateTokens } from "../../system/tokens.js";
import { PassingFault, SeatError } from "../faults.js";
import type { Call } from "../model.js";
import type { Connection } from "./connection.js";
import type { Format, Reply } from "./format.js";
import { fieldsOf } from "./json.js";
import { Refusal } from "./refusal.js";

/** Once the answer is whole, only its usage is still to come, which is worth a short wait. */
const USAGE_WAIT_MS = 5_000;
/** Finish reasons by which a provider says that it failed. */
const FAILED =
  /error|fail|malformed|insufficient_system_resource|abort|cancel|content_filter|sensitive|refusal|context_window/;

/** What an SDK threw while it read a stream, in our terms. */
function faultOf(error: unknown): unknown {
  if (error instanceof SyntaxError) return new PassingFault("BAD_REPLY", "The reply was cut short or is not JSON.");
  // Both SDKs keep the body of an error event in this field.
  const said = fieldsOf(error).error;
  return said ? new Refusal(200, said) : error;
}

/** Reads the events into `reply`, which keeps what came even when this throws. */
export async function readReply(
  events: AsyncIterable<unknown>,
  format: Format,
  reply: Reply,
  connection: Pick<Connection, "size" | "close" | "isWhole">,
  onTokens?: Call["onTokens"],
): Promise<void> {
  const reader = format.reader(reply);
  let usageWait: NodeJS.Timeout | undefined;
  try {
    for await (const value of events) {
      const event = fieldsOf(Array.isArray(value) ? value[0] : value);
      const isBareError = !event.choices && (event.object === "error" || (event.code && (event.message || event.msg)));
      if (event.error || event.type === "error" || isBareError) throw new Refusal(200, event);
      const written = reader.add(event);
      if (written) {
        connection.size.wrote(written);
        reply.tokens += Math.max(1, estimateTokens(written) - 1);
        onTokens?.(reply.tokens);
      }
      if (reply.finish) usageWait ??= setTimeout(connection.close, USAGE_WAIT_MS);
    }
  } catch (error) {
    const fault = faultOf(error);
    // A connection that breaks after the last word has still brought a whole answer, and it is paid for.
    const broke = fault instanceof PassingFault || !(fault instanceof Refusal || fault instanceof SeatError);
    if (!broke || !reply.finish) throw fault;
  } finally {
    clearTimeout(usageWait);
  }
  reader.end();
  const { finish, refusal, text, tokens } = reply;
  if (refusal && !text) throw new Refusal(200, { code: "refusal", message: refusal });
  if (finish && FAILED.test(finish))
    throw new Refusal(200, { code: finish, message: `the reply ended with ${finish}` });
  if (!finish && !(connection.isWhole && tokens > 0)) {
    throw new PassingFault("CUT_STREAM", "The reply broke off before its end.");
  }
}
