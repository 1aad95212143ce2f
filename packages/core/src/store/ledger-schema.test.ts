import { expect, test } from "vitest";
import { answer, play, raised } from "../../../../test/support/protocol.js";
import { finding } from "./ledger-schema.js";

test("a stored blocker that was closed as gone still opens, and stays closed in the next round", async () => {
  const { findings, rounds } = await play(({ question }) => answer(question, "agree", [raised("Leaks", "Passwords")]));
  const stored = finding.parse({ ...findings[0], status: "resolved", gone: true });
  const again = await play(() => undefined, { firstRound: 2, revision: 1 }, { findings: [stored], rounds });
  expect([again.verdict, again.findings[0].status]).toEqual(["APPROVED", "resolved"]);
});
