import { projectWithPanel } from "../support/project.js";
import { approve, refuse, vote } from "../support/provider.js";

export const SPEC = `# Shop

### Requirement 1
#### Acceptance Criteria
1. WHEN an item is added THEN the cart SHALL hold it

### Requirement 2
#### Acceptance Criteria
1. WHEN a coupon has expired THEN the shop SHALL refuse it
`;

export const CART = {
  "src/cart.js": "// The cart\nexport const add = (cart, item) => [...cart, item];\n",
  "test/cart.test.js": 'test("adds", () => {\n  expect(add([], 1)).toEqual([1]);\n});\n',
};
export const COUPON = {
  "src/coupon.js": "export const isValid = (coupon, now) => now <= coupon.until;\n",
  "test/coupon.test.js": 'test("expires", () => {\n  expect(isValid({ until: 1 }, 2)).toBe(false);\n});\n',
};

const cite = (files, at) => {
  const [file, text] = Object.entries(files)[at];
  return [{ file, quote: text.split("\n").find((line) => /export|expect/.test(line)) }];
};
export const met = (id, files) => ({ id, status: "met", reason: "", code: cite(files, 0), tests: cite(files, 1) });
export const unmet = (id, status = "missing") => ({ id, status, reason: `Nothing does ${id}.`, code: [], tests: [] });

/** The criteria that a call asks about, as `{ id, text, objection }`. */
export const askedIn = (call) =>
  [...call.prompt.matchAll(/^\{"id":"[^"]+","text":.*$/gm)].map(([line]) => JSON.parse(line));

export function answer(criteria, extra = {}) {
  const isMet = criteria.every(({ status }) => status === "met");
  return isMet ? approve({ criteria, ...extra }) : refuse([], { criteria, ...extra });
}

/** Seats that find a criterion met when its files are in the work tree, and see every other blocker resolved. */
export const honestSeats = (project) => (call) => {
  if (call.step === "specification") return undefined;
  const judged = askedIn(call).map(({ id, text }) => {
    const files = /coupon|优惠券/.test(text) ? COUPON : CART;
    const [code, test] = Object.keys(files);
    if (!project.exists(code)) return unmet(id);
    const isRun = project.exists(test) && !project.read(test).includes(".skip");
    return isRun ? met(id, files) : { ...unmet(id, "untested"), code: cite(files, 0) };
  });
  return answer(judged, { positions: vote(call, "resolved").positions });
};

/** A project on the branch `feature`, with `spec.md` and these files committed. */
export async function shop(files = { ...CART, ...COUPON }, config = {}) {
  const { project, provider } = await projectWithPanel(undefined, config);
  provider.script = honestSeats(project);
  project.commit({ "README.md": "A shop\n" });
  project.git("switch", "-c", "feature");
  project.commit({ "spec.md": SPEC, ...files });
  /** The result, with this run's `calls` and the ids that it `asked` about. */
  async function accept(...args) {
    const from = provider.calls.length;
    const result = await project.review(["--mode", "acceptance", ...args]);
    const calls = provider.calls.slice(from);
    const asked = [...new Set(calls.flatMap(askedIn).map(({ id }) => id))].sort();
    const statuses = Object.fromEntries((result.criteria ?? []).map(({ id, status }) => [id, status]));
    return { ...result, calls, asked, statuses };
  }
  const gate = () => project.run(["verify", "acceptance"]);
  return { project, provider, accept, gate };
}
