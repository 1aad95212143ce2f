export async function initCommand(_flags: { global?: boolean; host?: string[]; yes?: boolean }): Promise<number> {
  throw new Error("not built");
}
