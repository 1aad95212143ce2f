import { expect, test } from "vitest";
import { withoutPrivateFiles } from "./private-files-in-diff.js";

const HUNK = "@@ -1,2 +1,2 @@ secret\n secret\n--- secret\n+++ secret\n\\ No newline\n";
const CODE = "--- a.js\n+++ a.js\n@@ -1 +1 @@\n-old();\n+code();\n";

test.each([
  [
    "git's",
    `diff --git a/my app/x.key b/my app/x.key\nindex 1..2\n--- a/my app/x.key\t\n+++ b/my app/x.key\t\n${HUNK}`,
  ],
  ["a quoted", `diff --git "a/\\345.key" "b/\\345.key"\n--- "a/\\345.key"\n+++ "b/\\345.key"\n${HUNK}`],
  ["a rename's", `diff --git a/x.key b/x.txt\nrename from x.key\nrename to x.txt\n--- a/x.key\n+++ b/x.txt\n${HUNK}`],
  ["a deletion's", `diff --git a/x.key b/x.key\ndeleted file mode 100644\n--- a/x.key\n+++ /dev/null\n${HUNK}`],
  ["a binary", "diff --git a/x.p12 b/x.p12\nGIT binary patch\nliteral 9\nsecret\n"],
  ["a plain", `--- old/x.key\t2024-01-01\n+++ new/x.key\t2024-01-02\n${HUNK}`],
  ["Subversion's", `Index: x.key\n=====\n--- x.key\t(revision 1)\n+++ x.key\t(working copy)\n${HUNK}`],
  ["a CRLF", `--- x.key\n+++ x.key\n${HUNK}`.replaceAll("\n", "\r\n")],
])("%s diff of a private file is left out, and no more", (_, diff) => {
  const given = `${CODE}${diff}${CODE}${diff}\`\`\`\n- prose\n`;
  const { text, remarks } = withoutPrivateFiles(given);
  expect(text).not.toContain("secret");
  expect(text.split(CODE)).toHaveLength(3);
  expect(text).toMatch(/- prose\n$/);
  expect(text.split("\n")).toHaveLength(given.split("\n").length);
  expect(remarks[0]).toMatch(/\.(key|p12)", which is a file for keys or state/);
});
