export { type Config, loadConfig } from "./config.js";
export * from "./expert.js";
export { type Panel, seatPanel } from "./panel.js";
