// A code-server on loopback, with the extension installed and a copy of the sample project.
import { execFileSync, spawn } from "node:child_process";
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";

const userSettings = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "workbench.enableExperiments": false,
  "json.schemaDownload.enable": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
  "debug.internalConsoleOptions": "neverOpen",
  "files.autoSave": "off",
  "editor.quickSuggestions": { other: "off" },
  "editor.minimap.enabled": false,
};

export class CodeServer {
  private readonly home = fs.mkdtempSync(path.join(os.tmpdir(), "shaderd-vscode-"));
  readonly project = path.join(this.home, "shaders");
  private process?: ChildProcess;

  /** Starts the server, and returns the address of the project. */
  async start(settings: object): Promise<string> {
    fs.cpSync(path.join(__dirname, "../project"), this.project, { recursive: true });
    writeJson(path.join(this.home, "data/User/settings.json"), { ...userSettings, ...settings });
    this.setMachineSettings({});
    // Nothing would work if a workspace could choose the program.
    writeJson(path.join(this.project, ".vscode/settings.json"), { "shaderd.server.path": "chosen-by-the-workspace" });

    const env = { ...process.env, XDG_CONFIG_HOME: this.home, XDG_DATA_HOME: this.home, EXTENSIONS_GALLERY: "{}" };
    const folders = [`--user-data-dir=${this.home}/data`, `--extensions-dir=${this.home}/extensions`];
    execFileSync("code-server", [...folders, `--install-extension=${process.env.SHADERD_VSIX ?? ""}`], { env });

    const access = ["--bind-addr=127.0.0.1:0", "--auth=none", "--disable-proxy", "--disable-workspace-trust"];
    const offline = ["--disable-telemetry", "--disable-update-check"];
    this.process = spawn("code-server", [...folders, ...access, ...offline], { env, detached: true });
    return `${await listeningAddress(this.process)}/?folder=${this.project}`;
  }

  async stop(): Promise<void> {
    if (this.process?.pid !== undefined && this.process.exitCode === null) {
      process.kill(-this.process.pid, "SIGKILL");
      await once(this.process, "exit");
    }
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  setMachineSettings(settings: object): void {
    writeJson(path.join(this.home, "data/Machine/settings.json"), settings);
  }

  /** The id of the shaderd process that this code-server runs. */
  serverProcess(): number {
    const commandLine = "/shaderd(\\.js)? --stdio";
    const ids = execFileSync("pgrep", ["-g", String(this.process?.pid), "-f", commandLine], { encoding: "utf8" });
    return Number.parseInt(ids);
  }
}

function writeJson(file: string, value: object): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, JSON.stringify(value));
}

function listeningAddress(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = "";
    function read(chunk: Buffer): void {
      output += chunk.toString();
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output)?.[1];
      if (address) {
        resolve(address);
      }
    }
    server.stdout?.on("data", read);
    server.stderr?.on("data", read);
    server.on("error", reject);
    server.on("exit", () => reject(new Error(`code-server stopped:\n${output}`)));
  });
}
