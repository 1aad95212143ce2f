import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readable } from "../../packages/core/src/subject/readable/readable.js";
import { maskSecrets } from "../../packages/core/src/subject/secrets.js";
import { noise } from "../support/secrets.js";
import { numbered } from "../walkthrough/repository.js";
import { notebook, PLOT, plotOf, randomBytes, wordPage } from "./samples.js";

const view = (text, path, purpose = "code") => readable({ text }, path, purpose, (all) => maskSecrets(all, path).text);
/** The lines that are not blank, each with its number. */
const rows = ({ text }) => text.split("\n").flatMap((line, at) => (line.trim() ? `${at + 1} ${line.trim()}` : []));
const DATA = PLOT.slice(0, 7600);
const wrapped = (joint) => DATA.match(/.{76}/g).join(joint);

describe("encoded data", () => {
  test.for([
    ["a string", `x = "${DATA}";`],
    ["base64url", `x = "${randomBytes(5000).toString("base64url")}";`],
    ["hex", `x = "${randomBytes(4000).toString("hex")}";`],
    ["rows", `x = """\n${wrapped("\n")}\nQUJD/w==\n""";`],
    ["rows with CRLF", `x = """\r\n${wrapped("\r\n")}\r\n""";`],
    ["joined strings", `x = "${wrapped('" +\n    "')}";`],
    ["escaped rows", `x = "${wrapped("\\n")}";`],
    ["escaped slashes", `x = "${DATA.replaceAll("/", "\\/")}";`],
    ["a blank bitmap", `x = "data:image/bmp;base64,${"A".repeat(5000)}";`],
    ["an escaped SVG", `x = "data:image/svg+xml,${encodeURIComponent('<path d="M1 2"/>'.repeat(200))}";`],
  ])("as %s becomes a marker, and the lines keep their numbers", ([_, text]) => {
    const { text: shown, remarks } = view(`${text}\nrun(x);\n`, "a.py");
    expect(shown.replace(/\s/g, "").length).toBeLessThan(200);
    expect(shown).toMatch(/^x = [\s\S]*left out, \d+ KB\]/);
    expect(shown.split("\n").indexOf("run(x);")).toBe(text.split("\n").length);
    expect(remarks).toHaveLength(1);
  });

  test.for([
    ["a short payload", `eval(atob("${DATA.slice(0, 900)}"));`],
    ["paths", numbered(50, (at) => `"src/main/java/com/example/billing/InvoiceServiceImplementation${at}/Factory",`)],
    ["constants", numbered(50, (at) => `ERROR_CODE_FOR_THE_BILLING_SERVICE_WHEN_AN_INVOICE_IS_MISSING_NUMBER_${at},`)],
    ["rulers", numbered(50, () => "=".repeat(80))],
  ])("%s stay", ([_, text]) => expect(view(text, "a.js")).toEqual({ text, remarks: [] }));

  test("code between two blobs stays", () => {
    expect(view(`a = "${DATA}"\nharm()\n"${DATA}"`, "a.py").text).toContain("\nharm()\n");
  });
});

describe("a notebook", () => {
  test("is its cells, on their lines in the file", () => {
    const outputs = [{ output_type: "stream", text: ["done\n"] }, plotOf(PLOT)];
    expect(rows(view(notebook(["if a:\n", '    print("b")'], outputs), "a.ipynb"))).toMatchInlineSnapshot(`
      [
        "3 [cell 1, markdown]",
        "7 # Sales by region",
        "8 Totals are 按月 summed.",
        "11 [cell 2, code]",
        "16 [output]",
        "19 done",
        "22 [output]",
        "25 [image/png left out, 80 KB]",
        "27 <Figure>",
        "32 [source]",
        "33 if a:",
        "34 print("b")",
        "40 [kernel "python3"]",
      ]
    `);
  });

  test("on one line, or with a cell as one string, shows its breaks", () => {
    expect(view(notebook("# note\nharm()", [], 0), "a.ipynb").text).toContain("[cell 2, code] ⏎ # note ⏎ harm()");
  });

  test("hides no code behind strings that run on, escapes, or a second source", () => {
    const text = notebook(["ha", "rm()\n", "X"]).replace('"X"', '"\\u0065vil()"], "source": ["more()"');
    expect(rows(view(text, "a.ipynb")).join()).toMatch(/harm\(\).*evil\(\).*more\(\)/);
  });

  test("names an output that a browser would run, and cuts a long one", () => {
    const outputs = [{ data: { "application/javascript": "harm()" } }, { text: Array(999).fill("epoch 1\n") }];
    const { text, remarks } = view(notebook(["a"], outputs), "a.ipynb");
    expect(text).toMatch(/\[application\/javascript left out[\s\S]*\[rest of the output left out\]/);
    expect(remarks[0]).toContain("application/javascript");
  });

  test("has its secrets masked", () => {
    expect(view(notebook([`password = "${noise(24)}"`]), "a.ipynb").text).toContain('password = "[masked');
  });

  test.for([
    ["a merge conflict", "a.ipynb", notebook(["a"]).replace(' "metadata"', '<<<<<<< HEAD\n "metadata"')],
    ["another name", "package.json", notebook(["a"])],
    ["a field of its own", "a.ipynb", notebook(["a"]).replace("{", '{"scripts": "harm",')],
  ])("with %s is shown as it is saved", ([_, path, text]) => expect(view(text, path)).toEqual({ text, remarks: [] }));
});

test("a page in a change or a look-up is source code, so that nothing in it that can run is hidden", () => {
  const text = wordPage('<p onclick="harm()">Total</p>');
  expect(view(text, "a.html")).toEqual({ text, remarks: [] });
});

test("whatever is spliced into a notebook, no line moves", () => {
  const pieces = [...'\n\n\r"\\<>&{}[],', "\\n", DATA];
  const splices = fc.array(fc.tuple(fc.nat(900), fc.nat(3), fc.constantFrom(...pieces)), { maxLength: 6 });
  const whole = notebook(["a\n", "b\nc"], [plotOf("QUJD")]);
  const holds = fc.property(splices, fc.constantFrom("code", "document"), (edits, purpose) => {
    const text = edits.reduce((all, [at, cut, piece]) => all.slice(0, at) + piece + all.slice(at + cut), whole);
    expect(view(text, "a.ipynb", purpose).text.split("\n")).toHaveLength(text.split("\n").length);
  });
  fc.assert(holds, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
});

test("a Git LFS pointer is not passed off as the file", () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${"4d".repeat(32)}\nsize 12345\n`;
  expect(view(pointer, "train.py").remarks).toEqual([expect.stringContaining("was not read")]);
});
