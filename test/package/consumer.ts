// A user's program. The install test compiles and runs it beside the installed package.
import { type ReviewResult, review } from "xp-gate";

const result: ReviewResult = await review({ files: ["design.md"] }, { signal: new AbortController().signal });
const lines: (number | null)[] = result.findings.map((finding) => finding.line);
console.log(result.verdict, result.experts.map((expert) => expert.requested_model).join(), ...lines);

/** Never run. Each line must be refused, which it would not be if a type had decayed to `any`. */
export function mistakes() {
  // @ts-expect-error
  review({ mode: "poetry" });
  // @ts-expect-error
  console.log(result.verdict === "FINE");
  // @ts-expect-error
  console.log(result.findings[0]?.colour);
  // @ts-expect-error
  console.log(result.usage.dollars);
}
