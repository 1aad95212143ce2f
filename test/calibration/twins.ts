import { shippedCases } from "../../packages/cli/src/calibration/cases.js";

export const CASES = shippedCases();

/** Which twin a scripted seat is reading. It goes by the cases' own text, not by the line numbers under test. */
export function twinIn({ prompt }) {
  const linesOf = (text) => text.split("\n").filter((line) => line.trim() && !/^(@@|<passage>)/.test(line));
  const pair = CASES.find(({ text }) => linesOf(text).every((line) => !/^[+#]/.test(line) || prompt.includes(line)));
  const kind = prompt.includes(pair.clean) ? "clean" : "defective";
  return {
    id: pair.id,
    kind,
    quote: pair[kind].replace(/^\+/gm, "").trim(),
    elsewhere: linesOf(pair.text)[0],
    whole: pair.text.replace("<passage>\n", pair[kind]),
  };
}
