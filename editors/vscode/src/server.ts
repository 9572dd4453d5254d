// The server process: starting it, talking to it, and telling the user when it fails.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { shaderSelector } from "./documents";
import { findExecutable, serverPathSetting } from "./executable";
import { Guests } from "./guests";
import { outdatedNotification, selectRequest } from "./protocol";
import type { DocumentParams } from "./protocol";
import { Selections } from "./selections";
import { serverSettings } from "./settings";
import { SettingsProblems } from "./settings_problems";

/** A second crash within this time stops the automatic restarts. */
const crashLoopMs = 60_000;

/** Tells the server that this client handles `shaderd/outdated`. */
const shaderdCapability: lsp.StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { shaderd: true };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

export class Server {
  readonly log = vscode.window.createOutputChannel("shaderd", { log: true });

  private readonly documentChanged = new vscode.EventEmitter<vscode.Uri>();
  /** The server's answers about a document may differ from now on. */
  readonly onDidChangeDocument = this.documentChanged.event;

  private readonly stateChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeState = this.stateChanged.event;

  readonly selections: Selections;
  private readonly settingsProblems: SettingsProblems;
  private client?: lsp.LanguageClient;
  private guests?: Guests;
  /** The last start that was asked for. Starts wait for one another. */
  private starting?: Promise<void>;
  /** Settles once the server has been told the remembered selections of the open documents. */
  private restoring?: Promise<unknown>;
  private lastCrash = 0;
  private hasFailed = false;

  constructor(private readonly context: vscode.ExtensionContext) {
    this.selections = new Selections(context.workspaceState);
    this.settingsProblems = new SettingsProblems(context);
    const settingsListener = vscode.workspace.onDidChangeConfiguration((event) => this.applySettings(event));
    context.subscriptions.push(this.log, this.documentChanged, this.stateChanged, settingsListener);
  }

  /** Whether the server is down and waits for the user. */
  get failed(): boolean {
    return this.hasFailed;
  }

  /** Starts the server if need be, and sees that it has `document`. */
  async serve(document: vscode.TextDocument): Promise<void> {
    await (this.starting ?? this.restart());
    if (this.client?.isRunning()) {
      this.guests?.update(document);
    }
  }

  restart(): Promise<void> {
    const previous = this.starting ?? Promise.resolve();
    this.starting = previous.then(() => this.stop()).then(() => this.start());
    return this.starting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.restoring = undefined;
    this.settingsProblems.clear();
    try {
      await client?.dispose();
    } catch (error) {
      this.log.warn("The server did not stop in an orderly way.", error);
    }
  }

  /** Sends a request about `document`. Rejects, with a message for the user, if the server is down or refuses. */
  async request<Params extends DocumentParams, Result>(
    type: lsp.RequestType<Params, Result, void>,
    document: vscode.TextDocument,
    params: Omit<Params, "textDocument">,
    token: vscode.CancellationToken = lsp.CancellationToken.None,
  ): Promise<Result> {
    await this.serve(document);
    await this.restoring;
    if (!this.client?.isRunning()) {
      throw new Error("The server is not running. Run 'shaderd: Restart Server'.");
    }
    const textDocument = this.client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    return this.client.sendRequest<Result>(type.method, { ...params, textDocument }, token);
  }

  /** As `request`, for what the user did not ask for: a failure is only logged. */
  async tryRequest<Params extends DocumentParams, Result>(
    type: lsp.RequestType<Params, Result, void>,
    document: vscode.TextDocument,
    params: Omit<Params, "textDocument">,
  ): Promise<Result | undefined> {
    try {
      return await this.request(type, document, params);
    } catch (error) {
      this.log.debug(`${type.method} failed.`, error);
      return undefined;
    }
  }

  private async restore(document: vscode.TextDocument, selection: object, opened: Promise<void>): Promise<void> {
    const textDocument = this.client?.code2ProtocolConverter.asTextDocumentIdentifier(document);
    try {
      await opened;
      await this.client?.sendRequest(selectRequest.method, { ...selection, textDocument });
    } catch (error) {
      this.log.debug(`${selectRequest.method} failed.`, error);
    }
  }

  private async start(): Promise<void> {
    this.setFailed(false);
    const executable = await findExecutable(this.context);
    const problem = await executable.whyNotRunnable();
    if (problem) {
      void this.fail(`shaderd cannot start: ${problem}. Set '${serverPathSetting}' to the shaderd program.`);
      return;
    }
    this.log.info(`Starting '${executable.file}'.`);
    const { command, args, env } = executable.commandLine("--stdio");
    this.client = new lsp.LanguageClient("shaderd", { command, args, options: { env } }, this.clientOptions());
    this.guests = new Guests(this.client);
    this.client.registerFeatures([shaderdCapability, this.guests]);
    this.client.onNotification(outdatedNotification, ({ textDocument }) => {
      this.documentChanged.fire(vscode.Uri.parse(textDocument.uri));
    });
    try {
      await this.client.start();
    } catch (error) {
      this.log.error("The server did not start.", error);
      const advice = `Check '${serverPathSetting}' and the log.`;
      void this.fail(`shaderd cannot start: '${executable.file}' did not answer. ${advice}`);
    }
  }

  private clientOptions(): lsp.LanguageClientOptions {
    return {
      documentSelector: shaderSelector,
      initializationOptions: serverSettings,
      outputChannel: this.log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      errorHandler: {
        error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
        closed: () => this.handleCrash(),
      },
      middleware: {
        // Listeners hear of an edit only after the server has, so that their requests see it.
        didOpen: async (document, next) => {
          const selection = this.selections.of(document.uri);
          const opened = next(document);
          if (selection) {
            // The start of the client may wait for this function, and the request waits for that start.
            this.restoring = Promise.all([this.restoring, this.restore(document, selection, opened)]);
          }
          await opened;
          this.documentChanged.fire(document.uri);
        },
        didChange: async (event, next) => {
          await next(event);
          this.documentChanged.fire(event.document.uri);
        },
        provideRenameEdits: (document, position, name, token, next) =>
          this.guests?.guard(() => next(document, position, name, token)),
        // Those of shaders are pulled, so only those of shaderd.json come this way.
        handleDiagnostics: (uri, diagnostics) => this.settingsProblems.publish(uri, diagnostics),
        workspace: { configuration: ({ items }) => items.map(serverSettings) },
        executeCommand: (command, args, next): unknown => {
          if (command === "shaderd.showSpirv") {
            return vscode.commands.executeCommand("shaderd.openPreviewOf", args[0]);
          }
          return next(command, args);
        },
      },
    };
  }

  private applySettings(event: vscode.ConfigurationChangeEvent): void {
    if (event.affectsConfiguration(serverPathSetting) && this.starting) {
      void this.restart();
    } else if (event.affectsConfiguration("shaderd") && this.client?.isRunning()) {
      const settings = { shaderd: serverSettings() };
      void this.client.sendNotification(lsp.DidChangeConfigurationNotification.type, { settings });
    }
  }

  private handleCrash(): lsp.CloseHandlerResult {
    const crashedRecently = Date.now() - this.lastCrash < crashLoopMs;
    this.lastCrash = Date.now();
    this.settingsProblems.clear();
    if (crashedRecently) {
      void this.fail("shaderd keeps crashing. Undo your last edit and restart it, and report the shader with the log.");
      return { action: lsp.CloseAction.DoNotRestart, handled: true };
    }
    void vscode.window.showWarningMessage(
      "shaderd crashed and was restarted. Please report the shader with the output of 'shaderd: Show Log'.",
    );
    return { action: lsp.CloseAction.Restart, handled: true };
  }

  private async fail(message: string): Promise<void> {
    this.setFailed(true);
    this.log.error(message);
    const choice = await vscode.window.showErrorMessage(message, "Restart", "Open Settings", "Show Log");
    if (choice === "Restart") {
      await this.restart();
    } else if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", serverPathSetting);
    } else if (choice === "Show Log") {
      this.log.show();
    }
  }

  private setFailed(failed: boolean): void {
    this.hasFailed = failed;
    this.stateChanged.fire();
  }
}
