import type { ReviewRecord } from "@xp-gate/core";
import type { Conversation, RequestReader } from "./forge.js";

const nothing = async () => {};

/** Reads the request as it is, and writes nothing. */
export function readOnly(reader: RequestReader): Conversation {
  return {
    ...reader,
    addGeneral: nothing,
    addInline: async () => "",
    addReply: nothing,
    editGeneral: nothing,
    editInline: nothing,
    setResolved: nothing,
  };
}

/** A request of the review's own commits with no comment yet, for a dry run that has no forge to ask. */
export function blankRequest({ branch, head, base }: ReviewRecord): Conversation {
  return readOnly({
    request: { number: 0, url: "", branch, head: head ?? "" },
    title: "",
    description: "",
    author: null,
    mergeBase: base ?? head ?? "",
    accountId: async () => 0,
    isJobAccount: () => false,
    mayWrite: async () => false,
    comments: async () => [],
    suggestionLabel: () => "suggestion",
  });
}
