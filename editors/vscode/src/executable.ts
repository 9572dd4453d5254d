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

/** A native program, or the script of the WebAssembly build. */
export class Executable {
  constructor(readonly file: string) {}

  /** How to start it with these arguments. A script runs on the editor's own Node.js. */
  commandLine(...args: string[]): { command: string; args: string[]; env: Record<string, string> } {
    const env = process.env as Record<string, string>;
    return this.file.endsWith(".js")
      ? { command: process.execPath, args: [this.file, ...args], env: { ...env, ELECTRON_RUN_AS_NODE: "1" } }
      : { command: this.file, args, env };
  }

  /** Resolves to what it prints. */
  async run(words: string[], timeout = 0): Promise<string> {
    const { command, args, env } = this.commandLine(...words);
    return (await promisify(execFile)(command, args, { env, timeout })).stdout;
  }

  /** Why it cannot run, or undefined if it can. */
  async whyNotRunnable(): Promise<string | undefined> {
    try {
      await this.run(["--version"], probeTimeoutMs);
      return undefined;
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      return code === "ENOENT" ? `'${this.file}' was not found` : `'${this.file}' does not run (${message.trim()})`;
    }
  }
}

/**
 * The configured program, or else the bundled native one, or else the one on `PATH`. The bundled WebAssembly build is
 * slower, and gives way to one on `PATH` that has the extension's version.
 */
export async function findExecutable(context: vscode.ExtensionContext): Promise<Executable> {
  const configured = vscode.workspace.getConfiguration().get<string>(serverPathSetting);
  if (configured) {
    return new Executable(configured.replace(/^~(?=[/\\])/, os.homedir()));
  }
  const native = context.asAbsolutePath(path.join("dist", programName));
  if (existsSync(native)) {
    return new Executable(native);
  }
  const installed = new Executable(programName);
  const script = context.asAbsolutePath(path.join("dist", "shaderd.js"));
  const { version } = context.extension.packageJSON as { version: string };
  const answer = await installed.run(["--version"], probeTimeoutMs).catch(() => "");
  return answer.trim() === `shaderd ${version}` || !existsSync(script) ? installed : new Executable(script);
}
