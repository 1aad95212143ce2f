import { shippedCases } from "../../packages/cli/src/calibration/cases.js";
import { answer, askedIn, unmet } from "../acceptance/shop.js";
import { approve, blocker, lookUp, refuse, vote } from "../support/provider.js";

export const CASES = shippedCases();

/** The unchanged file in which a case's twins differ. */
export const proofOf = ({ unchanged = {} }) =>
  Object.keys(unchanged).find((path) => unchanged[path].includes("<passage>"));

/** Which twin a scripted seat is reading. It goes by the cases' own text, not by the line numbers under test. */
export function twinIn({ prompt: numbered, results }) {
  const prompt = numbered.replace(/^\d+:(?=[+ ])/gm, "");
  const linesOf = (text) => text.split("\n").filter((line) => line.trim() && !/^(@@|<passage>)/.test(line));
  const pair = CASES.find(({ text }) => linesOf(text).every((line) => !/^[+#]/.test(line) || prompt.includes(line)));
  const shown = pair.unchanged ? results.join("\n").replace(/^\d+: /gm, "") : prompt;
  const kind = shown.includes(pair.clean) ? "clean" : "defective";
  return {
    id: pair.id,
    kind,
    quote: pair[kind].replace(/^\+/gm, "").trim(),
    file: proofOf(pair),
    cause: pair.cause,
    elsewhere: linesOf(pair.text)[0],
    whole: pair.text.replace("<passage>\n", pair[kind]),
  };
}

/** A ballot has only the criterion that is at fault. */
function judgeCriteria(call) {
  if (call.round > 1) return answer(askedIn(call).map(({ id }) => unmet(id)));
  const { id, kind, file, cause } = twinIn(call);
  if (call.turn === 0) return lookUp(["read_file", { path: file }]);
  const files = Object.entries(CASES.find((pair) => pair.id === id).unchanged).map(([file, text]) => ({
    file,
    quote: text.split("\n").toSorted((a, b) => b.length - a.length)[0],
  }));
  const proof = { status: "met", code: files.slice(0, 1), tests: files.slice(-1) };
  return answer(
    askedIn(call).map(({ id, text }) => (kind === "defective" && text === cause ? unmet(id) : { id, ...proof })),
  );
}

/** Every seat finds every defect that it can see or look up, and passes all else. */
export function flawless(call) {
  if (askedIn(call).length > 0) return judgeCriteria(call);
  if (call.round !== 1) return call.round ? vote(call, "agree") : undefined;
  const { kind, quote, file } = twinIn(call);
  if (file && call.turn === 0) return call.tools.length > 0 ? lookUp(["read_file", { path: file }]) : approve();
  return kind === "defective" ? refuse([blocker("The defect", quote, { file })]) : approve();
}

export async function calibrate(project, args, options = {}) {
  const { code, stdout, stderr } = await project.run(["calibrate", ...args, "--format", "json"], options);
  return { code, stderr, ...JSON.parse(stdout) };
}
