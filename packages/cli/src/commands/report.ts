export async function reportCommand(
  _id: string | undefined,
  _flags: { html?: string; format?: "text" | "json" | "sarif" },
): Promise<number> {
  throw new Error("not built");
}
