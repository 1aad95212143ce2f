import type { Tool } from "../models/model.js";
import { scanReply } from "../protocol/reply-json.js";

/** How models spell a call when the server fails to parse it, apart from the tool's own name. */
const CALL_MARKUP = /<\W{0,3}(?:tool|function)[_▁ ]?(?:call|use)|<(?:function|invoke)[ =]|\[TOOL_CALLS\]/i;
const INTENT =
  /\b(?:I(?:['’]ll| will| shall| must| should| need to| have to| want to|['’]d like to|(?: am|['’]m) going to)|let(?: me(?! know)|['’]s))(?: \w+){0,3}? (?:check|look|read|search|inspect|examine|open|verify|grep|find|list|explore|see)(?:ing)?\b|(?:让我|我们?(?:先|将|会|要|来|得|需要|应该))[^。，\n]{0,8}(?:查|看|读|搜|找|确认|核实)/i;

/** Whether a reply, outside its reasoning and its answer, writes a tool call as text or says that one is to come. */
export function holdsUnmadeCall(text: string, tools: Tool[]): boolean {
  const { prose, objects, broken } = scanReply(text);
  const beside = [...objects, ...broken].map(({ source }) => source).filter((source) => !/verdict/i.test(source));
  const said = [prose, ...beside].join("\n");
  const names = tools.map(({ name }) => name).join("|");
  // The name as a JSON string or a tag, or with arguments after it.
  const namedCall = new RegExp(
    `["<](?:${names})[">]|(?:\\b|_)(?:${names})(?:\\((?:\\w+ ?[=:]|["'{])|\\s*\\{|\\s+Action Input)`,
  );
  return CALL_MARKUP.test(said) || namedCall.test(said) || INTENT.test(said);
}
