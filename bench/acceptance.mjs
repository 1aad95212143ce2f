import { projectOf, XP_GATE } from "./project.mjs";
import { approve, lookUp, refuse, withCalls } from "./provider.mjs";
import { percent, targetTable, whole } from "./table.mjs";
import { inSeries, tokensSent } from "./traffic.mjs";

const ACCEPTANCE = [...XP_GATE, "review", "--mode", "acceptance", "requirements.md"];
const PER_REQUIREMENT = 5;
/** Long enough that the calls of one step overlap. */
const DELAY = 3000;

const range = (length) => Array.from({ length }, (_, at) => at + 1);
const filesOf = (number) => [`src/rule${number}.js`, `test/rule${number}.test.js`];
const codeLine = (number, at) =>
  `  if (order.items.length > ${number * 10 + at}) throw new LimitError("${number}.${at}");`;
const testLine = (number, at) =>
  `  expect(() => check${at}(orderOf(${number * 10 + at + 1}))).toThrow("${number}.${at}");`;

/** A requirement has a file of code and one of tests. Its criterion `without` is not built. */
function built(number, without) {
  const done = range(PER_REQUIREMENT).filter((at) => at !== without);
  const [code, tests] = filesOf(number);
  return {
    [code]: done
      .map((at) => `export function check${at}(order) {\n${codeLine(number, at)}\n  return order;\n}\n`)
      .join("\n"),
    [tests]: done.map((at) => `test("limit ${at}", () => {\n${testLine(number, at)}\n});\n`).join("\n"),
  };
}

function specificationOf(numbers) {
  const criterion = (number, at) =>
    `${at}. WHEN an order of kind ${at} has more than ${number * 10 + at} items THEN the system SHALL refuse it, and name the limit`;
  const requirement = (number) =>
    `### Requirement ${number}\n\n**User Story:** As a seller in market ${number}, I want large orders refused, so that my stock lasts.\n\n#### Acceptance Criteria\n\n${range(
      PER_REQUIREMENT,
    )
      .map((at) => criterion(number, at))
      .join("\n")}\n`;
  return `# Order limits\n\n${numbers.map(requirement).join("\n")}`;
}

/** A seat searches for each requirement that it is asked about, reads its two files, and goes by what it has read. */
function script(call) {
  const asked = [...call.prompt.matchAll(/^\{"id":"(\d+)\.(\d+)","text"/gm)].map((match) => match.slice(1).map(Number));
  const numbers = [...new Set(asked.map(([number]) => number))];
  if (call.turn === 0) return lookUp(...numbers.map((number) => ["search", { pattern: `LimitError\\("${number}\\.` }]));
  if (call.turn === 1) return lookUp(...numbers.flatMap(filesOf).map((path) => ["read_file", { path }]));
  const criteria = asked.map(([number, at]) => {
    const [id, [code, tests]] = [`${number}.${at}`, filesOf(number)];
    if (!call.results.join().includes(testLine(number, at)))
      return { id, status: "missing", reason: "No code checks it." };
    return {
      id,
      status: "met",
      code: [{ file: code, quote: codeLine(number, at) }],
      tests: [{ file: tests, quote: testLine(number, at) }],
    };
  });
  return criteria.every(({ status }) => status === "met") ? approve({ criteria }) : refuse([], { criteria });
}

/** The review that finds one criterion missing, and the one after its fix. */
async function reviewsOf(count) {
  const numbers = range(count / PER_REQUIREMENT);
  const files = numbers.map((number) => built(number, number === 2 ? 3 : undefined));
  const project = projectOf({
    before: { "README.md": "A shop\n" },
    after: Object.assign({ "requirements.md": specificationOf(numbers) }, ...files),
  });
  const first = await withCalls(() => project.run(ACCEPTANCE, { exits: [1] }), { script, delay: DELAY });
  project.commit(built(2), "Add the last limit");
  const second = await withCalls(() => project.run(ACCEPTANCE), { script });
  return [first.calls, second.calls];
}

export async function measureAcceptance() {
  const [few] = await reviewsOf(10);
  const [first, second] = await reviewsOf(100);
  return targetTable([
    {
      what: "100 criteria, one of them missing: calls in series, against those for 10",
      value: inSeries(first),
      most: inSeries(few),
      show: whole,
      from: `${first.length} calls, against ${few.length}`,
    },
    {
      what: "The run after its fix: input tokens as a share of the first",
      value: tokensSent(second) / tokensSent(first),
      most: 0.2,
      show: percent,
      from: `${whole(tokensSent(second))}, ${whole(tokensSent(first))}`,
    },
  ]);
}
