import { OpenAI } from "openai";
import type { ResponseCreateParams } from "openai/resources/responses/responses";
import { bearerHeaders } from "../http/access.js";
import type { Format } from "../http/format.js";
import { responsesReader } from "./reply.js";
import { responsesEfforts, responsesRequest } from "./request.js";

export const openAiResponses: Format = {
  api: "openai-responses",
  headers: bearerHeaders,
  effortSpellings: responsesEfforts,
  request: responsesRequest,
  send: (request, options) =>
    new OpenAI(options).responses.create(request as unknown as ResponseCreateParams).asResponse(),
  reader: responsesReader,
};
