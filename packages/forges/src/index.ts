export { Outage } from "./api.js";
export { reviewToPrint } from "./find.js";
export { type Publication, publish } from "./publish.js";
export { renderSummary } from "./summary.js";
