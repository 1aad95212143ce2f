export async function uninstallCommand(_flags: { global?: boolean }): Promise<number> {
  throw new Error("not built");
}
