import { expect, test } from "vitest";
import { departureOf } from "./departure.js";

test.each([
  ["McpError: MCP error -32001: Request timed out", 60_000, "continue"],
  ["TimeoutError: The operation was aborted due to timeout", 1_000, "continue"],
  ["context deadline exceeded", 30_000, "continue"],
  ["User requested cancellation", 300_000, "stop"],
  ["AbortError: This operation was aborted", 3_000, "stop"],
  ["AbortError: This operation was aborted", 60_000, "drain"],
  [new DOMException("no reason was sent"), 60_000, "drain"],
])("a cancellation with the reason %s after %d ms means %s", (reason, waited, departure) => {
  expect(departureOf(reason, waited)).toBe(departure);
});
