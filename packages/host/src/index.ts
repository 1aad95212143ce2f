export type { Check, Deployment, Host, HostName, Site } from "./host.js";
