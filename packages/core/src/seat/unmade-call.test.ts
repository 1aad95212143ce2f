import { expect, test } from "vitest";
import { holdsUnmadeCall } from "./unmade-call.js";

const TOOLS = ["read_file", "search", "list_files"].map((name) => ({ name }));
const APPROVAL = '{"verdict": "APPROVED", "findings": []}';

test.each([
  '<tool_call>{"name": "read_file", "arguments": {"path": "a.js"}}</tool_call>',
  "<function=search><parameter=pattern>total</parameter></function>",
  '<function_calls><invoke name="read_file"></invoke></function_calls>',
  "<｜tool▁calls▁begin｜>read_file",
  "<|tool_calls_section_begin|>functions.search:0",
  '[TOOL_CALLS]search{"pattern": "total"}',
  '```json\n{"name": "search", "parameters": {"pattern": "total"}}\n```',
  '{"arguments": {"path": "a.js"}, "name": "read_file"}',
  '{"tool": "read_file", "path": "a.js"}',
  'read_file(path="a.js")',
  "<read_file><path>a.js</path></read_file>",
  'Action: search\nAction Input: {"pattern": "total"}',
  'mcp__xp__read_file {"path": "a.js"}',
  "I will check the callers first.",
  "I’ll start by reading the schema.",
  "Let me look at how this is used.",
  "First, I need to verify the callers.",
  "我先查看一下调用方。",
  "让我搜索这个函数的用法",
  `I'll check the callers first.\n${APPROVAL}`,
])("%j holds a call that was not made", (text) => expect(holdsUnmadeCall(text, TOOLS)).toBe(true));

test.each([
  APPROVAL,
  "Looks good to me.",
  "I checked the callers, and the search (see above) is sound.",
  "这个设计没有问题。",
  `我看没有问题。${APPROVAL}`,
  `<think>Let me check the loop. It is fine.</think>${APPROVAL}`,
  `Let me know if you want to see more. ${APPROVAL}`,
  `The new search() handles an empty list. ${APPROVAL}`,
  '{"verdict": "APPROVED", "summary": "I will check nothing more; read_file(path) is sound."}',
])("%j holds none", (text) => expect(holdsUnmadeCall(text, TOOLS)).toBe(false));
