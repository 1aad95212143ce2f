export * from "./files.js";
export type { Check, Deployment, Host, Site } from "./host.js";
export * from "./launch.js";
export { patchedPaths } from "./patch.js";
export { callTool, type Departure } from "./tool/call.js";
export { editRefusal } from "./tool/edit-guard.js";
export { type Attempt, type Failure, hostedModel, UNFINISHED } from "./tool/hosted-model.js";
export { TOOL } from "./tool/parameters.js";
