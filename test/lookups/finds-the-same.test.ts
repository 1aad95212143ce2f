import { expect, test } from "vitest";
import { numbered } from "../walkthrough/repository.js";
import { callOf, projectWith, toolsOn } from "./tools.js";

const TEN = numbered(10, (at) => `line ${at}`);
const edited = (line) => TEN.replace(`line ${line}\n`, "edited\n");
const hits = (count) => numbered(count, (at) => `hit ${at}`);
const read = (start_line = undefined, end_line = undefined) => ["read_file", { path: "a", start_line, end_line }];
const search = (pattern, context = undefined) => ["search", { pattern, context }];

test.for([
  [true, "a whole file, when another changes", read(), { a: TEN }, { b: "x" }],
  [false, "a whole file, with a line before it", read(), { a: TEN }, { a: `new\n${TEN}` }],
  [false, "a whole file read as a wide range", read(1, 200), { a: TEN }, { a: `new\n${TEN}` }],
  [true, "a range that moved", read(4, 6), { a: TEN }, { a: `new\nnew\n${TEN}` }],
  [true, "a range that moved to before its old start", read(8, 9), { a: TEN }, { a: "line 8\nline 9\n" }],
  [true, "a range, when other lines change", read(4, 6), { a: TEN }, { a: edited(7) }],
  [false, "a range that was edited", read(4, 6), { a: TEN }, { a: edited(5) }],
  [false, "a range with a line put into it", read(4, 6), { a: TEN }, { a: TEN.replace("line 5", "new\nline 5") }],
  [false, "a range that was edited, though its twin stands", read(4, 6), { a: TEN + TEN }, { a: edited(5) + TEN }],
  [true, "a file's end that moved", read(8), { a: TEN }, { a: `new\n${TEN}` }],
  [false, "a file's end, when more follows", read(8), { a: TEN }, { a: `${TEN}new\n` }],
  [false, "a read past the end, when the file grows", read(11), { a: TEN }, { a: `${TEN}new\n` }],
  [false, "an empty file that gets a line", read(), { a: "" }, { a: "new\n" }],
  [true, "a file that is still not there", read(), { b: "x" }, { "c/a": "x" }],
  [false, "a file that is now there", read(), { b: "x" }, { a: "" }],
  [false, "a file that is now there, though binary", read(), { b: "x" }, { a: Buffer.alloc(99) }],
  [false, "a file that is now there, though short", read(50, 60), { b: "x" }, { a: "x\n" }],
  [false, "a file that is no longer text", read(4, 6), { a: TEN }, { a: Buffer.alloc(99) }],
  [true, "a match that moved", search("line 1$"), { a: TEN }, { a: `new\n${TEN}` }],
  [false, "a line shown beside a match", search("line 5"), { a: TEN }, { a: edited(7) }],
  [true, "a line not shown beside a match", search("line 5", 1), { a: TEN }, { a: edited(7) }],
  [false, "no match, and then one", search("needle"), { a: TEN }, { b: "needle\n" }],
  [false, "a match that went to another file", search("x", 0), { a: "x\n" }, { a: "y\n", b: "x\n" }],
  [false, "a new match beyond the cut", search("hit"), { a: hits(150) }, { z: "hit\n" }],
  [true, "moved matches beyond the cut", search("hit"), { a: hits(150), z: "hit\n" }, { z: "new\nhit\n" }],
  [false, "a new match beyond thousands", search("hit"), { a: hits(2500) }, { z: "hit\n" }],
  [false, "a new match in the file of thousands", search("hit"), { a: hits(2500) }, { a: hits(2501) }],
  [true, "thousands of matches, when a file with none changes", search("hit"), { a: hits(2500) }, { z: "x\n" }],
  [false, "a listing with a new file", ["list_files", {}], { a: "x" }, { b: "x" }],
  [true, "a listing with an edited file", ["list_files", {}], { a: "x" }, { a: "y" }],
])("finds the same is %s of %s", async ([isSame, , [name, given], before, after]) => {
  const project = projectWith(before);
  const [{ read: made }] = await (await toolsOn(project)).run([callOf(name, given)], 2000);
  const stored = JSON.parse(JSON.stringify(made));
  expect(await (await toolsOn(project)).findsTheSame(stored)).toBe(true);
  project.commit(after);
  expect(await (await toolsOn(project)).findsTheSame(stored)).toBe(isSame);
});
