import { join } from "node:path";
import { projectOf, WALKTHROUGH } from "./project.mjs";
import { withCalls } from "./provider.mjs";
import { changeOf } from "./subjects.mjs";
import { percent, ratio, seconds, targetTable, whole } from "./table.mjs";
import { bySeat, shareSeen } from "./traffic.mjs";

const REPORT_PEAK = 'process.on("exit", () => console.error("peak kB", process.resourceUsage().maxRSS));\n';

export const megabytes = (number) => `${whole(number)} MB`;

/** Runs a command of xp-gate, and adds the peak memory of its own process to the result. */
export async function measured(project, command, options) {
  project.write({ "../peak.cjs": REPORT_PEAK });
  const run = await project.run(command.toSpliced(1, 0, "--require", join(project.home, "peak.cjs")), options);
  return { ...run, megabytes: (Number(/peak kB (\d+)/.exec(run.output)[1]) * 1024) / 1e6 };
}

/** The provider answers at once, so that the time is the review's own. */
async function walkThrough(size) {
  const change = changeOf(size);
  const { ms, megabytes, calls } = await withCalls(() =>
    measured(projectOf(change), [...WALKTHROUGH, "--budget", "1000000000"]),
  );
  const seats = bySeat(calls);
  return {
    ms,
    calls: calls.length,
    megabytes,
    seen: seats.length === 3 ? Math.min(...seats.map((own) => shareSeen(change.lines, own))) : 0,
  };
}

export async function measureScale() {
  const [small, large] = [await walkThrough(10_000), await walkThrough(100_000)];
  const growth = (what, field, show) => ({
    what: `${what}, over that of 10,000 lines`,
    value: large[field] / small[field],
    most: 12,
    show: ratio,
    from: `${show(large[field])}, ${show(small[field])}`,
  });
  return targetTable([
    {
      what: "100,000 lines: share of the changed lines that every seat was sent",
      value: large.seen,
      least: 1,
      show: percent,
      from: `${large.calls} calls`,
    },
    { what: "Peak memory", value: large.megabytes, most: 500, show: megabytes },
    growth("Peak memory", "megabytes", megabytes),
    growth("Wall time", "ms", seconds),
  ]);
}
