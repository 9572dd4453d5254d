// Finds the server program, and explains why it cannot run.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

export const serverPathSetting = "shaderd.server.path";

const programName = process.platform === "win32" ? "shaderd.exe" : "shaderd";
const probeTimeoutMs = 30_000;

/** The configured program, or else the bundled one, or else the one on `PATH`. */
export function findExecutable(context: vscode.ExtensionContext): string {
  const configured = vscode.workspace.getConfiguration().get<string>(serverPathSetting);
  if (configured) {
    return configured.replace(/^~(?=[/\\])/, os.homedir());
  }
  const bundled = context.asAbsolutePath(path.join("dist", programName));
  return existsSync(bundled) ? bundled : programName;
}

/** Why `executable` cannot run, or undefined if it can. */
export async function whyNotRunnable(executable: string): Promise<string | undefined> {
  try {
    await promisify(execFile)(executable, ["--version"], { timeout: probeTimeoutMs });
    return undefined;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return code === "ENOENT" ? `'${executable}' was not found` : `'${executable}' does not run (${message.trim()})`;
  }
}
