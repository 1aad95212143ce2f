export { type Config, loadConfig } from "./config.js";
export * from "./expert.js";
export { isLoopback } from "./openai/address.js";
export { listModels } from "./openai/models.js";
export { type Panel, seatPanel } from "./panel.js";
export { probeSeat } from "./probe.js";
