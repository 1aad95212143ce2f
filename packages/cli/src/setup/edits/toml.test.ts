import { expect, test } from "vitest";
import { tomlTable } from "./toml.js";

const KEY = ["mcp_servers", "xp-gate"];
const VALUE = { command: 'C:\\my "工具"\\node', args: ["a", "mcp"], env: { A: "1" }, tool_timeout_sec: 60 };

test.each([
  ["nothing", ""],
  ["a comment", "# mine\n"],
  ["no last line end", 'model = "x" # mine'],
  ["blank lines at the end", "a = 1\n\n\n"],
  ["other servers", '# about o\n[mcp_servers.o]\ncommand="y"\n\n[tui]\nf=1.0\nbig=9007199254740993\n# end\n'],
  ["an inline table", 'mcp_servers = { o = {command="y"} } # mine\n[tui]\na=1\n'],
  ["dotted keys and CRLF", 'mcp_servers.o.command="y"\r\n[tui]\r\na=1\r\n'],
  ["an empty table", "[mcp_servers]\n"],
  ["a byte order mark", "\ufeffa=1\n"],
  ["our header inside a string", 'note = """\n[mcp_servers.xp-gate]\n"""\n[[list]]\na = 1\n'],
])("a file with %s gets the table, and is the same to the byte without it", (_, text) => {
  expect(tomlTable.values(text, KEY)).toEqual([]);
  const added = tomlTable.add(text, KEY, VALUE).text;
  expect(tomlTable.values(added, KEY)).toEqual([VALUE]);
  if (text.includes("\r")) expect(added).not.toMatch(/[^\r]\n/);
  expect(tomlTable.remove(added, KEY, 0)).toBe(text);
});

test("a table that was laid out anew goes with its sub-tables, and the next table keeps its comment", () => {
  const [before, after] = ["a = 1\n", "\n# about the screen\n[tui]\nb = 2\n"];
  const ours = '\n[mcp_servers."xp-gate"]\nargs = [\n  "a",\n]\n\n[mcp_servers.xp-gate.env]\nA = "1"\n';
  expect(tomlTable.remove(before + ours + after, KEY, 0)).toBe(before + after);
});

test.each([
  ['a = 1\nkey = "sk-secret\n', "it does not parse (line 2)"],
  ["mcp_servers = 3\n", "mcp_servers.xp-gate is not a table"],
  ["[[mcp_servers]]\n", "mcp_servers.xp-gate is not a table"],
])("%j is refused, and none of it is quoted", (text, message) => {
  expect(() => tomlTable.values(text, KEY)).toThrow(new Error(message));
});
