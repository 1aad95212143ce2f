import { onTestFinished } from "vitest";
import { startProvider, stream } from "../support/provider.js";

export function deferred() {
  let resolve;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

function callTool(call, id, { tool: name, args }) {
  const send = (choice) => call.response.write(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\n`);
  const toolCall = { index: 0, id, type: "function", function: { name, arguments: JSON.stringify(args) } };
  call.response.writeHead(200, { "content-type": "text/event-stream" });
  send({ delta: { role: "assistant", tool_calls: [toolCall] } });
  send({ delta: {}, finish_reason: "tool_calls" });
  call.response.end("data: [DONE]\n\n");
}

/**
 * The model behind a host's own agent. `job(tool, args)` gives a word to put in a prompt: the agent then makes that
 * one tool call. The job's `request` is what the host sent the agent, and its `text` is what the tool gave back.
 */
export async function startAgent() {
  const jobs = [];
  const provider = await startProvider((call) => {
    const at = [...call.prompt.matchAll(/\bjob-(\d+)\b/g)].at(-1)?.[1];
    const job = call.body.tools && jobs[at];
    if (!job) return stream(call, "A title");
    const result = call.body.messages.find((message) => message.tool_call_id === `call_${at}`);
    if (result) job.text.resolve(result.content);
    else job.request.resolve(call);
    return result ? stream(call, result.content) : callTool(call, `call_${at}`, job);
  });
  onTestFinished(provider.close);
  return {
    url: provider.url,
    job(tool, args) {
      const job = { tool, args, request: deferred(), text: deferred() };
      return { word: `job-${jobs.push(job) - 1}`, request: job.request.promise, text: job.text.promise };
    },
  };
}

/** The tool as a host offered it to its agent. */
export const toolIn = (request) => request.body.tools.find((tool) => tool.function.name === "delphi-review")?.function;
