import { estimateTokens } from "../../system/tokens.js";
import { PassingFault, SeatError } from "../faults.js";
import type { Call } from "../model.js";
import type { Connection } from "./connection.js";
import { END, eventsOf } from "./event-stream.js";
import type { Format, Reply } from "./format.js";
import { fieldsOf } from "./json.js";
import { Refusal } from "./refusal.js";

/** Once the answer is whole, only its usage is still to come, which is worth a short wait. */
const USAGE_WAIT_MS = 5_000;
/** Finish reasons by which a provider says that it failed. */
const FAILED =
  /error|fail|malformed|insufficient_system_resource|abort|cancel|content_filter|sensitive|refusal|context_window/;

/** Reads a body into `reply`, which keeps what came even when this throws. */
export async function readReply(
  body: AsyncIterable<Uint8Array>,
  format: Format,
  reply: Reply,
  connection: Pick<Connection, "size" | "close">,
  onTokens?: Call["onTokens"],
): Promise<void> {
  const reader = format.reader(reply);
  let usageWait: NodeJS.Timeout | undefined;
  let isWhole = false;
  try {
    for await (const value of eventsOf(body)) {
      isWhole = value === END;
      if (isWhole) break;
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
  } catch (fault) {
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
  if (!finish && !(isWhole && tokens > 0)) {
    throw new PassingFault("CUT_STREAM", "The reply broke off before its end.");
  }
}
