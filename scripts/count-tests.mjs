import { writeFileSync } from "node:fs";

/** A vitest reporter that hands check.mjs each test's outcome, and the reason for a skip. */
export default class CountTests {
  onTestRunEnd(modules) {
    const tests = modules.flatMap(({ moduleId: file, children }) =>
      [...children.allTests()].map((test) => {
        const { state, note = "not run" } = test.result();
        return { id: test.id, file, name: test.name, fullName: test.fullName, state, reason: note };
      }),
    );
    writeFileSync(process.env.XP_GATE_COUNTS, JSON.stringify(tests));
  }
}
