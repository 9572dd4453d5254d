// Binds the command ids of package.json to what they do.
import * as vscode from "vscode";
import { activeShader } from "./documents";
import { messageOf } from "./errors";
import { openSample, writeSettings } from "./first_run";
import { chooseMacros } from "./macro_picker";
import { showMenu } from "./menu";
import type { Previews } from "./preview/previews";
import type { Server } from "./server";
import { ShaderCommands } from "./shader_commands";
import type { Statuses } from "./statuses";
import { showSyntaxTree } from "./syntax_tree";

export function registerCommands(
  context: vscode.ExtensionContext,
  server: Server,
  statuses: Statuses,
  previews: Previews,
): void {
  const commands = new ShaderCommands(server, previews);
  const handlers = {
    openPreview: onActiveShader((shader) => previews.open(shader)),
    chooseEntryPoint: onActiveShader((shader) => commands.chooseEntryPoint(shader)),
    chooseTarget: onActiveShader((shader) => commands.chooseTarget(shader)),
    toggleUncalled: onActiveShader((shader) => commands.toggle(shader, "keepUncalled")),
    toggleOptimize: onActiveShader((shader) => commands.toggle(shader, "optimize")),
    // The buttons that stand in for the two toggles while those are on.
    hideUncalled: onActiveShader((shader) => previews.open(shader, { keepUncalled: false })),
    stopOptimizing: onActiveShader((shader) => previews.open(shader, { optimize: false })),
    saveSpirv: onActiveShader((shader) => commands.saveSpirv(shader)),
    chooseVariant: onActiveShader((shader) => commands.chooseVariant(shader)),
    chooseIncluder: onActiveShader((shader) => commands.chooseIncluder(shader)),
    chooseMacros: onActiveShader((shader) => chooseMacros(server, shader)),
    showAst: onActiveShader(showSyntaxTree),
    openSample: () => openSample(context),
    writeSettings: () => writeSettings(context),
    restart: () => server.restart(),
    showLog: () => server.log.show(),
    showMenu() {
      const shader = activeShader();
      const options = shader && previews.find(shader.uri)?.options;
      return showMenu(shader && !server.failed ? statuses.of(shader) : undefined, options ?? {});
    },
    /** Stands in for the server's `shaderd.showSpirv`, which code lenses run. */
    async openPreviewOf({ uri, entryPoint }: { uri: string; entryPoint?: string }) {
      await previews.open(await vscode.workspace.openTextDocument(vscode.Uri.parse(uri)), { entryPoint });
    },
  };
  for (const [name, handler] of Object.entries(handlers)) {
    context.subscriptions.push(vscode.commands.registerCommand(`shaderd.${name}`, handler));
  }
  context.subscriptions.push(previews.onDidChangeState(() => publishToggles(previews)));
}

/** Tells the buttons in package.json which listings have each toggle on. */
function publishToggles(previews: Previews): void {
  for (const option of ["optimize", "keepUncalled"] as const) {
    const paths = previews.all().flatMap(({ options, uri }) => (options[option] ? [uri.path] : []));
    void vscode.commands.executeCommand("setContext", `shaderd.listings.${option}`, paths);
  }
}

function onActiveShader(action: (shader: vscode.TextDocument) => Promise<void>): () => Promise<void> {
  return () => onShader(activeShader(), action);
}

/** Runs `action` on a shader, and shows why it failed. */
export async function onShader(
  shader: vscode.TextDocument | undefined,
  action: (shader: vscode.TextDocument) => unknown,
): Promise<void> {
  if (!shader) {
    void vscode.window.showInformationMessage("Open a shader first.");
    return;
  }
  try {
    await action(shader);
  } catch (error) {
    void vscode.window.showErrorMessage(messageOf(error));
  }
}
