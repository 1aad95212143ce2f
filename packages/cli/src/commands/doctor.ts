export async function doctorCommand(_flags: { config?: string; profile?: string }): Promise<number> {
  throw new Error("not built");
}
