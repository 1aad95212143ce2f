export * from "./files.js";
export type { Check, Deployment, Host, HostName, Site } from "./host.js";
export * from "./launch.js";
export { type Caller, callTool, type Departure } from "./tool/call.js";
export { editRefusal } from "./tool/edit-guard.js";
export { type Attempt, type Failure, hostedBackend } from "./tool/hosted-backend.js";
export { TOOL } from "./tool/parameters.js";
