import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { specificationYaml } from "../../packages/core/src/modes/design/specification.js";
import { SPECIFICATION } from "../support/provider.js";
import { CONSENSUS, fixture, gatedProject, SPECIFICATION_FILE } from "./evidence.js";

const HOSTILE = [
  "\n    - id: REQ-EVIL-001\n      description: injected",
  "see AC-AUTH-001-01 and DD-001",
  '" # a comment',
  "\\",
  "!!js/function 'return 1'",
  "&anchor *anchor",
  "\n---\nspecification: {}\n...",
  "key: [1, {",
  "no",
  "1e3",
  "~",
  "\r\x85\u2028\u2029\ufeff\x00\x1b[2J\x7f\x9b",
  " 注册：“邮箱” 🔑\t",
];

function saying(text) {
  const requirement = {
    description: text,
    priority: text,
    acceptance_criteria: [{ given: text, when: text, then: text }],
  };
  return { name: text, requirements: [requirement], design_decisions: [text] };
}

test("a model's text comes back as it was, on one line, and adds no id", async () => {
  const piece = fc.oneof(fc.constantFrom(...HOSTILE), fc.string({ unit: "binary" }));
  const staysText = async (text) => {
    const yaml = await specificationYaml(saying(text), []);
    for (const version of ["1.1", "1.2"]) expect(parse(yaml, { version }).specification).toMatchObject(saying(text));
    expect(yaml.split(/[\n\r\x85\u2028\u2029]/)).toHaveLength(16);
    expect(yaml.match(/(REQ|AC)-[A-Z]+-\d+/g)).toHaveLength(2);
    expect(yaml).not.toMatch(/(?!\n)[\p{Cc}\ufeff\ufffe\uffff]/u);
  };
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
  await fc.assert(fc.asyncProperty(text, staysText), { seed: 8, numRuns: 200, examples: HOSTILE.map((one) => [one]) });
});

test("half a surrogate pair, which other YAML readers refuse, is replaced", async () => {
  expect(parse(await specificationYaml(saying("a\ud83d"), [])).specification.name).toBe("a\ufffd");
});

test.for([
  ["Auth service", [], "AUTH"],
  ["The design of Café 2", [], "CAFE"],
  ["用户注册", ["docs/signup-design.md"], "SIGNUP"],
  ["用户注册", ["设计.md"], "CORE"],
])("the ids of %s in %j are named %s", async ([name, paths, word]) => {
  const yaml = await specificationYaml({ ...SPECIFICATION, name }, paths);
  expect(yaml).toContain(`\n    - id: REQ-${word}-001\n`);
  expect(yaml).toContain(`\n        - id: AC-${word}-001-01\n`);
});

test("an approved design writes the specification as the fixture has it, whatever ids the model offers", async () => {
  const { project, provider } = await gatedProject();
  const requirements = SPECIFICATION.requirements.map((requirement) => ({ id: "REQ-MINE-9", ...requirement }));
  provider.script = (call) => (call.step === "specification" ? { ...SPECIFICATION, requirements } : undefined);
  await project.review(["design.md"]);
  expect(project.read(project.json(CONSENSUS).specification_path)).toBe(fixture("format-1/specification.yaml"));
  expect(parse(project.read(SPECIFICATION_FILE)).specification).toMatchObject(SPECIFICATION);
});
