export async function calibrateCommand(_flags: {
  config?: string;
  profile?: string;
  baseUrl?: string;
  models?: string[];
  embedded?: boolean;
  maxRounds?: number;
  cases?: string[];
  format?: "text" | "json";
  dryRun?: boolean;
  fresh?: boolean;
  yes?: boolean;
}): Promise<number> {
  throw new Error("not built");
}
