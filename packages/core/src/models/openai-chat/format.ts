import { OpenAI } from "openai";
import type { ChatCompletionCreateParams } from "openai/resources/chat/completions";
import { bearerHeaders } from "../http/access.js";
import type { Format } from "../http/format.js";
import { chatReader } from "./reply.js";
import { chatEfforts, chatRequest } from "./request.js";

export const openAiChat: Format = {
  api: "openai-chat",
  headers: bearerHeaders,
  effortSpellings: chatEfforts,
  request: chatRequest,
  send: (request, options) =>
    new OpenAI(options).chat.completions.create(request as unknown as ChatCompletionCreateParams).asResponse(),
  reader: chatReader,
};
