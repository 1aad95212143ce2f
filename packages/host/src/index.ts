export * from "./files.js";
export type { Check, Deployment, Host, HostName, Site } from "./host.js";
export { editRefusal } from "./tool/edit-guard.js";
export { type Attempt, type Failure, hostedExpert } from "./tool/hosted-expert.js";
export { TOOL } from "./tool/parameters.js";
