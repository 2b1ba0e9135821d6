import { homedir } from "node:os";
import path from "node:path";

import which from "which";

/** The full path of a program: a name on the PATH, or a path that may start at `~` or at the workspace folder. */
export async function findProgram(name: string, folder?: string, home = homedir()): Promise<string | undefined> {
  // An editor started from the desktop often lacks the folder that pipx and uv install into.
  const candidates =
    path.basename(name) === name
      ? [name, path.join(home, ".local", "bin", name)]
      : [/^~[/\\]/.test(name) ? path.join(home, name.slice(2)) : path.resolve(folder ?? home, name)];
  for (const candidate of candidates) {
    const found = await which(candidate, { nothrow: true });
    if (found) return found;
  }
  return undefined;
}
